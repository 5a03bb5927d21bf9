// Rules for what stands inside functions: locals, closures and calls.
import { type Rules, readBlock, ruleFor } from "../../core/language";
import type { Reader } from "../../core/reader";
import type { Expression } from "../../core/scope";
import type { Syntax } from "../../core/syntax";
import { classOf, element, parameter } from "../../core/terms";
import { nameOf, operandOf, partsOfCall, typeIn } from "./meanings";

/** Binds the names of a pattern. Only a lone name takes the value. `binds` tells whether a `let` came before. */
export function bindPattern(node: Syntax, value: Expression, file: Reader, from: number, binds = true): void {
  const isBinding = binds || node.ofType("value_binding_pattern") !== undefined;
  const inner = node.has("as") ? typeIn(node, file) : node.has("(") ? null : value;
  for (const child of node.children) {
    if (child.type === "pattern") bindPattern(child, inner, file, from, isBinding);
    else if (child.type === "simple_identifier" && isBinding && !node.has("."))
      file.bind(nameOf(child), inner, { from });
  }
}

/** The parts of `if let a: T = b, case let .c(d) = e` all stand directly in the statement. */
function bindConditions({ children }: Syntax, file: Reader): void {
  children.forEach((each, place) => {
    const rest = children.slice(place + 1);
    const isPlain = each.field === "bound_identifier";
    if (each.type === "pattern") {
      const source = rest[rest.findIndex(({ type }) => type === "=") + 1];
      bindPattern(
        each,
        null,
        file,
        source?.end ?? each.end,
        children.some(({ type }) => type === "value_binding_pattern"),
      );
    } else if (isPlain) {
      const annotation = rest[0]?.type === "type_annotation" ? rest.shift() : undefined;
      const source = rest[0]?.type === "=" ? rest[1] : undefined;
      if (source) file.bind(nameOf(each), typeIn(annotation, file) ?? file.value(source), { from: source.end });
    }
  });
}

function readConditional(node: Syntax, file: Reader): void {
  const split = node.children.findIndex(({ type }) => type === "else");
  const otherwise = split < 0 ? [] : node.children.slice(split);
  file.inBlock(() => {
    bindConditions(node, file);
    for (const each of node.children) if (!otherwise.includes(each)) file.walk(each);
  });
  for (const each of otherwise) file.walk(each);
}

function readClosure(node: Syntax, file: Reader): void {
  const declared = node.child("type")?.ofType("lambda_function_type_parameters")?.children ?? [];
  const captures = node.child("captures")?.children.filter((each) => each.child("value")) ?? [];
  const captured = captures.map((each) => file.value(each.child("value")));
  file.inFunction(undefined, () => {
    for (const [place, each] of captures.entries()) file.bind(nameOf(each.child("name")), captured[place] ?? null);
    for (const place of [0, 1]) file.bind(`$${place}`, parameter(node.expected, place));
    declared.forEach((each, place) => {
      file.bind(nameOf(each.child("name")), typeIn(each, file) ?? parameter(node.expected, place));
    });
    file.walkChildren(node);
  });
}

function readCall(node: Syntax, file: Reader): void {
  const { name, callee = null, args = [], labels = "" } = partsOfCall(node, file) ?? {};
  const last = args.at(-1);
  // Arguments may be left out, so only the last one has a known place.
  if (last?.type === "lambda_literal") last.expected = parameter(callee, -1);
  if (name?.text === "init") {
    const owner = operandOf(operandOf(node.first)?.first);
    if (owner?.type === "super_expression") file.call(name, classOf(file.value(owner)));
    else if (/^[A-Z]/.test(owner?.text ?? "")) file.call(name, file.value(owner));
  } else if (name && name.text !== "Self")
    file.callOverload(
      name,
      callee,
      args.map((each) => file.value(each)),
      labels,
    );
  file.walkChildren(node);
}

export const bodyRules: Rules = {
  statements: readBlock,
  ...ruleFor("if_statement while_statement", readConditional),
  guard_statement: (node, file) => {
    if (file.scope.isLocal) bindConditions(node, file);
    file.walkChildren(node);
  },
  for_statement: (node, file) => {
    const [pattern, source] = [node.child("item"), node.child("collection")];
    file.inBlock(() => {
      if (pattern) bindPattern(pattern, element(file.value(source)), file, source?.end ?? 0);
      file.walkChildren(node);
    });
  },
  ...ruleFor("switch_entry catch_block", (node, file) => {
    file.inBlock(() => {
      if (node.type === "catch_block") file.bind("error", null);
      for (const each of node.children)
        if (each.type.endsWith("pattern")) bindPattern(each, null, file, each.end, false);
      file.walkChildren(node);
    });
  }),
  lambda_literal: readClosure,
  ...ruleFor("call_expression constructor_expression", readCall),
};
