import { type Rules, readBlock, ruleFor } from "../../core/language";
import type { Reader } from "../../core/reader";
import { DraftEntry, type Expression } from "../../core/scope";
import type { Syntax } from "../../core/syntax";
import { ANY_COUNT, either } from "../../core/terms";
import { conditionOf, isOutOfDefaultBuild, underCondition } from "./conditions";
import { readExternCrate, readUse } from "./imports";
import { attributesOf, readClosure, readFunction, readImpl, readModule, typeItem, valueItem } from "./items";
import { readMacro, readMacroDefinition } from "./macros";
import { collected } from "./meanings";
import { bindPattern } from "./patterns";
import { associated, lastName } from "./types";

/** The branches of one expression have one type, and a few of them are enough to tell it. */
const MAX_BRANCHES = 3;

const conditionIn = (attributes: Syntax[]): string[] => conditionOf(attributes.map(({ text }) => text));

/** Items, statements, fields or arms, each under the attributes before it. */
function readList(node: Syntax, file: Reader): void {
  underCondition(conditionIn(node.children.filter(({ type }) => type === "inner_attribute_item")), file, () => {
    let attributes: Syntax[] = [];
    for (const child of node.children) {
      if (child.type === "attribute_item") attributes.push(child);
      else if (attributes.length === 0) file.walk(child);
      else {
        attributesOf.set(child, attributes);
        underCondition(conditionIn(attributes), file, () => file.walk(child));
        attributes = [];
      }
    }
  });
}

function readStatements(node: Syntax, file: Reader): void {
  file.inBlock(() => {
    readList(node, file);
    const { last } = node;
    node.meaning = file.value(last?.type === "expression_statement" && !last.has(";") ? last.first : last);
    // Locals are reached by their place, so of a function that each platform defines only the default one stays in reach.
    for (const [name, bindings] of file.scope.bindings ?? []) {
      if (bindings.length < 2) continue;
      const kept = bindings.filter(
        ({ value }) => !(value instanceof DraftEntry) || !isOutOfDefaultBuild(value.entry.condition, file.condition),
      );
      if (kept.length > 0) file.scope.bindings?.set(name, kept);
    }
  });
}

const anyOf = (branches: Expression[]): Expression => either(branches.filter(Boolean).slice(0, MAX_BRANCHES));

function readLet(node: Syntax, file: Reader): void {
  const [type, initial] = [node.child("type"), node.child("value")];
  file.walk(initial);
  const written = collected(type, initial?.child("function"), file) ?? file.type(type);
  const isPartial = !written || /\b_\b/.test(type?.text ?? "");
  const value =
    isPartial && lastName(initial?.child("function"))?.text !== "collect"
      ? either([file.value(initial), written])
      : written;
  bindPattern(node.child("pattern"), value ?? file.value(initial), node.end, file);
  for (const child of node.children) if (child !== initial) file.walk(child);
}

/** Reads the rest of a loop or an arm, where a pattern takes a value that ends at `from`. */
function readBound(node: Syntax, value: Expression, from: number, file: Reader): void {
  file.inBlock(() => {
    bindPattern(node.child("pattern"), value, from, file);
    for (const child of node.children) if (!child.scope) file.walk(child);
    node.meaning = node.type === "match_arm" ? file.value(node.child("value")) : null;
  });
}

function readCall(node: Syntax, file: Reader): void {
  const [callee, list] = [node.first, node.child("arguments")];
  file.walk(callee);
  const name = lastName(callee);
  const at = file.sites.length;
  file.call(name, file.value(callee?.type === "generic_function" ? callee.first : callee), list?.children);
  const site = file.sites[at];
  file.walk(list);
  // The argument chooses among a type's many `from`, and among the implementations that `Trait::method(self)` may mean.
  const isChosen = /^(try_)?from$/.test(name?.text ?? "") || list?.first?.type === "self";
  if (
    site?.callee &&
    callee?.type === "scoped_identifier" &&
    isChosen &&
    /^[A-Z]/.test(lastName(callee.first)?.text ?? "")
  )
    site.callee = ["given", site.callee, ANY_COUNT, null, file.value(list?.first)];
}

export const rules: Rules = {
  ...ruleFor("source_file declaration_list field_declaration_list enum_variant_list match_block", readList),
  ...ruleFor("function_item function_signature_item", readFunction),
  closure_expression: readClosure,
  ...ruleFor("struct_item union_item", typeItem("struct")),
  ...ruleFor("type_item associated_type", typeItem("type")),
  enum_item: typeItem("enum"),
  enum_variant: typeItem("constant"),
  trait_item: typeItem("trait"),
  const_item: valueItem("constant"),
  static_item: valueItem("variable"),
  field_declaration: valueItem("field"),
  macro_definition: readMacroDefinition,
  impl_item: readImpl,
  mod_item: readModule,
  use_declaration: (node, file) => readUse(node.child("argument"), null, file),
  extern_crate_declaration: readExternCrate,
  ...ruleFor("let_declaration let_condition", readLet),
  block: readStatements,
  while_expression: readBlock,
  if_expression: (node, file) => {
    const [condition, consequence, alternative] = ["condition", "consequence", "alternative"].map((field) =>
      node.child(field),
    );
    file.inBlock(() => {
      file.walk(condition);
      file.walk(consequence);
    });
    file.walk(alternative);
    node.meaning = anyOf([file.value(consequence), file.value(alternative)]);
  },
  for_expression: (node, file) => {
    const subject = node.child("value");
    file.walk(subject);
    readBound(node, associated(file.value(subject), "Item"), subject?.end ?? node.start, file);
  },
  match_expression: (node, file) => {
    file.walkChildren(node);
    node.meaning = anyOf(node.child("body")?.children.map(({ meaning }) => meaning ?? null) ?? []);
  },
  match_arm: (node, file) => {
    underCondition(conditionIn(node.children.filter(({ type }) => type === "attribute_item")), file, () => {
      readBound(node, file.value(node.parent?.parent?.child("value")), node.start, file);
    });
  },
  call_expression: readCall,
  macro_invocation: readMacro,
  attribute_item: () => {},
};
