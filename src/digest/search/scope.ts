// The part of the repository that a search reads.
import { isAbsolute, join, resolve } from "node:path";
import type { Search } from "../../search/search";
import { confinedPath } from "../../workspace/boundary";
import { isSeparateCheckout } from "../../workspace/checkout";
import { statOf } from "../../workspace/files";
import { baseNameOf, isOverlong, isWithin, lineage, parentOf, pathInside, realPath } from "../../workspace/paths";

export interface Scope {
  /** Stored paths of files and directories; "" is the whole repository. Never empty. */
  paths: string[];
  /** Those of them that are files. */
  files: string[];
  /** Whether the search reads this file, its globs considered. */
  holds(path: string): boolean;
}

interface Place {
  path: string;
  isFile: boolean;
  /** For a path that the shell would expand: what it matches under `path`. */
  glob?: Bun.Glob;
}

const MAX_PATHS = 32;

/** Undefined when the search lies wholly outside the repository. */
export function scopeOf(
  root: string,
  { paths, directory, globs }: Pick<Search, "paths" | "directory" | "globs">,
): Scope | undefined {
  const places = (paths.length > 0 ? paths : ["."]).slice(0, MAX_PATHS).flatMap((path) => {
    // What a variable stands for is unknown, and so is a relative path after `cd "$X"`.
    if (directory === undefined && !isAbsolute(path)) return [];
    const absolute = resolve(directory ?? root, path);
    return (/[$`]/.test(path) && !statOf(absolute) ? undefined : placeOf(root, absolute)) ?? [];
  });
  if (places.length === 0) return undefined;
  const passes = globFilter(globs);
  const covers = ({ path: top, isFile, glob }: Place, path: string): boolean =>
    isWithin(path, top) && (isFile || passes(path)) && (!glob || lineage(path).some((above) => glob.match(above)));
  return {
    paths: [...new Set(places.map(({ path }) => path))],
    files: places.filter(({ isFile }) => isFile).map(({ path }) => path),
    holds: (path) => places.some((place) => covers(place, path)),
  };
}

function placeOf(root: string, absolute: string): Place | undefined {
  if (isOverlong(absolute)) return undefined;
  const stat = statOf(absolute);
  // Brackets and braces are ordinary in file names, so a path is only a glob if there is no such file.
  const globAt = stat ? -1 : absolute.search(/[\\/][^\\/]*[*?[{]/);
  const real = realPath(globAt < 0 ? absolute : absolute.slice(0, globAt + 1));
  const path = pathInside(root, real);
  if (path === undefined) {
    return globAt < 0 && pathInside(real, root) !== undefined ? { path: "", isFile: false } : undefined;
  }
  const isFile = stat?.isFile() ?? false;
  if (isForeign(root, isFile ? parentOf(path) : path)) return undefined;
  const rest = absolute.slice(globAt + 1).replaceAll("\\", "/");
  return { path, isFile, glob: globAt < 0 ? undefined : boundedGlob(path === "" ? rest : `${path}/${rest}`) };
}

/** The stored path of a file, which need not exist yet. Undefined if it is not this repository's. */
export function ownPath(root: string, absolute: string): string | undefined {
  const path = isOverlong(absolute) ? undefined : confinedPath(root, absolute);
  return path && !isForeign(root, parentOf(path)) ? path : undefined;
}

function isForeign(root: string, directory: string): boolean {
  return lineage(directory).some(
    (above) => ["node_modules", ".git"].includes(baseNameOf(above)) || isSeparateCheckout(join(root, above)),
  );
}

/** As in ripgrep: a glob matches at any depth, and one that keeps drops everything else. */
function globFilter(globs: string[]): (path: string) => boolean {
  const compile = (glob: string): Bun.Glob => boundedGlob(`**/${glob.replace(/^!?(?:\.?\/|\*\*\/)?|\/$/g, "")}`);
  const used = globs.slice(0, MAX_PATHS);
  const kept = used.filter((glob) => !glob.startsWith("!")).map(compile);
  const dropped = used.filter((glob) => glob.startsWith("!")).map(compile);
  return (path) =>
    (kept.length === 0 || kept.some((glob) => glob.match(path))) &&
    !dropped.some((glob) => lineage(path).some((above) => glob.match(above)));
}

/** Braces multiply out, so a glob with more than people write matches nothing. */
function boundedGlob(glob: string): Bun.Glob {
  return new Bun.Glob(glob.length > 512 || glob.split("{").length > 4 ? "" : glob);
}
