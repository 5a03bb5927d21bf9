// What an event does with files, and so whose repository it is about.
import { dirname, isAbsolute, resolve } from "node:path";
import { mightMove } from "../search/prefilter";
import type { FileUses } from "../search/search";
import { isLinkedWorktree } from "../workspace/checkout";
import { pathInside } from "../workspace/paths";
import { findSiteFor, homeDirectory, type Site } from "../workspace/site";
import type { HookEvent } from "./event";

/** An edit by a host's tool is no `write`, since it says much more. */
export async function fileUsesOf(event: HookEvent): Promise<FileUses> {
  if (event.kind === "shell") {
    const read =
      event.shell === "powershell"
        ? (await import("../search/powershell/command")).readPowerShell
        : (await import("../search/command")).readCommand;
    return read(event.command, event.cwd, homeDirectory());
  }
  const searches = event.kind === "search" ? [event.search] : [];
  return { searches, reads: event.kind === "read" ? [event.read] : [], writes: [] };
}

export function mightLeave(event: HookEvent): boolean {
  return event.kind === "shell" ? mightMove(event.command) : folderBelow(event).length > 0;
}

/** The site around the directory that the command changes into, or else around `cwd`, or else around a tool's file. */
export async function findSite(event: HookEvent, configPath?: string): Promise<Site | undefined> {
  if (!isAbsolute(event.cwd)) return undefined;
  if (configPath !== undefined) return findSiteFor(event.cwd, configPath);
  const [below] = folderBelow(event).map((folder) => findSiteFor(folder));
  // A worktree may lie inside the main checkout, whose index leaves it out.
  if (below?.checkout && isLinkedWorktree(below.checkout) && pathInside(event.cwd, below.boundary)) return below;
  const uses = event.kind === "shell" && mightLeave(event) ? await fileUsesOf(event) : undefined;
  const entered = uses
    ? [...uses.searches, ...uses.reads, ...uses.writes].flatMap(({ directory }) => directory ?? [])
    : [];
  for (const directory of new Set([...entered, event.cwd])) {
    const site = findSiteFor(directory);
    if (site) return site;
  }
  return below;
}

/** An agent at the top of a repository also works on the packages that have a config of their own. */
function folderBelow(event: HookEvent): string[] {
  const target = event.kind === "read" ? event.read : event.kind === "edit" ? event.edit : undefined;
  const folder = target && "path" in target ? dirname(resolve(event.cwd, target.path)) : undefined;
  return folder && pathInside(event.cwd, folder) ? [folder] : [];
}
