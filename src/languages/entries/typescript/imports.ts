// ES modules and CommonJS.
import type { Rules } from "../../core/language";
import type { Reader } from "../../core/reader";
import type { Syntax } from "../../core/syntax";
import { imported, MODULE_VALUE, member } from "../../core/terms";
import { unquoted } from "./meanings";
import { defineValue, readAssignment } from "./rules";

const nameOf = (node: Syntax | undefined): string => (node?.type === "string" ? unquoted(node) : (node?.text ?? ""));

function readImport(node: Syntax, file: Reader): void {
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

function readExport(node: Syntax, file: Reader): void {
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
    file.walk(node.child("declaration") ?? node.last);
    const exported = node.child("declaration") ?? node.last;
    const name = exported?.child("name");
    const value = name ? file.name(name) : file.value(exported);
    if (node.has("default")) file.alias("default", value, "importers");
    else if (node.has("=")) file.alias(MODULE_VALUE, value, "importers");
  }
}

function exportAs(name: Syntax, node: Syntax, value: Syntax | undefined, file: Reader): void {
  const isAlias = value && /identifier$|^member_expression$/.test(value.type);
  if (isAlias) file.alias(name.text, file.value(value), "importers");
  else defineValue(node, name, value, "constant", file, { visibleTo: "importers" });
}

/** Whether this was an assignment to `module.exports` or one of its properties. */
function readCommonJsExport(node: Syntax, file: Reader): boolean {
  const left = node.child("left");
  const right = node.child("right");
  if (file.scope !== file.top || left?.type !== "member_expression" || !left.last || !right) return false;
  if (left.text === "module.exports") {
    if (right.type === "object") {
      for (const property of right.children) {
        const key = property.child("key") ?? property.child("name") ?? property;
        if (property.type === "spread_element") file.alias("*", file.value(property.first), "importers");
        else exportAs(key, property, property.child("value") ?? property, file);
      }
      return true;
    }
    const name = right.child("name");
    if (name) defineValue(node, name, right, "constant", file, { visibleTo: "file" });
    else file.walk(right);
    file.alias(MODULE_VALUE, name ? file.name(name) : file.value(right), "importers");
    return true;
  }
  const owner = left.first?.text;
  if (owner !== "exports" && owner !== "module.exports") return false;
  exportAs(left.last, node, right, file);
  return true;
}

export const importRules: Rules = {
  import_statement: readImport,
  export_statement: readExport,
  import_alias: (node, file) => file.alias(nameOf(node.first), file.value(node.last)),
  assignment_expression: (node, file) => {
    if (!readCommonJsExport(node, file)) readAssignment(node, file);
  },
};
