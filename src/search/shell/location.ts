// Where a shell stands, and what a path means there.

import { posix, win32 } from "node:path";
import type { Argument } from "../options";

const MAX_DIRECTORY_CHARS = 1024;

/** Undefined means that the command does not say. */
export interface ShellLocation {
  directory: string | undefined;
  home: string | undefined;
  /** Of the checkout that the command starts in. */
  top?: string;
  isWindows: boolean;
  /** A backslash separates folders, on any system. */
  isPowerShell?: boolean;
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

/** Fills in a leading `~`, and respells what only this shell would understand. */
export function expandPath(path: Argument, { home, isWindows, isPowerShell }: ShellLocation): Argument {
  const text = isPowerShell ? path.text.replaceAll("\\", "/") : isWindows ? fromGitBash(path.text) : path.text;
  if (!text.startsWith("~")) return { ...path, text };
  const isOwnHome = text === "~" || text.startsWith("~/");
  return isOwnHome && home !== undefined ? { ...path, text: home + text.slice(1) } : { text, expanded: true };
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
