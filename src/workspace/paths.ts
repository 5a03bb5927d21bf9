// Stored paths are relative to the index root and use `/`. The root itself is the empty string.
import { realpathSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";

/** On macOS the composed and the decomposed spelling name one file, and git, the disk and the agent may each use either. */
export function comparablePath(path: string): string {
  return process.platform === "darwin" ? path.normalize("NFC") : path;
}

/** Whether it was read from bytes that are not UTF-8, and so no longer names its file. */
export function isGarbled(path: string): boolean {
  return path.includes("\ufffd");
}

/** The stored form of a normalised absolute path, or undefined if it lies outside `directory`. */
export function pathInside(directory: string, given: string): string | undefined {
  const [root, absolute] = [comparablePath(directory), comparablePath(given)];
  if (absolute === root) return "";
  const prefix = root.endsWith(sep) ? root : root + sep;
  if (!absolute.startsWith(prefix)) return undefined;
  const path = absolute.slice(prefix.length);
  return sep === "/" ? path : path.replaceAll(sep, "/");
}

const MAX_PATH = { chars: 4096, levels: 64 };

/** Each level of a path costs look-ups on disk, so a path that no repository has is not followed. */
export function isOverlong(absolute: string): boolean {
  return absolute.length > MAX_PATH.chars || absolute.split(sep).length > MAX_PATH.levels;
}

/** Follows the links in as much of the path as exists. */
export function realPath(absolute: string): string {
  try {
    return realpathSync.native(absolute);
  } catch {
    const parent = dirname(absolute);
    return parent === absolute ? absolute : join(realPath(parent), basename(absolute));
  }
}

export function isWithin(path: string, directory: string): boolean {
  return directory === "" || path === directory || path.startsWith(`${directory}/`);
}

export function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function baseNameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** The path and every directory above it, nearest first, without the root. */
export function lineage(path: string): string[] {
  const paths: string[] = [];
  for (let rest = path; rest !== ""; rest = parentOf(rest)) paths.push(rest);
  return paths;
}

/** The stored form of a relative path as people type it: `.\src\billing\` is `src/billing`. Undefined if it leaves the root. */
export function typedPath(text: string): string | undefined {
  const parts: string[] = [];
  for (const part of comparablePath(text).trim().split(/[\\/]/)) {
    if (part === ".." && parts.pop() === undefined) return undefined;
    if (part !== "" && part !== "." && part !== "..") parts.push(part);
  }
  return parts.join("/");
}
