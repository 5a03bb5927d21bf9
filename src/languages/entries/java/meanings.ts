import { type Meanings, meaningFor } from "../../core/language";
import type { Reader } from "../../core/reader";
import type { Expression } from "../../core/scope";
import type { Syntax } from "../../core/syntax";
import { builtIn, either, element, instance, lambda, member, outside, result } from "../../core/terms";
import { fullyQualified, isFullName, isKotlinFile, partsOf } from "../shared/jvm";
import { conversionsOf } from "../shared/overloads";

export const conversions = conversionsOf(`byte: short int long float double Byte, short: int long float double Short,
  char: int long float double Character, int: long float double Integer, long: float double Long, float: double Float,
  double: Double, boolean: Boolean, Byte: byte short int long float double, Short: short int long float double,
  Character: char int long float double, Integer: int long float double, Long: long float double, Float: float double,
  Double: double, Boolean: boolean, String, []`);

export const arrayOf = (type: Expression, dimensions = "[]"): Expression =>
  [...dimensions.matchAll(/\[/g)].reduce((inner) => builtIn("[]", [inner]), type);

/** The class that a type names. */
export function classNamed(node: Syntax | undefined, file: Reader): Expression {
  if (node?.type === "generic_type") return classNamed(node.first, file);
  if (node?.type !== "scoped_type_identifier") return node ? file.typeName(node) : null;
  if (/^[a-z][\w.]*$/.test(node.text)) return fullyQualified(partsOf(node.text));
  return member(classNamed(node.first, file), node.last?.text ?? "");
}

export function calleeOf(call: Syntax, file: Reader): Expression {
  const [object, name] = [call.child("object"), call.child("name")];
  if (!name) return null;
  // Variables do not hide methods.
  if (!object) return file.typeName(name);
  return member(
    object.type !== "super" && call.ofType("super") ? instance(file.typeName(object)) : file.value(object),
    name.text,
  );
}

function binaryValue(node: Syntax, file: Reader): Expression {
  const operator = node.child("operator")?.type ?? "";
  if (/^([<>=!]=|[<>]|&&|\|\|)$/.test(operator)) return builtIn("boolean");
  const sides = [file.value(node.first), file.value(node.last)];
  const isText = (side: Expression): boolean => Array.isArray(side) && side[0] === "builtin" && side[1] === "String";
  return sides.find(isText) ?? null;
}

export const values: Meanings = {
  ...meaningFor("identifier this super", (node, file) => (isKotlinFile(node.text) ? null : file.name(node))),
  field_access: (node, file) => {
    if (node.last?.type === "this" && node.first) return instance(file.typeName(node.first));
    const field = member(file.value(node.first), node.last?.text ?? "");
    return isFullName(node.text) ? either([field, fullyQualified(partsOf(node.text))]) : field;
  },
  method_invocation: (node, file) => result(calleeOf(node, file), node.child("arguments")?.children.length),
  ...meaningFor("object_creation_expression cast_expression", (node, file) => file.type(node.child("type"))),
  array_creation_expression: (node, file) =>
    node
      .all("dimensions")
      .reduce(
        (type, each) => arrayOf(type, each.type === "dimensions" ? each.text : "[]"),
        file.type(node.child("type")),
      ),
  array_access: (node, file) => element(file.value(node.first)),
  ...meaningFor("parenthesized_expression assignment_expression update_expression", (node, file) =>
    file.value(node.first),
  ),
  unary_expression: (node, file) =>
    node.first?.type === "!" || node.last?.type.endsWith("literal") ? file.value(node.last) : null,
  binary_expression: binaryValue,
  ...meaningFor("lambda_expression method_reference", () => lambda(null)),
  string_literal: () => builtIn("String"),
  character_literal: () => builtIn("char"),
  class_literal: () => builtIn("Class"),
  ...meaningFor("true false instanceof_expression", () => builtIn("boolean")),
  ...meaningFor("decimal_integer_literal hex_integer_literal", ({ text }) =>
    builtIn(/l$/i.test(text) ? "long" : "int"),
  ),
  decimal_floating_point_literal: ({ text }) => builtIn(/f$/i.test(text) ? "float" : "double"),
};

export const types: Meanings = {
  type_identifier: (node, file) => {
    if (node.text === "var") return null;
    return Object.hasOwn(conversions, node.text) ? builtIn(node.text) : instance(file.typeName(node));
  },
  scoped_type_identifier: (node, file) => instance(classNamed(node, file)),
  generic_type: (node, file) =>
    instance(
      classNamed(node, file),
      node.last?.children.map((type) => file.type(type)),
    ),
  array_type: (node, file) => arrayOf(file.type(node.first), node.last?.text),
  annotated_type: (node, file) => file.type(node.last),
  wildcard: (node, file) => (node.has("extends") ? file.type(node.last) : null),
  ...meaningFor("type_bound catch_type", (node, file) => either(node.children.map((type) => file.type(type)))),
  ...meaningFor("integral_type floating_point_type boolean_type", (node) => builtIn(node.text)),
  void_type: () => outside,
};
