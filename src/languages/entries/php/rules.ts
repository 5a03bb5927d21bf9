import { type Rules, readReturn, ruleFor } from "../../core/language";
import type { Reader } from "../../core/reader";
import type { DraftEntry, Expression } from "../../core/scope";
import type { Syntax } from "../../core/syntax";
import { classOf, either, element, holder, instance, member } from "../../core/terms";
import type { SymbolKind } from "../../facts";
import { absolute, documented, functionNamed, METHOD_CALLS, memberOf } from "./meanings";

const KINDS: Record<string, SymbolKind> = {
  class_declaration: "class",
  interface_declaration: "interface",
  trait_declaration: "trait",
  enum_declaration: "enum",
};

const untyped = new WeakSet<DraftEntry>();

const lastName = (node: Syntax | undefined): Syntax | undefined => (node?.type === "name" ? node : node?.last);

/** One namespace is the file's package. Several are modules, each up to the next or to the end of its braces. */
function readProgram(node: Syntax, file: Reader): void {
  const { children } = node;
  const starts = children.flatMap(({ type }, place) => (type === "namespace_definition" ? place : []));
  const dotted = (name: Syntax | undefined): string => name?.text.replaceAll("\\", ".") ?? "";
  if (starts.length < 2) {
    file.package = dotted(node.ofType("namespace_definition")?.child("name"));
    file.walkChildren(node);
    return;
  }
  starts.forEach((start, at) => {
    const statements = children.slice(start, starts[at + 1]);
    const name = statements[0]?.child("name");
    const read = (): void => statements.forEach((each) => void file.walk(each));
    const whole = node.spanning(statements[0]?.start ?? 0, statements.at(-1)?.end ?? 0);
    if (!name) read();
    else
      file.inMembers(
        file.define(whole, name, "module", { named: dotted(name), body: node.spanning(name.end, whole.end) }),
        read,
      );
  });
}

function readType(node: Syntax, file: Reader): void {
  const [name, body] = [node.child("name"), node.child("body")];
  if (!name) return;
  const traits = body?.children.filter(({ type }) => type === "use_declaration") ?? [];
  const clauses = [...traits, node.ofType("base_clause"), node.ofType("class_interface_clause")];
  const bases = clauses.flatMap(
    (clause) => clause?.children.flatMap((each) => (each.type === "use_list" ? [] : [file.type(each)])) ?? [],
  );
  const draft = file.define(node, name, KINDS[node.type] ?? "class", { body, bases });
  file.inMembers(draft, () => file.walkChildren(node));
}

/** One without a type holds whatever the class's methods assign to it. */
function defineProperty(node: Syntax, variable: Syntax | undefined, value: Expression, file: Reader): void {
  const scope = file.scope.closest(({ kind }) => kind !== "function");
  if (!variable?.first || scope?.kind !== "members") return;
  const draft = file.define(node, variable.first, "field", { value, scope });
  if (value === null) untyped.add(draft);
}

function readFunction(node: Syntax, file: Reader): void {
  const [name, body] = [node.child("name"), node.child("body")];
  const draft = name && file.define(node, name, node.type === "method_declaration" ? "method" : "function", { body });
  file.inFunction(draft, () => {
    for (const each of node.child("parameters")?.children ?? []) {
      const variable = each.child("name");
      const type = file.type(each.child("type")) ?? documented(node, "param", file, variable?.text);
      file.bind(variable?.text ?? "", each.type === "variadic_parameter" ? holder(type) : type);
      if (each.type === "property_promotion_parameter") defineProperty(each, variable, type, file);
    }
    file.declareResult(file.type(node.child("return_type")) ?? documented(node, "return", file));
    file.walkChildren(node);
  });
}

function blockEnd(node: Syntax | undefined): number {
  return !node ? Infinity : node.field === "body" || node.type === "case_statement" ? node.end : blockEnd(node.parent);
}

