// Functions, their prototypes, and the templates around them.
import type { Reader } from "../../core/reader";
import type { DraftEntry } from "../../core/scope";
import type { Syntax } from "../../core/syntax";
import { declaredType, nameOf, pathOf, valueOfPath } from "./meanings";

export interface Declarator {
  name: Syntax | undefined;
  /** The declarator that makes the name a function, rather than a pointer to one. */
  call: Syntax | undefined;
}

/** The `()` of `operator const char*()`. */
const innermostCall = (node: Syntax | undefined): Syntax | undefined =>
  !node || node.type === "abstract_function_declarator" ? node : innermostCall(node.last);

export function unwrap(node: Syntax | undefined, call?: Syntax): Declarator {
  if (!node?.type.endsWith("_declarator") || node.type === "structured_binding_declarator") {
    const conversion = pathOf(node).at(-1);
    return { name: node, call: conversion?.type === "operator_cast" ? innermostCall(conversion.last) : call };
  }
  const inner =
    node.type === "function_declarator" ? node : node.type === "parenthesized_declarator" ? call : undefined;
  return unwrap(node.child("declarator") ?? node.last, inner);
}

export const hasSpecifier = (node: Syntax, word: string): boolean =>
  node.children.some(({ type, text }) => type === "storage_class_specifier" && text === word);

/** Whether what a declaration names cannot be linked to from another file. */
export function isInternal(node: Syntax, file: Reader): boolean {
  for (let outer = node.parent; outer; outer = outer.parent) {
    if (outer.type === "namespace_definition" && !outer.child("name")) return true;
  }
  return !file.inType && hasSpecifier(node, "static");
}

export const withTemplate = (node: Syntax): Syntax =>
  node.parent?.type === "template_declaration" ? withTemplate(node.parent) : node;

export function bindTemplateParameters({ parent }: Syntax, file: Reader): void {
  if (parent?.type !== "template_declaration") return;
  bindTemplateParameters(parent, file);
  for (const each of parent.child("parameters")?.children ?? []) {
    const name = each.child("declarator") ? unwrap(each.child("declarator")).name : (each.child("name") ?? each.last);
    file.bindTypeParameter(name?.text ?? "");
  }
}

/** Reads something whose name is qualified, `ns::Cart::total`, inside the scopes that it names. */
export function inOwners(owners: Syntax[], file: Reader, read: () => void, depth = 1): void {
  if (depth > owners.length) read();
  else {
    const path = owners.slice(0, depth);
    const name = path.map(({ text }) => text).join(".");
    file.inAttached(name, valueOfPath(path, file, true), () => inOwners(owners, file, read, depth + 1));
  }
}

function arityOf(list: Syntax | undefined): [number, number] {
  const all = list?.children.filter(({ text }) => text !== "void") ?? [];
  const isVariadic = list?.has("...") || all.some(({ type }) => type.startsWith("variadic"));
  return [all.filter(({ type }) => type === "parameter_declaration").length, isVariadic ? -1 : all.length];
}

export function bindParameters(list: Syntax | undefined, file: Reader): void {
  for (const each of list?.children ?? []) {
    const declarator = each.child("declarator");
    const name = each.type === "identifier" ? each : unwrap(declarator).name;
    if (name) file.bind(name.text, declaredType(file.type(each.child("type")), declarator));
  }
}

/** Without a body, it is only declared. */
export function readFunction(
  node: Syntax,
  declarator: Syntax | undefined,
  body: Syntax | undefined,
  file: Reader,
): void {
  const { name: whole, call } = unwrap(declarator);
  const owners = pathOf(whole);
  const last = owners.pop();
  if (!last || !call) {
    file.inFunction(undefined, () => file.walk(body));
    return;
  }
  const name = last.type === "operator_cast" ? last.spanning(last.start, call.start) : last;
  const parameters = call.child("parameters");
  const read = (): void => {
    // A constructor must not hide its class, which is where calls go.
    const isConstructor = !node.child("type") && last.type.endsWith("identifier");
    if (isConstructor && !body) return;
    const wasStatic = file.scope.drafts?.get(name.text)?.some(({ entry }) => entry.visibleTo === "file");
    const visibleTo = isConstructor ? "local" : wasStatic || isInternal(node, file) ? "file" : undefined;
    const details = { visibleTo, arity: file.language.openNamespaces && arityOf(parameters) } as const;
    const kind = file.inType ? "method" : "function";
    const draft = body
      ? file.define(withTemplate(node), name, kind, { ...details, body, named: nameOf(name) })
      : file.declare(nameOf(name), kind, details);
    file.inFunction(draft, () => {
      bindTemplateParameters(node, file);
      const trailing = call.ofType("trailing_return_type")?.first;
      const returns = file.type(trailing) ?? declaredType(file.type(node.child("type")), declarator);
      file.declareResult(returns);
      if (!body) return;
      bindParameters(parameters, file);
      for (const part of [parameters, node.ofType("field_initializer_list"), body]) file.walk(part);
    });
  };
  inOwners(owners, file, read);
}

/** `TEST(Cart, Total) { … }` is named after its macro, and sees the members of a class that it names first. */
export function readMacroFunction(node: Syntax, file: Reader): void {
  const body = node.child("body");
  const [, macro = "", first = ""] =
    /^(\w*)\s*\(?\s*(\w*)/.exec(node.spanning(node.start, body?.start ?? 0).text) ?? [];
  const name = node.spanning(node.start, node.start + macro.length);
  const draft: DraftEntry = file.define(node, name, "function", { body, visibleTo: "local" });
  // A test is often named after what it tests.
  if (body && macro.includes("TEST")) file.ignore({ start: node.start, end: body.start });
  file.inFunction(draft, () => {
    const read = (): void => file.inFunction(undefined, () => file.walk(body));
    if (file.language.bareMembers && first) file.inAttached(first, file.typeName(name, first), read);
    else read();
  });
}
