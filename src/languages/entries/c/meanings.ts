// A pointer is a holder, like an array or a smart pointer, so that `.` and `->` never mean the same member.
import { type Meaning, type Meanings, meaningFor } from "../../core/language";
import type { Reader } from "../../core/reader";
import type { Expression } from "../../core/scope";
import type { Syntax } from "../../core/syntax";
import { element, holder, instance, member, outside, result, self } from "../../core/terms";

/** Like the built-in types, these lead to no member, so outlines leave them out. */
const NUMBER_TYPE = /^_*(?:[us]|[bl]e|u?int)(?:8|16|32|64)(?:_t)?$/;
const HOLDER =
  /^std::(?:(?:unique|shared)_ptr|optional|vector|array|deque|(?:forward_)?list|span|queue|stack|(?:unordered_)?(?:set|map))$/;

const pointerTo = (value: Expression): Expression => value && holder(value);

/** The parts of `a::B<T>::c`, each without its template arguments. A leading `::` is left out. */
export function pathOf(node: Syntax | undefined): Syntax[] {
  if (!node) return [];
  if (node.type === "nested_namespace_specifier") return node.children.flatMap(pathOf);
  if (node.type === "qualified_identifier") return [...pathOf(node.child("scope")), ...pathOf(node.child("name"))];
  return node.type.startsWith("template_") || node.type === "dependent_name" ? pathOf(node.first) : [node];
}

export const nameOf = (node: Syntax): string => node.text.replace(/\s+/g, " ").replace(/ (?=\W|$)|(?<=\W) /g, "");

export function valueOfPath(path: Syntax[], file: Reader, isType = false, isGlobal = false): Expression {
  const [first, ...rest] = path;
  if (!first) return null;
  if (first.text === "std" && rest.length > 0) return outside;
  const namesType = isType || rest.length > 0;
  const start = isGlobal ? first.text : namesType ? file.typeName(first) : file.name(first);
  return rest.reduce((owner: Expression, part) => member(owner, nameOf(part)), start);
}

const named = (node: Syntax, file: Reader, isType: boolean): Expression =>
  valueOfPath(pathOf(node), file, isType, node.text.startsWith("::"));

function typeArguments(node: Syntax | undefined, file: Reader): Expression[] {
  return (
    pathOf(node)
      .at(-1)
      ?.parent?.child("arguments")
      ?.children.map((each) => file.type(each)) ?? []
  );
}

const fullName = (node: Syntax | undefined): string =>
  pathOf(node)
    .map(({ text }) => text)
    .join("::");

/** The type that a declarator gives its name, or the result of the function that it declares. */
export function declaredType(base: Expression, declarator: Syntax | undefined): Expression {
  if (!declarator?.type.endsWith("_declarator") || declarator.type.includes("function")) return base;
  const isIndirect = declarator.type.includes("pointer") || declarator.type.includes("array");
  return declaredType(isIndirect ? pointerTo(base) : base, declarator.child("declarator") ?? declarator.last);
}

export const argumentsOf = (node: Syntax | undefined): Syntax[] | undefined =>
  node?.children.some(({ type }) => type === "parameter_pack_expansion" || type === "ERROR")
    ? undefined
    : node?.children;

const call: Meaning = (node, file) => {
  const list = node.child("arguments");
  const name =
    node.first?.type === "qualified_identifier" || node.first?.type === "template_function" ? fullName(node.first) : "";
  if (/^\w+_cast$/.test(name)) return typeArguments(node.first, file)[0] ?? null;
  if (/^std::make_(unique|shared)$/.test(name)) return pointerTo(typeArguments(node.first, file)[0] ?? null);
  return name === "std::move" ? file.value(list?.first) : result(file.value(node.first), argumentsOf(list)?.length);
};

export const values: Meanings = {
  identifier: (node, file) => file.name(node),
  ...meaningFor("qualified_identifier template_function", (node, file) => named(node, file, false)),
  this: (_, file) => pointerTo(self(file.enclosingType)),
  field_expression: (node, file) => {
    const path = pathOf(node.child("field"));
    if (path.length > 1) return valueOfPath(path, file);
    const owner = file.value(node.first);
    return member(node.child("operator")?.type === "->" ? element(owner) : owner, path[0] ? nameOf(path[0]) : "");
  },
  call_expression: call,
  pointer_expression: (node, file) => (node.first?.type === "&" ? pointerTo : element)(file.value(node.last)),
  subscript_expression: (node, file) => element(file.value(node.first)),
  parenthesized_expression: (node, file) => file.value(node.first),
  ...meaningFor("cast_expression compound_literal_expression", (node, file) => file.type(node.child("type"))),
  new_expression: (node, file) => pointerTo(file.type(node.child("type"))),
};

export const types: Meanings = {
  type_identifier: (node, file) => (NUMBER_TYPE.test(node.text) ? null : instance(file.typeName(node))),
  ...meaningFor("qualified_identifier template_type", (node, file) => {
    const name = fullName(node);
    const given = typeArguments(node, file);
    if (HOLDER.test(name)) return holder(given[name.endsWith("map") ? 1 : 0] ?? null);
    // Any other template of the library may hand out what it is given.
    if (name.startsWith("std::")) return node.text.includes("<") ? null : outside;
    return instance(named(node, file, true), given);
  }),
  ...meaningFor("struct_specifier union_specifier class_specifier", (node, file) => file.type(node.child("name"))),
  dependent_type: (node, file) => file.type(node.first),
  type_descriptor: (node, file) => declaredType(file.type(node.child("type")), node.child("declarator")),
};
