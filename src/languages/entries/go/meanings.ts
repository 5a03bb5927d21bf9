import { type Meaning, type Meanings, meaningFor } from "../../core/language";
import type { Reader } from "../../core/reader";
import type { Expression } from "../../core/scope";
import type { Syntax } from "../../core/syntax";
import { element, holder, instance, lambda, member, outside, record, result, tuple } from "../../core/terms";

const BUILT_IN_TYPE = /^(string|bool|byte|rune|error|(u?int|float)(8|16|32|64)?|uintptr)$/;

export function resultType(node: Syntax | undefined, file: Reader): Expression {
  if (node?.type !== "parameter_list") return file.type(node);
  const results = node.children.flatMap((each) => {
    return Array<Expression>(Math.max(1, each.all("name").length)).fill(file.type(each.child("type")));
  });
  return results.length > 1 ? tuple(results) : (results[0] ?? null);
}

const qualified: Meaning = (node, file) => member(file.value(node.first), node.last?.text ?? "");

export const values: Meanings = {
  ...meaningFor("identifier package_identifier type_identifier", (node, file) => file.name(node)),
  ...meaningFor("selector_expression qualified_type", qualified),
  call_expression: (node, file) => {
    const first = node.child("arguments")?.first;
    const callee = node.first?.text;
    if (callee === "new" || callee === "make") return file.type(first);
    return callee === "append" ? file.value(first) : result(file.value(node.first));
  },
  ...meaningFor("composite_literal type_assertion_expression type_conversion_expression", (node, file) => {
    return file.type(node.child("type"));
  }),
  unary_expression: (node, file) =>
    node.first?.type === "<-" ? element(file.value(node.last)) : file.value(node.last),
  index_expression: (node, file) => element(file.value(node.first)),
  ...meaningFor("parenthesized_expression slice_expression generic_type", (node, file) => file.value(node.first)),
  func_literal: (node, file) => lambda(resultType(node.child("result"), file)),
  ...meaningFor("interpreted_string_literal raw_string_literal int_literal", () => outside),
};

export const types: Meanings = {
  ...meaningFor("type_identifier identifier", (node, file) => {
    if (node.text === "any") return null;
    return BUILT_IN_TYPE.test(node.text) ? outside : instance(file.typeName(node));
  }),
  ...meaningFor("qualified_type selector_expression", (node, file) => instance(qualified(node, file))),
  generic_type: (node, file) =>
    instance(
      file.value(node.first),
      node.last?.children.map((type) => file.type(type)),
    ),
  ...meaningFor("pointer_type parenthesized_type type_elem type_constraint", (node, file) => file.type(node.first)),
  ...meaningFor("slice_type array_type implicit_length_array_type map_type channel_type", (node, file) => {
    return holder(file.type(node.last));
  }),
  struct_type: (node, file) => {
    const fields = node.first?.children ?? [];
    return record(
      fields.flatMap((each) =>
        each.all("name").map((name): [string, Expression] => [name.text, file.type(each.child("type"))]),
      ),
    );
  },
  function_type: (node, file) => lambda(resultType(node.child("result"), file)),
};
