// Where a shell stands, and what a path means there.

import { posix, win32 } from "node:path";
import type { Argument } from "../options";

const MAX_DIRECTORY_CHARS = 1024;

/** Undefined means that the command does not say. */
export interface ShellLocation {
  directory: string | undefined;
  home: string | undefined;
  isWindows: boolean;
  /** For `cd -`. */
  previous?: string;
  /** For `popd`. */
  pushed?: ShellLocation;
}

export function startingAt(directory: string, home: string | undefined): ShellLocation {
  return { directory, home, isWindows: /^(?:[A-Za-z]:|\\\\)/.test(directory) };
}

/** Git Bash's `/c/a/b` as Windows spells it, `C:\a\b`. Any other path stays as it is. */
export function fromGitBash(path: string): string {
  const [root, drive] = /^(?:\/cygdrive)?\/([A-Za-z])(?:\/|$)/.exec(path) ?? [];
  return root && drive ? `${drive.toUpperCase()}:\\${path.slice(root.length).replaceAll("/", "\\")}` : path;
}

/** Fills in a leading `~`. */
export function expandPath(path: Argument, { home, isWindows }: ShellLocation): Argument {
  if (!path.text.startsWith("~")) return isWindows ? { ...path, text: fromGitBash(path.text) } : path;
  const isOwnHome = path.text === "~" || path.text.startsWith("~/");
  return isOwnHome && home !== undefined ? { ...path, text: home + path.text.slice(1) } : { ...path, expanded: true };
}

export function changeDirectory(location: ShellLocation, target: Argument): ShellLocation {
  const { text, expanded } = expandPath(target, location);
  const isKnown = !expanded && !/[*?]/.test(text);
  const directory = text === "-" ? location.previous : isKnown ? resolveFrom(location, text) : undefined;
  return { ...location, directory, previous: location.directory };
}

export function resolveFrom({ directory, isWindows }: ShellLocation, path: string): string | undefined {
  const paths = isWindows ? win32 : posix;
  if (directory !== undefined && directory.length <= MAX_DIRECTORY_CHARS) return paths.resolve(directory, path);
  return paths.isAbsolute(path) ? paths.resolve(path) : undefined;
}
