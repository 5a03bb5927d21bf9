// Deletes what can be made again: cached executables and indexes. Memories stay.
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { checkoutAround } from "../workspace/checkout";
import { statOf } from "../workspace/files";
import { realPath } from "../workspace/paths";
import { findSiteFor, indexDirectoryOf, OWN_FOLDER } from "../workspace/site";
import { executablesFolder } from "./files";

/** Returns what it deleted. */
export function purgeExecutables(versionsInUse: string[]): string[] {
  return deleteAll(pathsIn(executablesFolder(), (version) => !versionsInUse.includes(version)));
}

/** Those of every worktree and every config of the repository, even if the configs are gone. Returns what it deleted. */
export function purgeIndexes(cwd: string, configFile: string | undefined): string[] {
  const site = findSiteFor(cwd, configFile);
  const common = (site ? site.checkout : checkoutAround(realPath(cwd)))?.commonDirectory;
  if (!common) return deleteAll(site && statOf(site.stateDirectory) ? [site.stateDirectory] : []);
  const gitDirectories = [common, ...pathsIn(join(common, "worktrees"), () => true)];
  const isIndex = (name: string): boolean => /^index(-|$)/.test(name);
  const folders = gitDirectories.flatMap((directory) =>
    [OWN_FOLDER, `${OWN_FOLDER}-cache`].flatMap((name) => pathsIn(join(directory, name), isIndex)),
  );
  // Under a very long path the index lies elsewhere.
  const own = site ? [indexDirectoryOf(site)].filter((folder) => statOf(folder)) : [];
  return deleteAll([...new Set([...folders, ...own])]);
}

/** A link to a folder is not followed. */
function pathsIn(folder: string, isWanted: (name: string) => boolean): string[] {
  const names = statOf(folder, "keep")?.isDirectory() ? readdirSync(folder) : [];
  return names.filter(isWanted).map((name) => join(folder, name));
}

function deleteAll(paths: string[]): string[] {
  for (const path of paths) rmSync(path, { recursive: true, force: true });
  return paths;
}
