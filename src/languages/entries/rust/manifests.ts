// What the `Cargo.toml` files say: which crates there are, where they start, and which features they have by default.
import { parentOf } from "../../../workspace/paths";
import type { Files } from "../../core/language";
import { directoriesAbove, joinPath } from "../../core/paths";

const MANIFESTS = ["Cargo.toml"];

export interface Package {
  /** As code spells it. */
  name: string | undefined;
  /** These are paths from the index's root. */
  library: string;
  /** The first file of each crate that the manifest gives a path for. */
  roots: string[];
  /** Each file directly in `tests` is a crate. */
  findsTests: boolean;
  /** Paths in `use` start at the crate's root. */
  isEdition2015: boolean;
  defaultFeatures: Set<string>;
  /** The real names of the dependencies that it renames. */
  renamed: Map<string, string>;
}

type Table = Record<string, unknown>;
const table = (value: unknown): Table => (typeof value === "object" && value ? (value as Table) : {});
const strings = (values: unknown): string[] => [values].flat().filter((value) => typeof value === "string");
const spelt = (name: string): string => name.replaceAll("-", "_");

function readPackage(text: string, directory: string): Package {
  const manifest = table(Bun.TOML.parse(text));
  const [about, lib, features] = [table(manifest.package), table(manifest.lib), table(manifest.features)];
  const targets = ["lib", "bin", "test", "example", "bench"].flatMap((kind) => manifest[kind]);
  const defaultFeatures = new Set(["default"]);
  for (const feature of defaultFeatures) for (const more of strings(features[feature])) defaultFeatures.add(more);
  const dependencies = Object.entries({ ...table(manifest["dev-dependencies"]), ...table(manifest.dependencies) });
  return {
    name: strings(lib.name ?? about.name).map(spelt)[0],
    library: joinPath(directory, strings(lib.path)[0] ?? "src/lib.rs"),
    roots: strings(targets.map((target) => table(target).path)).map((path) => joinPath(directory, path)),
    findsTests: about.autotests !== false,
    isEdition2015: (about.edition ?? "2015") === "2015",
    defaultFeatures,
    renamed: new Map(
      dependencies.flatMap(([name, details]) =>
        strings(table(details).package).map((real) => [spelt(name), spelt(real)]),
      ),
    ),
  };
}

function packageIn(directory: string, files: Files): Package | undefined {
  return files.manifest(joinPath(directory, "Cargo.toml"), (text) => readPackage(text, directory));
}

/** Kept for as long as the list of manifests is. A workspace may have hundreds, and every unknown name may be a crate's. */
const librariesByManifests = new WeakMap<object, Map<string | undefined, string[]>>();
const packagesByManifests = new WeakMap<object, Map<string, Package | undefined>>();

/** The package that a file belongs to. */
export function packageOf(path: string, files: Files): Package | undefined {
  const manifests = files.manifestsNamed(MANIFESTS);
  const packages = packagesByManifests.getOrInsertComputed(manifests, () => new Map());
  return packages.getOrInsertComputed(parentOf(path), () => {
    const directory = directoriesAbove(path).find((each) => manifests.has(each));
    return directory === undefined ? undefined : packageIn(directory, files);
  });
}

/** The first files of the libraries that have a name. */
export function librariesNamed(name: string, files: Files): string[] {
  const manifests = files.manifestsNamed(MANIFESTS);
  const libraries = librariesByManifests.getOrInsertComputed(manifests, () => {
    const byName = new Map<string | undefined, string[]>();
    for (const directory of manifests.keys()) {
      const found = packageIn(directory, files);
      if (found) byName.getOrInsert(found.name, []).push(found.library);
    }
    return byName;
  });
  return libraries.get(name) ?? [];
}
