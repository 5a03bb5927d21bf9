// Lists a folder outside git, or on a machine without it, by reading the ignore files itself.
import { join } from "node:path";
import ignore, { type Ignore } from "ignore";
import { readInside } from "../workspace/boundary";
import { isSeparateCheckout } from "../workspace/checkout";
import { entriesOf, statOf, textOf } from "../workspace/files";
import { comparablePath, isGarbled, isWithin, lineage } from "../workspace/paths";
import { decodeText } from "../workspace/text";
import { MAX_TEXT_BYTES } from "./limits";
import type { FileListing, Scopes } from "./list-files";

export function walk(root: string, scopes: Scopes): FileListing {
  const files: string[] = [];
  const directories: string[] = scopes.filter((scope) => scope === "");
  const onTheWay = new Set(scopes.flatMap(lineage));
  const visit = (prefix: string, outer: { prefix: string; rules: Ignore }[]): void => {
    const own = readInside(root, `${prefix}.gitignore`, MAX_TEXT_BYTES);
    const ruleFiles = [textOf(join(root, prefix, ".git/info/exclude")) ?? [], own ? decodeText(own.bytes) : []].flat();
    const rules = ignore({ ignoreCase: false, allowRelativePaths: true }).add(ruleFiles.join("\n"));
    const layers = ruleFiles.length > 0 ? [{ prefix, rules }, ...outer] : outer;
    for (const entry of entriesOf(join(root, prefix))) {
      const path = prefix + comparablePath(entry.name);
      const isInScope = scopes.some((scope) => isWithin(path, scope));
      if (entry.name === ".git" || !(isInScope || onTheWay.has(path))) continue;
      const spelt = entry.isDirectory() ? `${path}/` : path;
      const verdicts = layers.map((layer) => layer.rules.test(spelt.slice(layer.prefix.length)));
      if (verdicts.find(({ ignored, unignored }) => ignored || unignored)?.ignored) continue;
      // A folder that cannot be entered for its name is listed in place of its files.
      if (!entry.isDirectory() || (isGarbled(path) && !statOf(join(root, path)))) {
        if (isInScope) files.push(path);
      } else if (entry.name !== "node_modules" && !isSeparateCheckout(join(root, path))) {
        if (isInScope) directories.push(path);
        visit(spelt, layers);
      }
    }
  };
  visit("", []);
  return { scopes, files: files.sort(), directories: (isWanted) => directories.filter(isWanted) };
}
