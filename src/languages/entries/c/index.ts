// A header may be C or C++, so one reading serves both entries and the text decides between their grammars.
import cGrammar from "tree-sitter-c/tree-sitter-c.wasm" with { type: "file" };
import cppGrammar from "tree-sitter-cpp/tree-sitter-cpp.wasm" with { type: "file" };
import { inertFor, type Language, type Preprocessed, words } from "../../core/language";
import type { Syntax } from "../../core/syntax";
import type { FileFacts } from "../../facts";
import { withoutAnnotations } from "./annotations";
import { Conditions } from "./conditions";
import { dialect } from "./dialect";
import { readCalls, readDirectives, readTable } from "./directives";
import { mayBothHold } from "./expressions";
import { types, values } from "./meanings";
import { locate, SIBLINGS } from "./modules";
import { platformsAt, platformsUnder } from "./platforms";
import { blank, chooseBranches, mask } from "./preprocess";
import { rules } from "./rules";

/** Each with a word that it needs, which is far quicker to look for. */
const ONLY_IN_CPP = Object.entries({
  "::": /\w::[\w~]/,
  class: /^[ \t]*class\s+\w[\w\s]{0,2000}[:{;]/m,
  namespace: /\bnamespace[\w\s]{0,200}\{/,
  template: /\btemplate\s*</,
  using: /\busing\s+\w/,
});

/** Objective-C shares the extension `.h`, and its classes are not read. */
const OBJECTIVE_C = /@(?:interface|protocol)\b.*?(?:@end|$)/gs;

/** CUDA's `<<<blocks, threads>>>`, and its qualifiers of local variables. */
const CUDA = /<<<[^;{}]{0,400}?>>>|\b__(?:shared|constant|managed|restrict)__/g;

/** What a loader, an interpreter or a table of interrupts looks up by name. */
const ENTRY_POINT =
  /^(?:(?:Java|JNI|PyInit|luaopen|Init)_|LLVMFuzzer|(?:w?Win|Dll)Main$|(?:w|app_)main$)|(?:IRQ|_)Handler$/;
/** What a range loop, a lock guard or a library's template calls on any type. */
const CUSTOMISATION = /^(?:begin|end|swap|(?:un)?lock|(?:to|from)_json|PrintTo|hash_value)$/;

/** The files of an Arduino sketch are compiled as one, whose `setup` and `loop` the runtime calls. */
function finishSketch({ outline, references, definitions }: FileFacts): void {
  outline.includes = [...(outline.includes ?? []), [SIBLINGS]];
  for (const [place, { qualified }] of definitions.entries())
    if (/^(?:setup|loop|serialEvent\d?)$/.test(qualified)) references.implicit?.push(place);
}

function preprocess(path: string, source: string): Preprocessed {
  const { masked, comments } = mask(source);
  const { code, directives, rivals } = chooseBranches(
    masked.replace(/\.cuh?$/.test(path) ? CUDA : OBJECTIVE_C, (part) => blank(part.length)),
  );
  const conditions = new Conditions(masked, directives);
  const isHeader = path.endsWith(".h");
  let isCpp = isHeader
    ? ONLY_IN_CPP.some(([word, form]) => code.includes(word) && form.test(code))
    : !path.endsWith(".c");
  let cleaned = withoutAnnotations(code, isCpp);
  if (isHeader && !isCpp && cleaned.needsCpp) [isCpp, cleaned] = [true, withoutAnnotations(code, true)];
  let pastedName: RegExp | undefined;
  return {
    language: isCpp ? cpp : c,
    text: cleaned.text.trimEnd(),
    comments,
    read: (file, root) => {
      file.package = "";
      pastedName = readDirectives(file, root, masked, directives, conditions);
      for (const span of cleaned.blanked) readCalls(file, root, code, span, true);
      for (const span of cleaned.blanked) if (code[span.start - 1] === "{") readTable(file, root, code, span);
      for (const span of rivals) readCalls(file, root, masked, span, false);
    },
    finish: (facts, file) => {
      conditions.addTo(facts, file.drafts, source);
      // Of the mentions of a type, only literals are read in C.
      for (const [place, { kind }] of isCpp ? [] : facts.definitions.entries())
        if (kind === "struct" || kind === "enum") facts.references.implicit?.push(place);
      for (const [place, { kind, name }] of pastedName ? facts.definitions.entries() : [])
        if (kind !== "macro" && pastedName?.test(name)) facts.references.implicit?.push(place);
      if (path.endsWith(".ino")) finishSketch(facts);
    },
  };
}

function namesParameter({ field, parent }: Syntax): boolean {
  if (field !== "declarator" && parent?.type !== "reference_declarator") return false;
  return !!parent && (parent.type.endsWith("parameter_declaration") || namesParameter(parent));
}

export const c: Language = {
  name: "c",
  aliases: [],
  extensions: [".c", ".h"],
  dialect,
  grammar: () => cGrammar,
  preprocess,
  rules,
  values,
  types,
  implicitNames: ENTRY_POINT,
  inert: {
    // In C a type or a field is never a function, and nothing else is called.
    ...inertFor("type_identifier field_identifier statement_identifier"),
    parameter_declaration: () => true,
  },
  includes: { platformsUnder, platformsAt, mayBothHold },
  locate,
};

export const cpp: Language = {
  ...c,
  name: "cpp",
  constructorsBearTypeName: true,
  aliases: ["c++", "cc", "cxx"],
  extensions: words(".cpp .cc .cxx .c++ .hpp .hh .hxx .h++ .h .ipp .inl .tpp .cu .cuh .ino"),
  family: "c",
  implicitNames: new RegExp(`${ENTRY_POINT.source}|${CUSTOMISATION.source}`),
  inert: {
    ...inertFor("using_declaration statement_identifier"),
    identifier: namesParameter,
  },
  overrideMark: /\)[\w\s&]{0,30}\b(?:override|final)\b/,
  grammar: () => cppGrammar,
  bareMembers: "methods",
  attachedMembers: true,
  openNamespaces: true,
  holders: { element: ["at", "front", "back", "top", "value"], same: ["get", "release", "data", "begin", "rbegin"] },
};
