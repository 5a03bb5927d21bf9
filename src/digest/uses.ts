// What an event does with files, and so whose repository it is about.
import { isAbsolute, resolve } from "node:path";
import { mightMove } from "../search/prefilter";
import type { FileRead, FileUses } from "../search/search";
import { checkoutAround } from "../workspace/checkout";
import { statOf } from "../workspace/files";
import { pathInside } from "../workspace/paths";
import { findSiteFor, homeDirectory, type Site } from "../workspace/site";
import type { HookEvent } from "./event";

const MAX_PLACES = 32;

/** An edit by a host's tool is no `write`, since it says much more. */
export async function fileUsesOf(event: HookEvent): Promise<FileUses> {
  if (event.kind === "shell") {
    const read =
      event.shell === "powershell"
        ? (await import("../search/powershell/command")).readPowerShell
        : (await import("../search/command")).readCommand;
    const top = event.command.includes("--show-toplevel") ? checkoutAround(event.cwd)?.top : undefined;
    return read(event.command, event.cwd, homeDirectory(), top);
  }
  const searches = event.kind === "search" ? [event.search] : [];
  return { searches, reads: event.kind === "read" ? [event.read] : [], writes: [] };
}

/** False means that an event which starts in this site's folder is the site's own. */
export function mightLeave(event: HookEvent, site: Site): boolean {
  return changesDirectory(event) || hasWorktrees(site);
}

/**
 * The site around the directory that the command changes into, or else around `cwd`. The files that the event names can
 * lead on from there: into another worktree of the same repository, or, where there is no site, into a subfolder's.
 */
export async function findSite(event: HookEvent, configPath?: string): Promise<Site | undefined> {
  if (!isAbsolute(event.cwd)) return undefined;
  if (configPath !== undefined) return findSiteFor(event.cwd, configPath);
  let places = changesDirectory(event) ? await placesOf(event) : undefined;
  const entered = places?.flatMap(({ directory }) => directory ?? []) ?? [];
  const around = firstSiteAt([...entered, event.cwd]);
  if (around && !hasWorktrees(around)) return around;
  places ??= await placesOf(event);
  const paths = places.map(({ path, directory = event.cwd }) => resolve(directory, path));
  if (!around) return firstSiteAt(paths.filter((path) => pathInside(event.cwd, path)));
  const named = firstSiteAt(paths);
  const isSameRepository = named?.checkout?.commonDirectory === around.checkout?.commonDirectory;
  return named && isSameRepository && named.boundary !== around.boundary ? named : around;
}

function changesDirectory(event: HookEvent): boolean {
  return event.kind === "shell" && mightMove(event.command);
}

function hasWorktrees({ checkout }: Site): boolean {
  return checkout !== undefined && statOf(`${checkout.commonDirectory}/worktrees`) !== undefined;
}

function firstSiteAt(paths: string[]): Site | undefined {
  return [...new Set(paths)]
    .values()
    .map((path) => findSiteFor(path))
    .find(Boolean);
}

/** The first files and folders that an event names. */
async function placesOf(event: HookEvent): Promise<FileRead[]> {
  if (event.kind === "edit") {
    const files = "path" in event.edit ? [event.edit] : (await import("./edit/patch")).parsePatch(event.edit.patch);
    return files.slice(0, MAX_PLACES).map(({ path }) => ({ path, directory: event.cwd }));
  }
  const { searches, reads, writes } = await fileUsesOf(event);
  const searched = searches.flatMap(({ paths, directory }) =>
    (paths.length > 0 ? paths : ["."]).map((path) => ({ path, directory })),
  );
  return [...searched, ...reads, ...writes].slice(0, MAX_PLACES);
}
