// Paths inside the index: relative to its root, with `/`, and the empty string for the root itself.
import { posix } from "node:path";

const NEEDS_NORMALISING = /(^|\/)\.{0,2}(\/|$)/;

export const directoryOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));

export const baseNameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

export function joinPath(...parts: string[]): string {
  const joined = parts.filter(Boolean).join("/");
  if (!NEEDS_NORMALISING.test(joined)) return joined;
  const path = posix.join(".", joined).replace(/\/$/, "");
  return path === "." ? "" : path;
}

/** The directories that hold a path, from the nearest up to the root. */
export function directoriesAbove(path: string): string[] {
  const directory = directoryOf(path);
  return directory === "" ? [""] : [directory, ...directoriesAbove(directory)];
}