function assign(target: Syntax | undefined, value: Expression, at: Syntax, file: Reader): void {
  if (target?.type === "variable_name") {
    if (file.scope.isLocal) file.bind(target.text, value, { from: at.end, certainUntil: blockEnd(at) });
    else file.alias(target.text, value, "file");
  } else if (target?.type === "list_literal" || target?.type === "by_ref") {
    for (const each of target.children) assign(each, null, at, file);
  } else if (
    target?.type === "member_access_expression" &&
    target.first?.text === "$this" &&
    file.value(target.first)
  ) {
    const property = file.typeScope?.drafts?.get(target.last?.text ?? "")?.find((draft) => untyped.has(draft));
    if (property) property.entry.value = either([property.entry.value ?? null, value]);
  }
}

export const rules: Rules = {
  program: readProgram,
  namespace_use_clause: (node, file) => {
    const path = node.children.find(({ field }) => !field);
    const prefix =
      node.parent?.type === "namespace_use_group" ? node.parent.parent?.ofType("namespace_name")?.text : "";
    const name = node.child("alias") ?? lastName(path);
    if (name) file.alias(name.text, absolute(`${prefix}\\${path?.text}`), "file");
  },
  ...ruleFor(Object.keys(KINDS).join(" "), readType),
  // Its members are locals, and what its `$this` is stays unknown.
  anonymous_class: (node, file) => {
    file.walk(node.ofType("arguments"));
    file.inBlock(() => {
      file.bind("$this", null);
      file.walk(node.child("body"));
    });
  },
  ...ruleFor("use_instead_of_clause use_as_clause", (node, file) => {
    const name = node.type === "use_as_clause" ? node.last : node.first?.last;
    const method =
      node.first?.type === "name" ? member(instance(file.enclosingType), node.first.text) : file.value(node.first);
    if (name?.type === "name") file.alias(name.text, method);
  }),
  ...ruleFor("function_definition method_declaration anonymous_function arrow_function", readFunction),
  property_declaration: (node, file) => {
    const value = file.type(node.child("type")) ?? documented(node, "var", file);
    for (const each of node.children)
      if (each.type === "property_element") defineProperty(node, each.first, value, file);
  },
  ...ruleFor("const_element enum_case", (node, file) => {
    const name = node.ofType("name");
    const isCase = node.type === "enum_case";
    const value = isCase ? instance(file.enclosingType) : null;
    if (name) file.define((!isCase && node.parent) || node, name, "constant", { value });
    file.walkChildren(node);
  }),
  ...ruleFor("assignment_expression reference_assignment_expression", (node, file) => {
    const value = documented(node, "var", file, node.first?.text) ?? file.value(node.last);
    assign(node.first, value, node, file);
    file.walkChildren(node);
  }),
  foreach_statement: (node, file) => {
    const [list, target] = node.children;
    const [key, item] = target?.type === "pair" ? target.children : [undefined, target];
    assign(key, null, target ?? node, file);
    assign(item, element(file.value(list)), target ?? node, file);
    file.walkChildren(node);
  },
  catch_clause: (node, file) => {
    const name = node.child("name");
    assign(name, file.type(node.child("type")), name ?? node, file);
    file.walk(node.child("body"));
  },
  return_statement: readReturn,
  function_call_expression: (node, file) => {
    const callee = node.first;
    if (callee?.type.endsWith("name") && callee.type !== "variable_name")
      file.call(lastName(callee), functionNamed(callee, file));
    file.walkChildren(node);
  },
  ...ruleFor(METHOD_CALLS, (node, file) => {
    if (node.child("name")?.type === "name") file.call(node.child("name"), memberOf(node, file));
    file.walkChildren(node);
  }),
  ...ruleFor("object_creation_expression attribute", (node, file) => {
    const type = file.type(node.first);
    if (type) file.call(lastName(node.first), classOf(type));
    file.walkChildren(node);
  }),
};
