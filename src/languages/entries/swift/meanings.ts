import { type Meanings, meaningFor } from "../../core/language";
import type { Reader } from "../../core/reader";
import type { Expression } from "../../core/scope";
import type { Syntax } from "../../core/syntax";
import {
  builtIn,
  either,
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

export const nameOf = (node: Syntax | undefined): string => node?.text.replaceAll("`", "") ?? "";
export const isType = (node: Syntax): boolean => Object.hasOwn(types, node.type);
export const typeIn = (node: Syntax | undefined, file: Reader): Expression =>
  file.type(node?.children.findLast(isType));
export const namesIn = (type: Syntax): Syntax[] => type.children.filter((each) => each.type === "type_identifier");

/** The type that a `user_type` names. */
export function typeNamed(type: Syntax, file: Reader): Expression {
  const [first, ...rest] = namesIn(type);
  if (!first) return null;
  return rest
    .map(nameOf)
    .reduce<Expression>(member, first.text === "Self" ? file.enclosingType : file.typeName(first, nameOf(first)));
}

const OPERATION =
  /^(additive|multiplicative|comparison|equality|conjunction|disjunction|nil_coalescing|range|infix|ternary|try|await|prefix)_expression$|^bitwise_operation$/;

/** The grammar reads `a + b.c()` as `(a + b).c()`. A leading dot is no operator. */
export const operandOf = (node: Syntax | undefined): Syntax | undefined =>
  node && OPERATION.test(node.type) && node.first?.type !== "." ? operandOf(node.last) : node;

export interface CallParts {
  name: Syntax | undefined;
  callee: Expression;
  /** The expressions, with trailing closures last. */
  args: Syntax[];
  labels: string;
}

/** Undefined for a subscript, which the grammar reads as a call. */
export function partsOfCall(node: Syntax, file: Reader): CallParts | undefined {
  const list = node.last?.ofType("value_arguments");
  if (list?.has("[")) return undefined;
  const listed = list?.children.filter(({ type }) => type === "value_argument") ?? [];
  const closures = node.last?.children.filter(({ type }) => type === "lambda_literal") ?? [];
  const labels = [
    ...listed.map((each) => nameOf(each.ofType("value_argument_label")) || "_"),
    ...closures.map(() => "*"),
  ];
  const args = [...listed.map((each) => each.all("value").find(({ type }) => type !== "?") ?? each), ...closures];
  return {
    ...calleeOf(
      node,
      labels.some((label) => label !== "_" && label !== "*"),
      file,
    ),
    args,
    labels: labels.join(" "),
  };
}

function calleeOf(call: Syntax, hasLabels: boolean, file: Reader): { name: Syntax | undefined; callee: Expression } {
  const node = operandOf(call.first);
  switch (node?.type) {
    case "user_type":
      return { name: namesIn(node).at(-1), callee: typeNamed(node, file) };
    case "simple_identifier":
      // A closure takes no labels, so no variable hides such a call.
      return {
        name: node,
        callee: hasLabels && node.text !== "Self" ? file.typeName(node, nameOf(node)) : file.value(node),
      };
    case "navigation_expression":
      return { name: node.last?.last, callee: file.value(node) };
    default:
      return { name: node?.first?.type === "." ? node.last : undefined, callee: null };
  }
}

function callValue(node: Syntax, file: Reader): Expression {
  const parts = partsOfCall(node, file);
  if (!parts) return item(file.value(operandOf(node.first)), 0);
  const { name, callee, args, labels } = parts;
  const held = node.first?.type === "array_literal" ? node.first.first : undefined;
  if (held) return builtIn("Array", [instance(file.value(held))]);
  if (node.first?.type === "user_type") return file.type(node.first);
  if (name?.text === "init") return instance(file.value(node.first?.first));
  if (/^[A-Z]/.test(name?.text ?? "")) return instance(callee);
  return callee && result(["given", callee, args.length, labels]);
}

export const values: Meanings = {
  simple_identifier: (node, file) => (node.text === "Self" ? file.enclosingType : file.name(node, nameOf(node))),
  self_expression: (_, file) => self(file.enclosingType),
  super_expression: (_, file) => inherited(self(file.enclosingType)),
  user_type: typeNamed,
  navigation_expression: (node, file) => {
    const [owner, name] = [file.value(operandOf(node.first)), node.last?.last];
    return name?.type === "integer_literal" ? item(owner, Number(name.text) || 0) : member(owner, nameOf(name));
  },
  ...meaningFor("call_expression constructor_expression", callValue),
  as_expression: typeIn,
  ...meaningFor("try_expression await_expression", (node, file) => file.value(node.last)),
  ...meaningFor("postfix_expression nil_coalescing_expression", (node, file) => file.value(node.first)),
  tuple_expression: (node, file) => (node.children.length === 1 ? file.value(node.first) : null),
  lambda_literal: () => lambda(null),
  ...meaningFor("line_string_literal multi_line_string_literal", () => builtIn("String")),
  boolean_literal: () => builtIn("Bool"),
};

const typesIn = (node: Syntax | undefined, file: Reader): Expression[] =>
  node?.children.filter(isType).map((type) => file.type(type)) ?? [];
const itemsOf = (node: Syntax | undefined, file: Reader): Expression[] =>
  node?.children.map((each) => typeIn(each, file)) ?? [];

export const types: Meanings = {
  user_type: (node, file) => {
    if (node.text === "Void") return outside;
    if (node.text === "Self") return self(file.enclosingType);
    if (/^(String|Bool|Int|Double)$/.test(node.text)) return builtIn(node.text);
    return instance(typeNamed(node, file), typesIn(node.ofType("type_arguments"), file));
  },
  ...meaningFor("optional_type opaque_type existential_type metatype", typeIn),
  array_type: (node, file) => builtIn("Array", typesIn(node, file)),
  dictionary_type: (node, file) => builtIn("Dictionary", typesIn(node, file)),
  protocol_composition_type: (node, file) => either(typesIn(node, file)),
  tuple_type: (node, file) => (node.children.length === 1 ? typeIn(node.first, file) : tuple(itemsOf(node, file))),
  function_type: (node, file) => lambda(typeIn(node, file), itemsOf(node.ofType("tuple_type"), file)),
};
