import type { Files, Located, Rules } from "../../core/language";
import { directoriesAbove, joinPath } from "../../core/paths";
import type { Reader } from "../../core/reader";
import type { Syntax } from "../../core/syntax";
import { imported } from "../../core/terms";
import { nameValue } from "./meanings";

const GLOBAL_USINGS = "global using";
const GLOBAL_USINGS_FILES = ["GlobalUsings.cs", "Usings.cs"];

/** A namespace, or the nearest of the files in which projects keep their `global using` lines. */
export function locate(specifier: string, from: string, files: Files): Located {
  if (specifier !== GLOBAL_USINGS) return { package: specifier };
  const known = GLOBAL_USINGS_FILES.flatMap((name) => files.named(name));
  const path = (known.length > 0 ? directoriesAbove(from) : [])
    .flatMap((directory) => GLOBAL_USINGS_FILES.map((name) => joinPath(directory, name)))
    .find((candidate) => known.includes(candidate));
  return path === undefined ? "outside" : { path };
}

const nameOf = (namespace: Syntax | undefined): string => namespace?.child("name")?.text.replace(/\s/g, "") ?? "";

/** `A.B.C` also sees the names of `A.B` and `A`. */
function openParents(name: string, file: Reader): void {
  for (let end = name.lastIndexOf("."); end > 0; end = name.lastIndexOf(".", end - 1)) {
    file.alias("*", imported(name.slice(0, end)), "file");
  }
}

/** A namespace that holds all of a file is its package, which keeps it out of qualified names. */
function soleNamespace(root: Syntax | undefined): Syntax | undefined {
  const [only, ...others] = root?.children.filter(({ type }) => type.endsWith("_declaration")) ?? [];
  const isSole =
    only?.type === "file_scoped_namespace_declaration" ||
    (only?.type === "namespace_declaration" && others.length === 0);
  return isSole ? only : undefined;
}

export function begin(file: Reader, root: Syntax): void {
  file.package = nameOf(soleNamespace(root));
  openParents(file.package, file);
  file.alias("*", imported(GLOBAL_USINGS), "file");
}

export const namespaceRules: Rules = {
  using_directive: (node, file) => {
    const [alias, target] = [node.child("name"), node.last];
    const visibleTo = node.has("global") ? undefined : "file";
    if (alias || node.has("static")) file.alias(alias?.text ?? "*", nameValue(target, file), visibleTo);
    else file.alias("*", imported(target?.text.replace(/\s|global::/g, "") ?? ""), visibleTo);
  },
  namespace_declaration: (node, file) => {
    const [name, body] = [node.child("name"), node.child("body")];
    if (!name || (!node.parent?.parent && node === soleNamespace(node.parent))) file.walk(body);
    else
      file.inMembers(file.define(node, name, "module", { body, named: nameOf(node) }), () => {
        openParents(nameOf(node), file);
        file.walk(body);
      });
  },
};
