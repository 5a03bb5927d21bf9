// A module is a file. Specifiers are `crate`, `self`, `super`, and `./name` for what `mod name;` loads.

import { baseNameOf, parentOf } from "../../../workspace/paths";
import type { Files, Located } from "../../core/language";
import { directoriesAbove, joinPath } from "../../core/paths";

/** Each file directly in one of these directories is a crate of its own. */
const STANDALONE = /(^|\/)((bin|tests|examples|benches)\/[^/]+|build)\.rs$/;

interface Crate {
  name: string | undefined;
  library: string;
}

function readCrate(text: string): Crate {
  const { package: about, lib } = Bun.TOML.parse(text) as Record<
    string,
    { name?: unknown; path?: unknown } | undefined
  >;
  const name = lib?.name ?? about?.name;
  return {
    name: typeof name === "string" ? name.replaceAll("-", "_") : undefined,
    library: typeof lib?.path === "string" ? lib.path : "src/lib.rs",
  };
}

function firstFile(paths: string[], files: Files): Located {
  const path = paths.find(files.has);
  return path === undefined ? undefined : { path };
}

const rootsIn = (directory: string): string[] => [joinPath(directory, "lib.rs"), joinPath(directory, "main.rs")];
const modulesAt = (stem: string): string[] => [`${stem}.rs`, joinPath(stem, "mod.rs")];

export function locate(specifier: string, from: string, files: Files): Located {
  const directory = parentOf(from);
  const isStandalone = STANDALONE.test(from) && !modulesAt(directory).some(files.has);
  const ownsDirectory = isStandalone || /^(mod|lib|main)\.rs$/.test(baseNameOf(from));
  if (specifier === "self") return { path: from };
  if (specifier === "crate") {
    const isRoot = isStandalone || rootsIn(directory).includes(from);
    return isRoot ? { path: from } : firstFile(directoriesAbove(from).flatMap(rootsIn), files);
  }
  if (specifier === "super") {
    const parent = ownsDirectory ? parentOf(directory) : directory;
    return firstFile([...modulesAt(parent), ...rootsIn(parent)], files);
  }
  if (specifier.endsWith(".rs")) return firstFile([joinPath(directory, specifier)], files);
  return firstFile(modulesAt(joinPath(ownsDirectory ? directory : from.slice(0, -".rs".length), specifier)), files);
}

/** Every module sees the workspace's crates by name. */
export function locateName(name: string, _from: string, files: Files): Located {
  const libraries = files.named("Cargo.toml").flatMap((path) => {
    const crate = files.manifest(path, readCrate);
    return crate?.name === name ? [joinPath(parentOf(path), crate.library)] : [];
  });
  return firstFile(libraries, files);
}
