// What assignments define: CommonJS exports, members of prototypes and objects, and fields of `this`.
import type { Reader } from "../../core/reader";
import type { Syntax } from "../../core/syntax";
import { MODULE_VALUE } from "../../core/terms";
import { defineValue, FUNCTION, holdsCode, readMembers } from "./definitions";

const EXPORTS = /^(module\.)?exports$/;
const DOTTED_NAME = /^[\w$]+(\.[\w$]+)*$/;

/** The value of `a = b = value`. */
export const lastAssigned = (node: Syntax): Syntax =>
  node.type === "assignment_expression" && node.last ? lastAssigned(node.last) : node;

function exportAs(name: Syntax, node: Syntax, value: Syntax, file: Reader): void {
  if (/identifier$|^member_expression$/.test(value.type)) file.alias(name.text, file.value(value), "importers");
  else defineValue(node, name, value, "constant", file, { visibleTo: "importers" });
}

function exportWhole(node: Syntax, value: Syntax, file: Reader): void {
  if (value.type === "object") {
    for (const property of value.children) {
      const key = property.child("key") ?? property.child("name") ?? property;
      if (property.type === "spread_element") file.alias("*", file.value(property.first), "importers");
      else exportAs(key, property, property.child("value") ?? property, file);
    }
    return;
  }
  const name = value.child("name");
  if (name) defineValue(node, name, value, "constant", file, { visibleTo: "file" });
  else file.walk(value);
  file.alias(MODULE_VALUE, name ? file.name(name) : file.value(value), "importers");
}

/** `Type.name = …`, `Type.prototype.name = …` or `Type.prototype = { … }`. */
function attach(node: Syntax, owner: Syntax, name: Syntax, value: Syntax, file: Reader): void {
  const isOnPrototype = owner.last?.text === "prototype";
  const type = (isOnPrototype && owner.first) || owner;
  file.inAttached(type.text.replace(/^(module\.)?exports\./, ""), file.value(type), () => {
    if (name.text === "prototype") readMembers(value, file);
    else defineValue(node, name, value, "field", file, isOnPrototype ? {} : { static: true });
  });
}

/** Whether this was `Object.defineProperty(Type.prototype, "name", { get() {} })`. */
export function readDefinedProperty(node: Syntax, file: Reader): boolean {
  if (file.scope !== file.top || node.first?.text !== "Object.defineProperty") return false;
  const [owner, name, descriptor] = node.child("arguments")?.children ?? [];
  const isNamed = owner && name?.type === "string" && DOTTED_NAME.test(owner.text) && !EXPORTS.test(owner.text);
  if (!isNamed || !descriptor) return false;
  attach(node, owner, name, descriptor, file);
  return true;
}

function assignField(node: Syntax, name: Syntax, value: Syntax, file: Reader): void {
  const members = file.scope.closest(({ kind }) => kind === "function")?.parent;
  // TypeScript declares its fields.
  if (members === file.typeScope && members?.owner?.entry.kind === "class" && /\.[cm]?jsx?$/.test(file.path)) {
    file.assign(node, name, "field", { value: file.value(value), scope: members });
  }
}

export function readAssignment(node: Syntax, file: Reader): void {
  const left = node.child("left");
  const value = lastAssigned(node);
  const [owner, name] = left?.type === "member_expression" ? [left.first, left.last] : [];
  const isTopLevel = file.scope === file.top;
  const mayAttach = owner && owner.type !== "this" && (isTopLevel || owner.last?.text === "prototype");
  if (isTopLevel && EXPORTS.test(left?.text ?? "")) exportWhole(node, value, file);
  else if (isTopLevel && name && EXPORTS.test(owner?.text ?? "")) exportAs(name, node, value, file);
  else if (name && mayAttach && DOTTED_NAME.test(owner.text) && holdsCode(value))
    attach(node, owner, name, value, file);
  else {
    if (name && owner?.type === "this") assignField(node, name, value, file);
    if (FUNCTION.test(value.type)) value.expected = file.value(left);
    file.walkChildren(node);
  }
}
