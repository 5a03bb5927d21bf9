// Paths inside the index: relative to its root, with `/`, and the empty string for the root itself.
import { posix } from "node:path";
import { parentOf } from "../../workspace/paths";

const NEEDS_NORMALISING = /(^|\/)\.{0,2}(\/|$)/;

export function joinPath(...parts: string[]): string {
  const joined = parts.filter(Boolean).join("/");
  if (!NEEDS_NORMALISING.test(joined)) return joined;
  const path = posix.join(".", joined).replace(/\/$/, "");
  return path === "." ? "" : path;
}

/** The directories that hold a path, from the nearest up to the root. */
export function directoriesAbove(path: string): string[] {
  const directory = parentOf(path);
  return directory === "" ? [""] : [directory, ...directoriesAbove(directory)];
}
