import { type Meanings, meaningFor } from "../../core/language";
import type { Reader } from "../../core/reader";
import type { Expression } from "../../core/scope";
import type { Syntax } from "../../core/syntax";
import {
  builtIn,
  imported,
  inherited,
  instance,
  item,
  lambda,
  member,
  outside,
  result,
  self,
  tuple,
} from "../../core/terms";
import { conversionsOf } from "../shared/overloads";

// An `int` constant also fits the smaller types.
export const conversions = conversionsOf(`byte: short int uint long ulong float double decimal,
  short: int long float double decimal, char: int uint long ulong float double decimal,
  int: byte short uint long ulong float double decimal, uint: long ulong float double decimal,
  long: ulong float double decimal, ulong: float double decimal, float: double, double, decimal, bool, string, []`);

const NULLABLE_VALUE = /^((?!string|object|dynamic)[a-z]+|DateTime(Offset)?|TimeSpan|Guid)\?$/;

/** The identifier at the end of `a.b`, `a?.b` or `b<T>`. */
export function lastName(node: Syntax | undefined): Syntax | undefined {
  if (!node || node.type === "identifier") return node;
  if (node.type === "generic_name") return node.first;
  return /qualified_name|member_(access|binding)_expression|conditional_access/.test(node.type)
    ? lastName(node.last)
    : undefined;
}

/** The type or namespace that a name refers to. */
export function nameValue(node: Syntax | undefined, file: Reader): Expression {
  const name = lastName(node);
  if (!node || !name) return null;
  if (node.type === "alias_qualified_name") return member(imported(""), name.text);
  return node.type === "qualified_name" ? member(nameValue(node.first, file), name.text) : file.typeName(name);
}

function namedType(node: Syntax, file: Reader): Expression {
  const name = lastName(node);
  const given =
    name?.parent?.type === "generic_name" ? (name.parent.last?.children ?? []).map((type) => file.type(type)) : [];
  switch (name?.text) {
    case "dynamic":
      return null;
    case "String":
      return builtIn("string");
    case "Func":
      return lambda(given.at(-1) ?? null, given.slice(0, -1));
    case "Action":
    case "Predicate":
      return lambda(null, given);
    default:
      return instance(nameValue(node, file), given);
  }
}

function memberValue(node: Syntax, file: Reader): Expression {
  const owner = node.first?.type === "predefined_type" ? file.type(node.first) : file.value(node.first);
  return node.last?.type === "element_binding_expression" ? item(owner, 0) : member(owner, lastName(node)?.text ?? "");
}

function callValue(node: Syntax, file: Reader): Expression {
  if (lastName(node.first)?.text === "ConfigureAwait") return file.value(node.first?.first);
  return node.first?.text === "nameof" ? builtIn("string") : result(file.value(node.first), node.last?.children.length);
}

const number = (plain: string, suffixes: Record<string, string>) => (node: Syntax) =>
  builtIn<never>(suffixes[/^0x/i.test(node.text) ? "" : (/[a-z]*$/.exec(node.text.toLowerCase())?.[0] ?? "")] ?? plain);

export const values: Meanings = {
  identifier: (node, file) => file.name(node),
  ...meaningFor("generic_name alias_qualified_name qualified_name", nameValue),
  this: (_, file) => self(file.enclosingType),
  base: (_, file) => inherited(self(file.enclosingType)),
  ...meaningFor("member_access_expression conditional_access_expression", memberValue),
  invocation_expression: callValue,
  ...meaningFor(
    "object_creation_expression array_creation_expression cast_expression default_expression",
    (node, file) => file.type(node.child("type")),
  ),
  as_expression: (node, file) => file.type(node.last),
  // Tasks count as lists, of one item.
  await_expression: (node, file) => item(file.value(node.first), 0),
  element_access_expression: (node, file) => item(file.value(node.first), 0),
  ...meaningFor(
    "parenthesized_expression postfix_unary_expression assignment_expression with_expression",
    (node, file) => file.value(node.first),
  ),
  binary_expression: (node, file) => (node.child("operator")?.type === "??" ? file.value(node.first) : null),
  // Named arguments may stand in any order.
  argument: (node, file) => (node.child("name") ? null : file.value(node.last)),
  ...meaningFor("lambda_expression anonymous_method_expression", () => lambda(null)),
  ...meaningFor("string_literal verbatim_string_literal raw_string_literal interpolated_string_expression", () =>
    builtIn("string"),
  ),
  character_literal: () => builtIn("char"),
  boolean_literal: () => builtIn("bool"),
  typeof_expression: () => builtIn("Type"),
  integer_literal: number("int", { l: "long", u: "uint", ul: "ulong" }),
  real_literal: number("double", { f: "float", m: "decimal" }),
};

export const types: Meanings = {
  ...meaningFor("identifier generic_name qualified_name alias_qualified_name", namedType),
  predefined_type: ({ text }) => (text === "void" ? outside : builtIn(text)),
  array_type: (node, file) => builtIn("[]", [file.type(node.first)]),
  ...meaningFor("ref_type scoped_type primary_constructor_base_type", (node, file) => file.type(node.first)),
  // Overloads tell `int?` from `int`, but not `string?` from `string`.
  nullable_type: (node, file) => (NULLABLE_VALUE.test(node.text) ? builtIn(node.text) : file.type(node.first)),
  tuple_type: (node, file) => tuple(node.children.map((part) => file.type(part.first))),
};
