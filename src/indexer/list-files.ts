// The files under a root that git does not ignore. Submodules count as folders; other nested checkouts are left out.
import { type Dirent, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Ignore } from "ignore";
import { checkoutAt, isSeparateCheckout } from "../workspace/checkout";
import { textOf } from "../workspace/files";
import { runGit } from "../workspace/git";
import type { Workspace } from "../workspace/workspace";

/** Sorted. A tracked file is listed even when it is missing from the disk. */
export async function listFiles({ root, checkout }: Workspace): Promise<string[]> {
  return ((checkout && askGit(root)) ?? (await walk(root))).sort();
}

/** Only git knows which files are tracked in spite of an ignore rule, and where the user's own rules are. */
function askGit(directory: string): string[] | undefined {
  const listing = runGit(directory, ["ls-files", "-z", "--stage", "--others", "--exclude-standard", "-t"]);
  if (listing === undefined) return undefined;
  const paths = new Set<string>();
  for (const entry of listing.split("\0")) {
    const path = entry.slice(entry.startsWith("?") ? 2 : entry.indexOf("\t") + 1);
    const isSubmodule = entry.startsWith("160000", 2) && !entry.startsWith("?");
    if (isSubmodule) for (const inner of submoduleFiles(join(directory, path))) paths.add(`${path}/${inner}`);
    else if (path !== "" && !path.endsWith("/")) paths.add(path);
  }
  return [...paths];
}

function submoduleFiles(directory: string): string[] {
  return (checkoutAt(directory) && !isSeparateCheckout(directory) && askGit(directory)) || [];
}

/** For a folder outside git, or a machine without it. */
async function walk(root: string): Promise<string[]> {
  const { default: ignore } = await import("ignore");
  const paths: string[] = [];
  const visit = (prefix: string, outer: { prefix: string; rules: Ignore }[]): void => {
    const ruleFiles = [".git/info/exclude", ".gitignore"].flatMap((name) => textOf(join(root, prefix, name)) ?? []);
    const rules = ignore({ ignoreCase: false, allowRelativePaths: true }).add(ruleFiles.join("\n"));
    const layers = ruleFiles.length > 0 ? [{ prefix, rules }, ...outer] : outer;
    for (const entry of entriesOf(join(root, prefix))) {
      const path = prefix + entry.name + (entry.isDirectory() ? "/" : "");
      const verdicts = layers.map((layer) => layer.rules.test(path.slice(layer.prefix.length)));
      if (verdicts.find(({ ignored, unignored }) => ignored || unignored)?.ignored || entry.name === ".git") continue;
      if (!entry.isDirectory()) paths.push(path);
      else if (entry.name !== "node_modules" && !isSeparateCheckout(join(root, path))) visit(path, layers);
    }
  };
  visit("", []);
  return paths;
}

function entriesOf(directory: string): Dirent[] {
  try {
    return readdirSync(directory, { withFileTypes: true });
  } catch {
    // Unreadable, or removed since its parent was listed.
    return [];
  }
}
