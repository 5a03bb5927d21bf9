// The part of the repository that a command names.
import { dirname, isAbsolute, join, resolve } from "node:path";
import type { Index } from "../read-model/index";
import type { FileRead, Search } from "../search/search";
import { isUnder } from "../store/symbols";
import { confinedPath } from "../workspace/boundary";
import { checkoutAt, isLinkedWorktree, isSeparateCheckout } from "../workspace/checkout";
import { statOf } from "../workspace/files";
import { boundedGlob } from "../workspace/globs";
import { baseNameOf, isOverlong, isWithin, lineage, parentOf, pathInside, realPath } from "../workspace/paths";
import { CONFIG_NAME } from "../workspace/site";

export interface Scope {
  /** Stored paths of files and directories; "" is the whole repository. Never empty. */
  paths: string[];
  /** Those of them that are files. */
  files: string[];
  /** Whether the search reads this file, its globs considered. */
  holds(path: string): boolean;
}

interface Operand {
  path: string;
  isFile: boolean;
  isMissing?: boolean;
  /** For a path that the shell would expand: whether it matches a stored path under `path`. */
  glob?: (path: string) => boolean;
}

const MAX_PATHS = 32;
const MAX_GLOBBED = 5000;

/** Undefined when the search lies wholly outside the repository. */
export function scopeOf(
  root: string,
  {
    paths,
    directory,
    globs,
    readsHidden,
    maxDepth = Infinity,
  }: Pick<Search, "paths" | "directory" | "globs" | "readsHidden" | "maxDepth">,
): Scope | undefined {
  const operands = (paths.length > 0 ? paths : ["."])
    .slice(0, MAX_PATHS)
    .flatMap((path) => operandOf(root, path, directory) ?? []);
  if (operands.length === 0) return undefined;
  const passes = globFilter(globs);
  const covers = ({ path: top, isFile, glob }: Operand, path: string): boolean => {
    if (isFile || !isWithin(path, top)) return path === top;
    const start = glob ? lineage(path).find(glob) : top;
    if (start === undefined || start === path)
      return start === path && (readsHidden || !baseNameOf(path).startsWith("."));
    const below = path.slice(start === "" ? 0 : start.length + 1).split("/");
    return passes(path) && below.length <= maxDepth && (readsHidden || !below.some((name) => name.startsWith(".")));
  };
  return {
    paths: [...new Set(operands.map(({ path }) => path))],
    files: operands.filter(({ isFile }) => isFile).map(({ path }) => path),
    holds: (path) => operands.some((operand) => covers(operand, path)),
  };
}

/** The files that an operand stands for. A glob is held against the index, so that no folder has to be walked. */
export function filesAt(
  { workspace: { root }, code }: Index,
  { path, directory }: FileRead,
  which: "existing" | "any",
): string[] {
  const operand = operandOf(root, path, directory);
  if (!operand?.glob)
    return operand && (operand.isFile || (which === "any" && operand.isMissing)) ? [operand.path] : [];
  const sql = `SELECT path FROM files f WHERE ${operand.path === "" ? "?1 = ''" : isUnder("?1")} LIMIT ${MAX_GLOBBED}`;
  const found = code.column<string>(sql, operand.path).filter(operand.glob);
  // A new file may have brackets in its name.
  const literal = which === "any" && found.length === 0 ? ownPath(root, resolve(directory ?? root, path)) : undefined;
  return literal && !/[*?{]/.test(literal) ? [literal] : found;
}

function operandOf(root: string, typed: string, directory: string | undefined): Operand | undefined {
  // What a variable stands for is unknown, and so is a relative path after `cd "$X"`.
  if (directory === undefined && !isAbsolute(typed)) return undefined;
  const absolute = resolve(directory ?? root, typed);
  if (isOverlong(absolute)) return undefined;
  const stat = statOf(absolute);
  if (!stat && /[$`]/.test(typed)) return undefined;
  // Brackets and braces are ordinary in names, so only the part of a path that does not exist can be a glob.
  let existing = absolute;
  while (!stat && !statOf(existing) && existing !== dirname(existing)) existing = dirname(existing);
  const rest = absolute.slice(existing.length).replaceAll("\\", "/").replace(/^\//, "");
  const pattern = /[*?[{]/.test(rest) ? boundedGlob(rest) : undefined;
  const real = realPath(pattern ? existing : absolute);
  const glob = pattern && ((path: string) => pattern.match(pathInside(real, join(root, path)) ?? ""));
  const path = pathInside(root, real);
  if (path === undefined) {
    const toRoot = pathInside(real, root);
    if (toRoot === undefined) return undefined;
    // From above the root, a glob takes in all of it or only some.
    return { path: "", isFile: false, glob: lineage(toRoot).some((above) => pattern?.match(above)) ? undefined : glob };
  }
  const isFile = stat?.isFile() ?? false;
  return isForeign(root, isFile ? parentOf(path) : path) ? undefined : { path, isFile, isMissing: !stat, glob };
}

/** The stored path of a file, which need not exist yet. Undefined if it is not this repository's. */
export function ownPath(root: string, absolute: string): string | undefined {
  const path = isOverlong(absolute) ? undefined : confinedPath(root, absolute);
  return path && !isForeign(root, parentOf(path)) ? path : undefined;
}

/** The clones inside the repository that a search names. A worktree, or a clone with a config, has an index of its own. */
export function clonesNamed(root: string, { paths, directory }: Search): string[] {
  return (paths.length > 0 ? paths : ["."]).slice(0, MAX_PATHS).flatMap((typed) => {
    const absolute = resolve(directory ?? root, typed);
    const path = directory === undefined || isOverlong(absolute) ? undefined : confinedPath(root, absolute);
    const top = lineage(path ?? "").findLast((above) => isSeparateCheckout(join(root, above)));
    const checkout = top === undefined ? undefined : checkoutAt(join(root, top));
    return top && checkout && !isLinkedWorktree(checkout) && !statOf(join(checkout.top, CONFIG_NAME)) ? top : [];
  });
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
