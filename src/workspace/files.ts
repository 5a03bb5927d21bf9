// Looking at files without throwing. A path that a checkout has a say in goes through `boundary.ts` instead.
import { type Dirent, lstatSync, readdirSync, readFileSync, type Stats, statSync } from "node:fs";
import { decodeText } from "./text";

export interface FileContent {
  bytes: Uint8Array;
  stamp: string;
}

export function statOf(absolute: string, links: "follow" | "keep" = "follow"): Stats | undefined {
  try {
    return (links === "follow" ? statSync : lstatSync)(absolute, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Empty for a directory that is missing or cannot be read. */
export function entriesOf(directory: string): Dirent[] {
  try {
    return readdirSync(directory, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** A file whose stamp is unchanged need not be read again. The change time catches tools that restore `mtime`. */
export function stampOf(stat: Stats): string {
  return `${stat.size}:${stat.mtimeMs}:${stat.ctimeMs}`;
}

/** Changes when any of them does, appears or goes. */
export function stampsOf(paths: string[]): string {
  return paths
    .map((path) => statOf(path))
    .map((stat) => (stat ? stampOf(stat) : "none"))
    .join(" ");
}

/** Ends the stamp of a file so young when read that a second save could leave the stamp equal. */
export const UNSETTLED = "?";

export function isSettled({ ctimeMs }: Stats): boolean {
  const clockTickMs = ctimeMs % 1000 === 0 ? 2000 : 20;
  return Date.now() - ctimeMs > clockTickMs;
}

const MAX_SETTINGS_BYTES = 1 << 20;

/** The text of a small regular file. A device or a pipe, which could block forever, gives undefined. */
export function textOf(absolute: string): string | undefined {
  const stat = statOf(absolute);
  if (!stat?.isFile() || stat.size > MAX_SETTINGS_BYTES) return undefined;
  try {
    return decodeText(readFileSync(absolute));
  } catch {
    return undefined;
  }
}
