// The files under a root that git does not ignore. Submodules count as folders; other nested checkouts are left out.
import { join } from "node:path";
import { checkoutAt, isSeparateCheckout } from "../workspace/checkout";
import { entriesOf, statOf } from "../workspace/files";
import { runGit } from "../workspace/git";
import { comparablePath, lineage, parentOf } from "../workspace/paths";
import type { Workspace } from "../workspace/workspace";

/** Files and directories, none inside another, to which a pass is confined. */
export type Scopes = readonly string[];
export const WHOLE_TREE: Scopes = [""];

export interface FileListing {
  scopes: Scopes;
  /** Sorted. A tracked file is listed even when it is missing from the disk. */
  files: string[];
  /** Where such a file is or could appear, parents first. Those that `isWanted` refuses are not entered. */
  directories(isWanted: (directory: string) => boolean): string[];
}

/** Only git knows which files are tracked in spite of an ignore rule, and where the user's own rules are. */
export async function listFiles({ root, checkout }: Workspace, scopes: Scopes): Promise<FileListing> {
  const files = checkout && listedByGit(root, scopes)?.sort();
  if (!files) return (await import("./walk")).walk(root, scopes);
  return { scopes, files, directories: (isWanted) => keptDirectories(root, scopes, files, isWanted) };
}

/** The checkouts that are left out though git does not ignore them. */
export function nestedCheckouts({ root, checkout }: Workspace): string[] {
  const untracked = checkout && runGit(root, ["ls-files", "-z", "--others", "--exclude-standard"]);
  const folders = untracked?.split("\0").flatMap((path) => (path.endsWith("/") ? path.slice(0, -1) : []));
  return folders?.filter((folder) => isSeparateCheckout(join(root, folder))) ?? [];
}

const LIST = "-z --stage --others --exclude-standard --exclude=node_modules/ -t --";

function listedByGit(root: string, scopes: Scopes): string[] | undefined {
  const paths = new Set<string>();
  for (const [prefix, inner] of byRepository(root, scopes)) {
    const listing = runGit(join(root, prefix), [
      "ls-files",
      ...LIST.split(" "),
      ...inner.filter((scope) => scope !== ""),
    ]);
    if (listing === undefined) return undefined;
    for (const entry of listing.split("\0").slice(0, -1)) {
      const isUntracked = entry.startsWith("?");
      const path = prefix + comparablePath(entry.slice(isUntracked ? 2 : entry.indexOf("\t") + 1));
      const isCheckout = isUntracked ? path.endsWith("/") : entry.startsWith("160000", 2);
      if (isCheckout) for (const file of submoduleFiles(root, path.replace(/\/$/, ""))) paths.add(file);
      else paths.add(path);
    }
  }
  return [...paths];
}

function submoduleFiles(root: string, path: string): string[] {
  const files = isSubmodule(join(root, path)) ? listedByGit(join(root, path), WHOLE_TREE) : undefined;
  return files?.map((file) => `${path}/${file}`) ?? [];
}

function isSubmodule(directory: string): boolean {
  return checkoutAt(directory) !== undefined && !isSeparateCheckout(directory);
}

/** Git answers for one repository at a time. The keys are "" or a submodule's "path/", and paths are relative to them. */
function byRepository(root: string, paths: readonly string[]): Map<string, string[]> {
  const verdicts = new Map<string, boolean>();
  const groups = new Map<string, string[]>();
  for (const path of paths) {
    const owner = lineage(parentOf(path)).find((directory) =>
      verdicts.getOrInsertComputed(directory, () => isSubmodule(join(root, directory))),
    );
    const prefix = owner === undefined ? "" : `${owner}/`;
    groups.getOrInsertComputed(prefix, () => []).push(path.slice(prefix.length));
  }
  return groups;
}

/** Git lists no directories, so those without a listed file are found on disk and put to it a level at a time. */
function keptDirectories(root: string, scopes: Scopes, files: string[], isWanted: (path: string) => boolean): string[] {
  const inUse = new Set(["", ...[...new Set(files.map(parentOf))].flatMap(lineage)]);
  const kept: string[] = [];
  let found = scopes.filter((scope) => statOf(join(root, scope), "keep")?.isDirectory());
  while (found.length > 0) {
    const wanted = found.filter(isWanted);
    const unused = wanted.filter((directory) => !inUse.has(directory));
    const refused = new Set([
      ...ignoredAmong(root, unused),
      ...unused.filter((path) => isSeparateCheckout(join(root, path))),
    ]);
    found = [];
    for (const directory of wanted.filter((path) => !refused.has(path))) {
      kept.push(directory);
      for (const entry of entriesOf(join(root, directory))) {
        if (entry.isDirectory())
          found.push(comparablePath(directory === "" ? entry.name : `${directory}/${entry.name}`));
      }
    }
  }
  return kept;
}

function ignoredAmong(root: string, paths: string[]): string[] {
  return [...byRepository(root, paths)].flatMap(([prefix, inner]) => {
    // The dot keeps a name that starts with a colon from being read as a pattern.
    const input = inner.map((path) => `./${path}\0`).join("");
    const ignored = runGit(join(root, prefix), ["check-ignore", "--no-index", "-z", "--stdin"], input) ?? "";
    return ignored
      .split("\0")
      .slice(0, -1)
      .map((path) => prefix + path.slice(2));
  });
}
