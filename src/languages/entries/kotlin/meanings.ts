import { type Meanings, meaningFor } from "../../core/language";
import type { Reader } from "../../core/reader";
import { type Expression, Use } from "../../core/scope";
import type { Syntax } from "../../core/syntax";
import { builtIn, either, holder, instance, item, lambda, member, outside, result } from "../../core/terms";
import { fullyQualified, isFullName, partsOf } from "../shared/jvm";
import { conversionsOf } from "../shared/overloads";

/** A literal fits any integer type. */
export const conversions = conversionsOf(
  "Int: Byte Short Long, Byte, Short, Long, Float, Double, Boolean, Char, String",
);

export const nameOf = (node: Syntax | undefined): string => node?.text.replaceAll("`", "") ?? "";
export const isType = (node: Syntax): boolean => Object.hasOwn(types, node.type);
export const typeIn = (node: Syntax | undefined, file: Reader): Expression => file.type(node?.children.find(isType));

/** Locals come before the members of a lambda's receiver, and types are never looked for there. */
function nameValue(node: Syntax, file: Reader, asType: boolean, name = nameOf(node)): Expression {
  const home = file.scope.closest((scope) => scope.bindings?.has(name) === true || (asType && !scope.isLocal));
  return new Use(name, node.start, home?.isLocal || asType ? (home ?? file.scope) : file.scope, asType);
}

export const namesIn = (type: Syntax | undefined): Syntax[] =>
  type?.children.filter((each) => each.type === "identifier") ?? [];

/** The class that a `user_type` names. */
export function classNamed(type: Syntax | undefined, file: Reader): Expression {
  const [first, ...rest] = namesIn(type);
  if (!first) return null;
  if (rest.length > 0 && /^[a-z]/.test(first.text)) return fullyQualified([first, ...rest].map(nameOf));
  const path = rest.map(nameOf).filter((name) => name !== "Companion");
  return path.reduce<Expression>(member, nameValue(first, file, true));
}

/** The grammar binds the `!` of `!a.b()` tighter than the dot. */
const operandOf = (node: Syntax | undefined): Syntax | undefined =>
  node?.type === "unary_expression" && node.first?.field === "operator" ? operandOf(node.last) : node;

export interface CallParts {
  callee: Syntax | undefined;
  name: Syntax | undefined;
  receiver: Syntax | undefined;
  args: Syntax[];
  trailing: Syntax | undefined;
}

/** `f(a) { }` is read as a call of `f(a)`. */
export function partsOfCall(node: Syntax): CallParts {
  const trailing = node.ofType("annotated_lambda")?.last;
  const inner = node.first?.type === "call_expression" && !node.first.ofType("annotated_lambda") ? node.first : node;
  const call = trailing && !node.ofType("value_arguments") ? inner : node;
  const callee = operandOf(call.first);
  const isMember = callee?.type === "navigation_expression";
  const name = isMember ? callee.last : callee?.type === "identifier" ? callee : undefined;
  const args = call.ofType("value_arguments")?.children ?? [];
  return { callee, name, receiver: isMember ? operandOf(callee.first) : undefined, args, trailing };
}

const RETURNS_RECEIVER = /^(apply|also|takeIf|takeUnless)$/;
const COLLECTION = /^(?:mutable|empty)?(list|set|map|array)(?:Of)?$/i;

function callValue(node: Syntax, file: Reader): Expression {
  const { callee, name, receiver, args, trailing } = partsOfCall(node);
  const text = nameOf(name);
  if (receiver && RETURNS_RECEIVER.test(text)) return file.value(receiver);
  if (text === "requireNotNull" || text === "checkNotNull") return file.value(args[0]);
  const given = node.ofType("type_arguments")?.children.map((type) => typeIn(type, file));
  const collection = receiver || !/Of$|^empty/.test(text) ? undefined : COLLECTION.exec(text)?.[1];
  if (given && collection)
    return builtIn(
      collection.replace(/^./, (first) => first.toUpperCase()),
      given,
    );
  return result(file.value(callee), args.length + (trailing ? 1 : 0));
}

export const values: Meanings = {
  identifier: (node, file) => {
    if (node.text === "true" || node.text === "false") return builtIn("Boolean");
    return node.text === "null" ? null : nameValue(node, file, false);
  },
  this_expression: (node, file) => nameValue(node, file, false, node.text),
  super_expression: (node, file) => typeIn(node, file) ?? nameValue(node, file, false, node.text),
  navigation_expression: (node, file) => {
    if (node.has("::")) return null;
    const owner = file.value(operandOf(node.first));
    if (node.last?.text === "Companion") return owner;
    const property = member(owner, nameOf(node.last));
    return isFullName(node.text) ? either([property, fullyQualified(partsOf(node.text))]) : property;
  },
  call_expression: callValue,
  as_expression: (node, file) => file.type(node.last),
  index_expression: (node, file) => item(file.value(node.first), 0),
  parenthesized_expression: (node, file) => file.value(node.first),
  unary_expression: (node, file) => (node.last?.type === "!!" ? file.value(node.first) : null),
  binary_expression: (node, file) => (node.child("operator")?.type === "?:" ? file.value(node.first) : null),
  // Named arguments may stand in any order.
  value_argument: (node, file) => (node.has("=") ? null : file.value(node.last)),
  property_delegate: (node, file) => {
    const { name, trailing } = partsOfCall(node.first ?? node);
    return name?.text === "lazy" && trailing?.children.length === 1 ? file.value(trailing.first) : null;
  },
  ...meaningFor("lambda_literal anonymous_function", () => lambda(null)),
  ...meaningFor("string_literal multiline_string_literal", () => builtIn("String")),
  character_literal: () => builtIn("Char"),
  number_literal: ({ text }) => builtIn(text.endsWith("L") ? "Long" : "Int"),
  float_literal: ({ text }) => builtIn(/f$/i.test(text) ? "Float" : "Double"),
};

export const types: Meanings = {
  user_type: (node, file) => {
    const name = node.text;
    if (name === "Unit") return outside;
    if (Object.hasOwn(conversions, name)) return builtIn(name);
    const given = node.last?.type === "type_arguments" ? node.last.children : [];
    return instance(
      classNamed(node, file),
      given.map((type) => typeIn(type, file)),
    );
  },
  ...meaningFor(
    "nullable_type non_nullable_type parenthesized_type constructor_invocation explicit_delegation",
    typeIn,
  ),
  function_type: (node, file) => {
    const given = node.ofType("function_type_parameters")?.children ?? [];
    const plain = lambda(
      file.type(node.last),
      given.map((each) => file.type(each) ?? typeIn(each, file)),
    );
    // The receiver of `Html.() -> Unit` is kept as what the function holds.
    return node.has(".") ? either([plain, holder(typeIn(node, file))]) : plain;
  },
};
