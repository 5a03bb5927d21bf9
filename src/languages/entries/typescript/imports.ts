// ES modules.
import type { Reader } from "../../core/reader";
import type { Syntax } from "../../core/syntax";
import { imported, MODULE_VALUE, member } from "../../core/terms";
import { defineValue, holdsCode } from "./definitions";
import { unquoted } from "./meanings";
import { stateOf } from "./stores";

const nameOf = (node: Syntax | undefined): string => (node?.type === "string" ? unquoted(node) : (node?.text ?? ""));

export function readImport(node: Syntax, file: Reader): void {
  const required = node.ofType("import_require_clause");
  const module = imported(unquoted((required ?? node).child("source")));
  if (required) file.alias(nameOf(required.first), module, "file");
  for (const clause of node.ofType("import_clause")?.children ?? []) {
    // A CommonJS module has no default export but itself.
    if (clause.type === "identifier") file.alias(clause.text, ["in", module, "default", module], "file");
    else if (clause.type === "namespace_import") file.alias(nameOf(clause.first), module, "file");
    else for (const name of clause.children) file.alias(nameOf(name.last), member(module, nameOf(name.first)), "file");
  }
}

/** They give a component that renders the one which they are given. */
const COMPONENT_WRAPPER = /^(?:(?:React\.)?(?:memo|forwardRef)|observer)$/;

/** Whether this was `export default memo(Card)`, or the same around a named function. */
function exportWrapped(node: Syntax, call: Syntax, file: Reader): boolean {
  const isWrapper = call.type === "call_expression" && COMPONENT_WRAPPER.test(call.first?.text ?? "");
  const inner = isWrapper ? call.child("arguments")?.first : undefined;
  const name = inner?.type === "identifier" ? inner : inner?.child("name");
  if (!name) return false;
  if (name === inner) {
    file.walk(call);
    file.use(name, file.name(name));
  } else {
    defineValue(node, name, inner, "constant", file, { visibleTo: "file" });
    for (const other of call.child("arguments")?.children.slice(1) ?? []) file.walk(other);
  }
  file.alias("default", file.name(name), "importers");
  return true;
}

export function readExport(node: Syntax, file: Reader): void {
  const source = node.child("source");
  const module = source ? imported(unquoted(source)) : null;
  const namespace = node.ofType("namespace_export");
  const clause = node.ofType("export_clause");
  if (namespace) file.alias(nameOf(namespace.first), module, "importers");
  else if (clause) {
    for (const { first, last } of clause.children) {
      if (first) file.alias(nameOf(last), module ? member(module, nameOf(first)) : file.name(first), "importers");
    }
  } else if (module) file.alias("*", module, "importers");
  else {
    const exported = node.child("declaration") ?? node.last;
    const name = exported?.child("name");
    if (!name && node.has("default") && (holdsCode(exported) || stateOf(exported, file))) {
      const at = node.start + node.text.indexOf("default");
      const keyword = node.spanning(at, at + "default".length);
      defineValue(node, keyword, exported, "constant", file, { visibleTo: "importers" });
      return;
    }
    if (exported && exportWrapped(node, exported, file)) return;
    file.walk(exported);
    const value = name ? file.name(name) : file.value(exported);
    if (node.has("default")) file.alias("default", value, "importers");
    else if (node.has("=")) file.alias(MODULE_VALUE, value, "importers");
  }
}
