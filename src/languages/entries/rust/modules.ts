// A module is a file. Specifiers are `crate`, `self`, `super`, `./name` for what `mod name;` loads, `::name` for another
// crate, and `::` for where the paths of the first edition start.
import { baseNameOf, parentOf } from "../../../workspace/paths";
import type { Files, Located } from "../../core/language";
import { directoriesAbove, joinPath } from "../../core/paths";
import { imported, member, type Term } from "../../core/terms";
import { librariesNamed, packageOf } from "./manifests";

/** Each file directly in one of these directories is a crate of its own. */
const STANDALONE = /(^|\/)((bin|tests|examples|benches)\/[^/]+|build)\.rs$/;

function firstFile(paths: string[], files: Files): Located {
  const path = paths.find(files.has);
  return path === undefined ? undefined : { path };
}

const modulesAt = (stem: string): string[] => [`${stem}.rs`, joinPath(stem, "mod.rs")];
/** `a/b` for both `a/b.rs` and `a/b/mod.rs`. */
const stemOf = (path: string): string =>
  baseNameOf(path) === "mod.rs" ? parentOf(path) : path.slice(0, -".rs".length);

function rootsIn(directory: string, from: string, files: Files): string[] {
  const named = packageOf(from, files)?.roots.filter((root) => parentOf(root) === directory) ?? [];
  return [joinPath(directory, "lib.rs"), joinPath(directory, "main.rs"), ...named];
}

/** Of the files that could hold a module, the one that declares it: a library and a program may share a directory. */
function declaring(name: string, paths: string[], files: Files): string | undefined {
  return paths.find((path) => files.has(path) && files.declares(path, name));
}

export function parentModule(from: string, files: Files): { path: string; name: string } | undefined {
  const stem = stemOf(from);
  const [directory, name] = [parentOf(stem), baseNameOf(stem)];
  const roots = rootsIn(directory, from, files);
  if (roots.includes(from)) return undefined;
  const candidates = [...modulesAt(directory), ...roots];
  const isStandalone = STANDALONE.test(from) && packageOf(from, files)?.findsTests !== false;
  const path = declaring(name, candidates, files) ?? (isStandalone ? undefined : candidates.find(files.has));
  return path === undefined ? undefined : { path, name };
}

function crateRoot(from: string, files: Files): string | undefined {
  const parent = parentModule(from, files);
  if (parent && parent.path !== from) return crateRoot(parent.path, files);
  if (STANDALONE.test(from) || rootsIn(parentOf(from), from, files).includes(from)) return from;
  // Its parent is inline, or is loaded by a `#[path]`.
  return directoriesAbove(from)
    .flatMap((directory) => rootsIn(directory, from, files))
    .find(files.has);
}

export function locate(specifier: string, from: string, files: Files): Located {
  if (specifier === "self") return { path: from };
  if (specifier === "::") {
    const path = firstEditionRoot(from, files);
    return path === undefined ? "outside" : { path };
  }
  if (specifier.startsWith("::")) return locateName(specifier.slice(2), from, files) ?? "outside";
  if (specifier === "crate" || /^super(\/super)*$/.test(specifier)) {
    if (specifier === "super" && !parentModule(from, files)) {
      // In `mod client { mod tls; }`, the directory `client` has no file of its own.
      const outer = parentModule(`${parentOf(stemOf(from))}.rs`, files);
      return outer && { path: outer.path, inlineModule: outer.name };
    }
    let path = specifier === "crate" ? crateRoot(from, files) : from;
    for (const _ of specifier.matchAll(/super/g)) path &&= parentModule(path, files)?.path;
    return path === undefined ? undefined : { path };
  }
  const beside = joinPath(parentOf(from), specifier);
  if (specifier.endsWith(".rs")) return firstFile([beside], files);
  // A crate's root, and a file that a `#[path]` loads, have their modules beside them.
  const below = /^(lib|main)\.rs$/.test(baseNameOf(from)) ? [] : modulesAt(joinPath(stemOf(from), specifier));
  return firstFile(
    [...below, ...modulesAt(beside)].filter((path) => path !== from),
    files,
  );
}

/** Every module sees the workspace's crates by name. Of namesakes, as among test fixtures, the nearest is meant. */
export function locateName(name: string, from: string, files: Files): Located {
  const libraries = librariesNamed(name, from, files);
  if (libraries.length < 2) return firstFile(libraries, files);
  const near = directoriesAbove(from).find((directory) => libraries.some((path) => path.startsWith(`${directory}/`)));
  return firstFile(
    libraries.filter((path) => near === undefined || path.startsWith(`${near}/`)),
    files,
  );
}

/** In the first edition, the paths of a module may start with any name of its crate's root. */
function firstEditionRoot(from: string, files: Files): string | undefined {
  const root = packageOf(from, files)?.isEdition2015 ? crateRoot(from, files) : undefined;
  return root === from ? undefined : root;
}

export function unaskedImport(name: string, from: string, files: Files): Term {
  const path = /^[a-z]/.test(name) ? firstEditionRoot(from, files) : undefined;
  return path !== undefined && files.declares(path, name) ? member(imported("crate"), name) : null;
}
