import { type Meanings, meaningFor } from "../../core/language";
import type { Reader } from "../../core/reader";
import type { Expression } from "../../core/scope";
import type { Syntax } from "../../core/syntax";
import {
  classOf,
  either,
  element,
  holder,
  inherited,
  instance,
  lambda,
  member,
  outside,
  result,
  self,
  tuple,
} from "../../core/terms";

const HOLDERS =
  /^(list|set|frozenset|dict|defaultdict|ordereddict|deque|(mutable)?(sequence|mapping)|collection|(async)?(iterable|iterator|generator))$/i;
const MAPPINGS = /dict|mapping/i;
const TRANSPARENT = /^(Annotated|ClassVar|Final|Required|NotRequired|Awaitable|Mapped)$/;

export const lastName = (node: Syntax | undefined): Syntax | undefined =>
  node?.type === "attribute" ? node.child("attribute") : node?.type === "identifier" ? node : undefined;

function callValue(node: Syntax, file: Reader): Expression {
  const callee = node.child("function");
  const [first, second] = node.child("arguments")?.children ?? [];
  switch (callee?.text) {
    case "super":
      return inherited(self(first ? file.value(first) : file.enclosingType));
    case "type":
      return second ? null : classOf(file.value(first));
    case "cast":
      return file.type(first);
    case "copy.copy":
    case "copy.deepcopy":
    case "copy":
    case "deepcopy":
    case "reversed":
    case "sorted":
      return file.value(first);
    default:
      return result(file.value(callee));
  }
}

export const values: Meanings = {
  identifier: (node, file) => file.name(node),
  attribute: (node, file) => {
    const name = node.child("attribute")?.text ?? "";
    const owner = file.value(node.child("object"));
    return name === "__class__" ? classOf(owner) : member(owner, name);
  },
  call: callValue,
  subscript: (node, file) => element(file.value(node.child("value"))),
  assignment: (node, file) => file.value(node.child("right")),
  named_expression: (node, file) => file.value(node.child("value")),
  conditional_expression: (node, file) => either([file.value(node.first), file.value(node.last)]),
  boolean_operator: (node, file) => either([file.value(node.first), file.value(node.last)]),
  ...meaningFor("await parenthesized_expression", (node, file) => file.value(node.first)),
  ...meaningFor("tuple expression_list", (node, file) => {
    return node.children.length > 4 ? outside : tuple(node.children.map((child) => file.value(child)));
  }),
  ...meaningFor(
    "string concatenated_string integer float list set dictionary list_comprehension set_comprehension dictionary_comprehension",
    () => outside,
  ),
};

function genericType(name: Syntax | undefined, args: Syntax[], file: Reader): Expression {
  const last = lastName(name)?.text ?? "";
  const given = args.map((argument) => file.type(argument));
  const [first = null] = given;
  if (last === "Optional" || last === "Union") return either(given);
  if (last === "Type" || last === "type") return classOf(first);
  if (last === "Tuple" || last === "tuple") return args[1]?.text === "..." ? holder(first) : tuple(given);
  if (last === "Callable") return lambda(given[1] ?? null);
  if (TRANSPARENT.test(last)) return first;
  if (HOLDERS.test(last)) return holder(MAPPINGS.test(last) ? (given[1] ?? null) : first);
  return instance(file.value(name), given);
}

export const types: Meanings = {
  identifier: (node, file) => {
    if (node.text === "Any" || node.text === "object") return null;
    return node.text === "Self" ? self(file.enclosingType) : instance(file.typeName(node));
  },
  attribute: (node, file) => (lastName(node)?.text === "Any" ? null : instance(file.value(node))),
  // A forward reference.
  string: (node, file) => {
    const [first, ...rest] = /^["']([\w.]+)(?: \| None|\[.*\])?["']$/.exec(node.text)?.[1]?.split(".") ?? [];
    return first ? instance(rest.reduce<Expression>(member, file.typeName(node, first))) : null;
  },
  generic_type: (node, file) => genericType(node.first, node.last?.children ?? [], file),
  subscript: (node, file) => genericType(node.child("value"), node.all("subscript"), file),
  ...meaningFor("type parenthesized_expression", (node, file) => file.type(node.first)),
  ...meaningFor("union_type binary_operator", (node, file) => {
    return either([file.type(node.first), file.type(node.last)]);
  }),
};
