import { type Meaning, type Meanings, meaningFor } from "../../core/language";
import type { Reader } from "../../core/reader";
import type { Expression } from "../../core/scope";
import type { Syntax } from "../../core/syntax";
import {
  ANY_COUNT,
  either,
  element,
  holder,
  imported,
  inherited,
  instance,
  item,
  lambda,
  member,
  outside,
  record,
  result,
  self,
  tuple,
} from "../../core/terms";
import { GLOBALS, OWN_MODULE } from "./modules";
import { makerOfStore } from "./stores";

const LISTS = /^(Array|ReadonlyArray|Set|ReadonlySet|Iterable|IterableIterator|AsyncIterable|Generator|ArrayLike)$/;
const MAPS = /^(Map|ReadonlyMap|WeakMap|Record)$/;
/** Awaiting is not told apart from the promise, and these leave a type's members as they are. */
const TRANSPARENT = /^(Promise|PromiseLike|Awaited|Readonly|Partial|Required|NonNullable|Omit|Pick)$/;

export const unquoted = (node: Syntax | undefined): string => node?.text.slice(1, -1) ?? "";

/** The module that `require("x")` or `import("x")` loads. */
export function requiredModule(node: Syntax | undefined): Expression {
  if (node?.type !== "call_expression") return null;
  const callee = node.first?.text;
  const argument = node.child("arguments")?.first;
  if (callee !== "require" && callee !== "import") return null;
  const isLiteral = argument?.type === "template_string" ? !argument.text.includes("${") : argument?.type === "string";
  return isLiteral ? imported(unquoted(argument)) : null;
}

export function namedType(name: Syntax | undefined, typeArguments: Syntax | undefined, file: Reader): Expression {
  if (!name) return null;
  const given = typeArguments?.children.map((argument) => file.type(argument)) ?? [];
  if (given.length > 0) {
    if (TRANSPARENT.test(name.text)) return given[0] ?? null;
    if (LISTS.test(name.text)) return holder(given[0] ?? null);
    if (MAPS.test(name.text)) return holder(given[1] ?? null);
    if (name.text === "ReturnType") return result(given[0] ?? null);
  }
  return instance(name.type === "type_identifier" ? file.typeName(name) : file.value(name), given);
}

export function parameterTypes(node: Syntax, file: Reader): Expression[] {
  const parameters = node.child("parameters")?.children.filter(({ first }) => first?.type !== "this") ?? [];
  return parameters.map((parameter) => file.type(parameter.child("type")));
}

/** `useCart((state) => state.items)` gives a part of the store, and not what `useCart()` gives. */
const isSelector = (call: Syntax, argument: Syntax | undefined): boolean =>
  argument?.child("body")?.type === "member_expression" && /^use[A-Z]\w*$/.test(call.first?.text ?? "");

const inner: Meaning = (node, file) => file.value(node.first);
const dotted: Meaning = (node, file) => {
  const name = node.last?.text ?? "";
  if (name === "exports" && node.first?.text === "module") return imported(OWN_MODULE);
  if (node.first?.type === "identifier" && /^(?:window|globalThis)$/.test(node.first.text))
    return ["in", imported(GLOBALS), name, member(file.value(node.first), name)];
  return name === "prototype" ? instance(file.value(node.first)) : member(file.value(node.first), name);
};

export const values: Meanings = {
  ...meaningFor("identifier shorthand_property_identifier this", (node, file) => {
    return node.text === "exports" ? imported(OWN_MODULE) : file.name(node);
  }),
  super: (_, file) => inherited(self(file.enclosingType)),
  ...meaningFor("member_expression nested_identifier nested_type_identifier", dotted),
  ...meaningFor("parenthesized_expression await_expression satisfies_expression", inner),
  instantiation_expression: inner,
  call_expression: (node, file) => {
    const callee = file.value(node.child("function"));
    const first = node.child("arguments")?.first;
    // As in `this.track(new Timer())`, which is likely to return what it is given.
    if (first?.type === "new_expression") return ["()", callee, ANY_COUNT, file.value(first)];
    return isSelector(node, first) ? null : (requiredModule(node) ?? result(callee));
  },
  // The grammar reads `!a!.b` as `(!a)!.b`.
  non_null_expression: (node, file) =>
    file.value(node.first?.type === "unary_expression" ? node.first.last : node.first),
  ...meaningFor("arrow_function function_expression", () => lambda(null)),
  new_expression: (node, file) => {
    const typeArguments = node.child("type_arguments");
    const type = node.child("constructor");
    return typeArguments ? namedType(type, typeArguments, file) : instance(file.value(type));
  },
  subscript_expression: (node, file) => {
    const index = node.child("index");
    const value = file.value(node.first);
    return index?.type === "number" ? item(value, Number(index.text) || 0) : element(value);
  },
  as_expression: (node, file) => (node.children.length > 1 ? file.type(node.last) : file.value(node.first)),
  type_assertion: (node, file) => file.type(node.first?.first),
  assignment_expression: (node, file) => file.value(node.child("right")),
  ternary_expression: (node, file) => either([file.value(node.child("consequence")), file.value(node.last)]),
  binary_expression: (node, file) => {
    const operator = node.child("operator")?.type;
    if (operator === "&&") return file.value(node.last);
    return operator === "??" || operator === "||" ? either([file.value(node.first), file.value(node.last)]) : outside;
  },
  object: (node, file) => {
    const maker = makerOfStore(node, file);
    if (maker) return instance(maker);
    // As a composable hands out its functions.
    if (node.parent?.type !== "return_statement") return null;
    const handed = node.children.filter(({ type }) => type === "shorthand_property_identifier");
    return record(handed.map((name) => [name.text, file.value(name)]));
  },
  array: (node, file) => holder(file.value(node.first)),
  ...meaningFor("string template_string number regex", () => outside),
};

export const types: Meanings = {
  ...meaningFor("type_annotation parenthesized_type readonly_type optional_type constraint", (node, file) => {
    return file.type(node.first);
  }),
  ...meaningFor("type_identifier nested_type_identifier", (node, file) => namedType(node, undefined, file)),
  generic_type: (node, file) => namedType(node.child("name"), node.child("type_arguments"), file),
  predefined_type: (node) => (/^(string|number|boolean|symbol)$/.test(node.text) ? outside : null),
  this_type: (_, file) => self(file.enclosingType),
  type_query: inner,
  array_type: (node, file) => holder(file.type(node.first)),
  tuple_type: (node, file) => tuple(node.children.map((part) => file.type(part.child("type") ?? part))),
  object_type: (node, file) => {
    const [only] = node.children;
    if (only?.type === "index_signature") return holder(file.type(only.child("type")));
    return record(node.children.map((each) => [each.child("name")?.text ?? "", file.type(each.child("type"))]));
  },
  function_type: (node, file) => lambda(file.type(node.child("return_type")), parameterTypes(node, file)),
  ...meaningFor("union_type intersection_type", (node, file) => {
    return either(node.children.map((option) => file.type(option)));
  }),
};
