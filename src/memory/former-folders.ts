// The private memories of a config are kept under a name that comes from its folder, which can be renamed.
import { renameSync, rmdirSync, rmSync, symlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { entriesOf, statOf } from "../workspace/files";
import { type GitQuestion, runGit } from "../workspace/git";
import { baseNameOf, parentOf, pathInside, realPath } from "../workspace/paths";
import { privateFolderName, type Site } from "../workspace/site";
import { AbsentPaths } from "./absent-paths";

const MAX_DELETING_COMMITS = 500;

/** Absolute. They hold private memories, and belong to no config that this checkout has. */
export function strandedFolders(site: Site): string[] {
  const { checkout, privateMemories } = site;
  if (!checkout || !privateMemories) return [];
  const parent = dirname(privateMemories);
  const others = entriesOf(parent)
    .filter((entry) => entry.isDirectory() && /^memories(?:-\w+)?$/.test(entry.name))
    .map(({ name }) => join(realPath(parent), name))
    .filter((folder) => folder !== realPath(privateMemories) && entriesOf(folder).length > 0);
  if (others.length === 0) return [];
  const absent = new AbsentPaths(checkout, checkout.top);
  const inUse = configsAmong(site, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    .filter((path) => statOf(join(checkout.top, path)) || absent.isLeftOut(path))
    .map((path) => realPath(join(dirname(privateMemories), privateFolderName(path))));
  return others.filter((folder) => !inUse.includes(folder));
}

/**
 * Takes over the private memories of the place that the config was moved from. Its own folder becomes a link to that
 * one, which branches and worktrees from before the move still use.
 */
export function adoptFormerFolder(site: Site): void {
  const { checkout, privateMemories } = site;
  const stranded = strandedFolders(site);
  if (!checkout || !privateMemories || stranded.length === 0) return;
  const formerNames = formerConfigs(site).map(privateFolderName);
  const linked = formerNames.map((name) => realPath(join(dirname(privateMemories), name)));
  const former = stranded.find((folder) => linked.includes(folder));
  if (!former) return;
  const own = entriesOf(privateMemories).map(({ name }) => name);
  const isLink = statOf(privateMemories, "keep")?.isSymbolicLink();
  if ((isLink && statOf(privateMemories)) || own.some((name) => statOf(join(former, name), "keep"))) return;
  for (const name of own) renameSync(join(privateMemories, name), join(former, name));
  if (isLink) rmSync(privateMemories);
  else if (statOf(privateMemories)) rmdirSync(privateMemories);
  try {
    // Windows lets anyone make a junction, which has to be absolute.
    symlinkSync(process.platform === "win32" ? former : basename(former), privateMemories, "junction");
  } catch {
    // Some file systems have no links.
    renameSync(former, privateMemories);
  }
}

function formerConfigs(site: Site): string[] {
  const { checkout, configPath } = site;
  const own = checkout && pathInside(checkout.top, configPath);
  if (!checkout || !own) return [];
  const absent = new AbsentPaths(checkout, checkout.top);
  const deletions = ["--no-renames", "--diff-filter=D", "--name-only", "-z"];
  const removed = [
    ...configsAmong(site, "diff", ...deletions, "--cached"),
    ...configsAmong(site, "log", ...deletions, "--format=", `--max-count=${MAX_DELETING_COMMITS}`),
  ];
  // Configs are often alike, so git's guess for the file counts only where the folder has not moved as a whole.
  const movedTo = (path: string): string | undefined => {
    const folder = parentOf(path) && absent.movedTo(parentOf(path));
    return folder ? `${folder}/${baseNameOf(path)}` : absent.movedTo(path);
  };
  // A move that is not staged yet shows as one config missing, and this one new.
  const missing = configsAmong(site, "ls-files", "-z", "--deleted");
  const added = configsAmong(site, "ls-files", "-z", "--others", "--exclude-standard");
  const isUnstaged = missing.length === 1 && added.length === 1 && added[0] === own;
  return [...new Set(removed)].filter((path) => movedTo(path) === own).concat(isUnstaged ? missing : []);
}

/** The files of this config's name among those that git lists. */
function configsAmong({ boundary, configPath }: Site, ...question: GitQuestion): string[] {
  const paths = runGit(boundary, question)?.split("\0") ?? [];
  return paths.filter((path) => baseNameOf(path) === basename(configPath));
}
