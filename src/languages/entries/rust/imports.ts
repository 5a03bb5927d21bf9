// `use`, `extern crate` and `mod name;`.
import type { Reader } from "../../core/reader";
import { type DraftEntry, type Expression, Scope, Use } from "../../core/scope";
import type { Syntax } from "../../core/syntax";
import { imported, member } from "../../core/terms";
import { lastName, pathValue } from "./types";

/** One inside a function gets an entry too, since it may name a type and may bring a trait into scope. */
function alias(name: string, value: Expression, file: Reader): void {
  if (!file.scope.isLocal || name === "*") file.alias(name, value);
  else {
    file.within(new Scope("members", file.scope, file.scope.owner), () => file.alias(name, value));
    const draft = file.drafts.at(-1) as DraftEntry;
    draft.entry.visibleTo = "local";
    file.bind(name, draft);
  }
}

export function readUse(node: Syntax | undefined, prefix: Expression, file: Reader): void {
  const pathOf = (path: Syntax | undefined): Expression => {
    if (!path || (prefix && path.type === "self")) return prefix;
    if (!prefix) return pathValue(path, file);
    return member(path.type === "scoped_identifier" ? pathOf(path.first) : prefix, (path.last ?? path).text);
  };
  if (node?.type === "use_list") for (const each of node.children) readUse(each, prefix, file);
  else if (node?.type === "scoped_use_list") readUse(node.child("list"), pathOf(node.child("path")), file);
  else if (node?.type === "use_wildcard") alias("*", pathOf(node.first), file);
  else if (node?.type === "use_as_clause") alias(node.last?.text ?? "", pathOf(node.first), file);
  else if (node) {
    const named = node.type === "self" ? node.parent?.parent?.child("path") : node;
    const name = lastName(named)?.text ?? "";
    const value = pathOf(node);
    // A lone name is a crate, a macro that stands earlier, or in the first edition an item of the crate's root.
    if (!(value instanceof Use)) alias(name, value, file);
    else if (!file.scope.drafts?.has(name)) alias(name, ["in", imported("::"), name, imported(`::${name}`)], file);
  }
}

export function readExternCrate(node: Syntax, file: Reader): void {
  const name = node.child("name")?.text ?? "";
  alias(node.child("alias")?.text ?? name, imported(name === "self" ? "crate" : `::${name}`), file);
}

export function readModuleDeclaration(node: Syntax, attributes: Syntax[], file: Reader): void {
  const name = node.child("name")?.text ?? "";
  const path = attributes.flatMap(({ text }) => /^#\[path\s*=\s*"(.*)"/.exec(text)?.[1] ?? [])[0];
  let nested = name;
  for (let outer = file.scope.owner; outer; outer = outer.scope.owner) nested = `${outer.entry.name}/${nested}`;
  file.alias(name, imported(path ?? `./${nested}`));
}
