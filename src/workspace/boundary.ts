// The one rule for paths: whatever a config, a link or a memory says, nothing is read or written outside the folder
// that it belongs to, or inside a git directory there. It is applied to real paths.
import { mkdirSync, readFileSync, type Stats } from "node:fs";
import { basename, dirname, join } from "node:path";
import { checkoutAround } from "./checkout";
import { UserError } from "./errors";
import { type FileContent, isSettled, stampOf, statOf, UNSETTLED } from "./files";
import { isWithin, pathInside, realPath } from "./paths";

/** Other spellings name the same folder on macOS and Windows. */
const GIT_FOLDER = /(?:^|\/)(?:\.git[. ]*|git~1)(?:\/|$)/i;

const gitDirectories = new Map<string, string[]>();

/** Where a path really leads, relative to `boundary`, which is a real path. Undefined if it must not be followed. */
export function confinedPath(boundary: string, absolute: string): string | undefined {
  const path = pathInside(boundary, realPath(absolute));
  if (path === undefined || GIT_FOLDER.test(path)) return undefined;
  // A `.git` file can name a git directory that is called anything.
  const named = gitDirectories.getOrInsertComputed(boundary, () => {
    const checkout = checkoutAround(boundary);
    const all = checkout ? [checkout.gitDirectory, checkout.commonDirectory] : [];
    return all.flatMap((directory) => pathInside(boundary, realPath(directory)) || []);
  });
  return named.some((directory) => isWithin(path, directory)) ? undefined : path;
}

/** What lies at a stored path. A link is reported as one, and the folders above it must stay inside. */
export function statInside(root: string, path: string): Stats | undefined {
  if (path === "") return statOf(root);
  const absolute = join(root, path);
  const folder = confinedPath(root, dirname(absolute));
  return folder === undefined || GIT_FOLDER.test(path)
    ? undefined
    : statOf(join(root, folder, basename(absolute)), "keep");
}

/** Undefined unless the path is a regular file of at most `maxBytes` that may be followed from `root`. */
export function readInside(root: string, path: string, maxBytes: number): FileContent | undefined {
  const confined = confinedPath(root, join(root, path));
  if (confined === undefined) return undefined;
  const absolute = join(root, confined);
  const stat = statOf(absolute);
  if (!stat?.isFile() || stat.size > maxBytes) return undefined;
  const stamp = stampOf(stat) + (isSettled(stat) ? "" : UNSETTLED);
  try {
    return { bytes: readFileSync(absolute), stamp };
  } catch {
    return undefined;
  }
}

export function makeDirectoryInside(boundary: string, directory: string): void {
  const path = confinedPath(boundary, directory);
  if (path === undefined || passesBrokenLink(join(boundary, path))) {
    throw new UserError(
      `${directory} leads through a link to no folder of ${boundary}, or into its git directory. Replace the link with a folder.`,
    );
  }
  mkdirSync(join(boundary, path), { recursive: true });
}

/** Where such a link leads is only known once something has been created there. */
function passesBrokenLink(path: string): boolean {
  return statOf(path, "keep")?.isSymbolicLink() ?? passesBrokenLink(dirname(path));
}
