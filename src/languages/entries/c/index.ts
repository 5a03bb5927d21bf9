// A header may be C or C++, so one reading serves both entries and the text decides between their grammars.
import cGrammar from "tree-sitter-c/tree-sitter-c.wasm" with { type: "file" };
import cppGrammar from "tree-sitter-cpp/tree-sitter-cpp.wasm" with { type: "file" };
import { inertFor, type Language, type Preprocessed } from "../../core/language";
import { withoutAnnotations } from "./annotations";
import { dialect } from "./dialect";
import { readCalls, readDirectives, readTable } from "./directives";
import { types, values } from "./meanings";
import { locate } from "./modules";
import { blank, chooseBranches, mask } from "./preprocess";
import { rules } from "./rules";

const ONLY_IN_CPP =
  /\w::[\w~]|^[ \t]*class\s+\w[\w\s]{0,2000}[:{;]|\bnamespace[\w\s]{0,200}\{|\btemplate\s*<|\busing\s+\w/m;

/** Objective-C shares the extension `.h`, and its classes are not read. */
const OBJECTIVE_C = /@(?:interface|protocol)\b.*?(?:@end|$)/gs;

function preprocess(path: string, source: string): Preprocessed {
  const { masked, comments } = mask(source);
  const { code, directives, rivals } = chooseBranches(masked.replace(OBJECTIVE_C, (part) => blank(part.length)));
  const isHeader = path.endsWith(".h");
  let isCpp = isHeader ? ONLY_IN_CPP.test(code) : !path.endsWith(".c");
  let cleaned = withoutAnnotations(code, isCpp);
  if (isHeader && !isCpp && cleaned.needsCpp) [isCpp, cleaned] = [true, withoutAnnotations(code, true)];
  return {
    language: isCpp ? cpp : c,
    text: cleaned.text.trimEnd(),
    comments,
    read: (file, root) => {
      file.package = "";
      readDirectives(file, root, masked, directives);
      for (const span of cleaned.blanked) readCalls(file, root, code, span, true);
      for (const span of cleaned.blanked) if (code[span.start - 1] === "{") readTable(file, root, code, span);
      for (const span of rivals) readCalls(file, root, masked, span, false);
    },
  };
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
  inert: {
    // In C a type or a field is never a function, and nothing else is called.
    ...inertFor("type_identifier field_identifier statement_identifier"),
    parameter_declaration: () => true,
  },
  includes: true,
  locate,
};

export const cpp: Language = {
  ...c,
  name: "cpp",
  constructorsBearTypeName: true,
  aliases: ["c++", "cc", "cxx"],
  extensions: [".cpp", ".cc", ".cxx", ".c++", ".hpp", ".hh", ".hxx", ".h++", ".h", ".ipp", ".inl", ".tpp"],
  family: "c",
  inert: {
    ...inertFor("using_declaration statement_identifier"),
    identifier: ({ field, parent }) => field === "declarator" && !!parent?.type.endsWith("parameter_declaration"),
  },
  grammar: () => cppGrammar,
  bareMembers: "methods",
  attachedMembers: true,
  openNamespaces: true,
  holders: { element: ["at", "front", "back", "top", "value"], same: ["get", "release", "data", "begin", "rbegin"] },
};
