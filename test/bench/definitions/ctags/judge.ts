// Universal Ctags, read through its JSON output.
import { $ } from "bun";
import { condaPackage } from "../../registries";
import type { Definition, Judge } from "../compare";

type Tag = { name: string; path: string; line: number; language: string; kind: string } & Partial<
  Record<"scope" | "scopeKind" | "properties", string>
>;

const functionKinds = ["function", "func", "method", "methodSpec", "singletonMethod", "prototype", "accessor"];
const typeKinds = ["class", "struct", "union", "enum", "interface", "trait", "annotation", "typedef", "type", "talias"];
/** Kinds that mean something in one language only. */
const ownKinds: Record<string, Definition["kind"]> = {
  "Python member": "function",
  "Ruby alias": "function",
  "Ruby module": "type",
  "Rust implementation": "type",
};

function kindOf(language: string, kind = ""): Definition["kind"] | undefined {
  if (functionKinds.includes(kind)) return "function";
  return typeKinds.includes(kind) ? "type" : ownKinds[`${language} ${kind}`];
}

const isOptional = ({ kind, properties }: Tag) =>
  ["accessor", "alias", "implementation"].includes(kind) || (kind === "prototype" && !properties?.includes("pure"));

export const judge: Judge = async (root, files, options) => {
  const program = `${await condaPackage("universal-ctags=6.2.20260329.0")}/bin/ctags`;
  const flags = ["--options=NONE", "--output-format=json", "--sort=no", "--fields=+nl", "--extras=-{anonymous}"];
  const prototypes = ["--kinds-C=+p", "--kinds-C++=+p", "--fields-C++=+{properties}"];
  const output = await $`${program} ${flags} ${prototypes} ${options} -f - ${files}`.cwd(root).text();

  const definitions: Definition[] = [];
  const localScopes = new Set<string>();
  for (const tag of output
    .trim()
    .split("\n")
    .map((line): Tag => JSON.parse(line))) {
    const { path, line, name, language } = tag;
    const scope = tag.scope?.replaceAll("::", ".") ?? "";
    const kind = kindOf(language, tag.kind);
    const isLocal = kindOf(language, tag.scopeKind) === "function" || localScopes.has(`${path} ${scope}`);
    if (isLocal) localScopes.add(`${path} ${scope}.${name}`);
    if (kind && !/^(__anon|AnonymousFunction|AnonymousClass)/.test(name)) {
      // Rust has no overloads: a type's namesake methods belong to different traits.
      definitions.push({
        path,
        line,
        name,
        kind,
        scope: language === "Rust" ? `${line}` : scope,
        optional: isLocal || isOptional(tag),
      });
    }
  }
  return definitions;
};
