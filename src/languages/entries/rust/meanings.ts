// What expressions stand for. One that opens a scope gets its meaning from its rule, so a node is walked before it is asked.
import { type Meanings, meaningFor } from "../../core/language";
import type { Reader } from "../../core/reader";
import type { Expression } from "../../core/scope";
import type { Syntax } from "../../core/syntax";
import { ANY_COUNT, builtIn, instance, item, parameter, tuple, withoutUnknownTail } from "../../core/terms";
import { associated, lastName, pathValue, reference, typeArguments } from "./types";

/** Only so many arguments are kept to tell a generic function's result. */
const MAX_ARGUMENTS = 3;

/** A field, method or variant of a value. One that is not found is still a possible call, or else the last term. */
export const on = (value: Expression, name: string, otherwise: Expression = null): Expression =>
  value ? ["in", value, name, otherwise] : otherwise;

/** What a variant holds. Its path helps where the value's type is unknown. */
export const heldBy = (value: Expression, variant: string, path: Expression, place: number): Expression =>
  parameter(on(value, variant, path), place);

function callValue(node: Syntax, file: Reader): Expression {
  const callee = node.first;
  const given = (node.child("arguments")?.children ?? [])
    .slice(0, MAX_ARGUMENTS)
    .map((argument) => (argument.type.endsWith("literal") ? null : file.value(argument)));
  const written = callee?.type === "identifier" || callee?.type === "scoped_identifier" ? callee.text : "";
  if (written === "Some" || written === "Ok") return builtIn(written === "Ok" ? "Result" : "Option", given);
  if (/^(\w+::)?(mem::(take|replace)|ptr::read)$/.test(written)) return given[0] ? ["&", given[0], ""] : null;
  const value = file.value(callee);
  return value && ["()", value, ANY_COUNT, ...withoutUnknownTail(given)];
}

/** `collect` fills the `_` of the `Vec<_>` that is asked of it. */
export function collected(type: Syntax | undefined, callee: Syntax | undefined, file: Reader): Expression {
  const name = lastName(callee);
  if (name?.text !== "collect" || name.parent?.type !== "field_expression" || type?.last?.text !== "<_>") return null;
  return instance(pathValue(type.first, file), [associated(file.value(name.parent.first), "Item")]);
}

function rangeValue(node: Syntax, file: Reader): Expression {
  const name = node.has("..=") ? "RangeInclusive" : node.last && node.last.end === node.end ? "Range" : "RangeFrom";
  return builtIn(name, [file.value(node.first) ?? file.value(node.last)]);
}

export const values: Meanings = {
  identifier: (node, file) => {
    if (node.text === "Self" && node.field === "function") return file.enclosingType;
    return node.text === "None" ? null : file.name(node);
  },
  self: (node, file) => file.name(node),
  scoped_identifier: pathValue,
  field_expression: (node, file) => {
    const [owner, name] = [file.value(node.first), node.last?.text ?? ""];
    return node.last?.type === "integer_literal" ? item(owner, Number(name) || 0) : on(owner, name);
  },
  call_expression: callValue,
  generic_function: (node, file) => {
    const [callee, filled] = [file.value(node.first), collected(node.last?.first, node, file)];
    return callee && ["with", callee, ...(filled ? [filled] : typeArguments(node.last, file))];
  },
  struct_expression: (node, file) => instance(pathValue(node.child("name"), file)),
  type_cast_expression: (node, file) => file.type(node.last),
  tuple_expression: (node, file) => tuple(node.children.map((part) => file.value(part))),
  array_expression: (node, file) => builtIn("[;]", [file.value(node.first)]),
  range_expression: rangeValue,
  try_expression: (node, file) => heldBy(file.value(node.first), "Ok", "Ok", 0),
  await_expression: (node, file) => associated(file.value(node.first), "Output"),
  index_expression: (node, file) => {
    return associated(file.value(node.first), node.last?.type === "range_expression" ? "Slice" : "Output");
  },
  reference_expression: (node, file) => reference(node, file.value(node.last)),
  // A parenthesis makes `(self.hook)()` a call of a field, and not of a method.
  ...meaningFor("unary_expression parenthesized_expression", (node, file) => {
    const value = file.value(node.last);
    if (value && node.has("*")) return ["*", value];
    return value && node.field === "function" ? ["&", value, ""] : value;
  }),
  ...meaningFor("unsafe_block else_clause", (node, file) => file.value(node.last)),
  async_block: (node, file) => builtIn("Future", [file.value(node.last)]),
  ...meaningFor("string_literal raw_string_literal", (node) => builtIn(node.text[0] === "b" ? "[;]" : "str")),
  integer_literal: (node) => {
    const suffix = /[iu](\d+|size)$/.exec(node.text)?.[0];
    return suffix ? builtIn(suffix) : null;
  },
};
