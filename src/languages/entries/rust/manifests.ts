// What the `Cargo.toml` files say: which crates there are, where they start, and which features they have by default.
import { parentOf } from "../../../workspace/paths";
import type { Files } from "../../core/language";
import { directoriesAbove, joinPath } from "../../core/paths";

const MANIFESTS = ["Cargo.toml"];
const DEPENDENCY_TABLES = ["dependencies", "dev-dependencies", "build-dependencies"];

export interface Package {
  /** Names are as code spells them. */
  name: string;
  libraryName: string;
  /** These are paths from the index's root. */
  library: string;
  /** The first file of each crate that the manifest gives a path for. */
  roots: string[];
  /** Each file directly in `tests` is a crate. */
  findsTests: boolean;
  /** Paths in `use` start at the crate's root. */
  isEdition2015: boolean;
  defaultFeatures: Set<string>;
  /** The package behind each dependency, which is its namesake unless it is renamed. */
  dependencies: Map<string, string>;
}

type Table = Record<string, unknown>;
const table = (value: unknown): Table => (typeof value === "object" && value ? (value as Table) : {});
const strings = (values: unknown): string[] => [values].flat().filter((value) => typeof value === "string");
const spelt = (name: unknown): string => (typeof name === "string" ? name.replaceAll("-", "_") : "");

function readPackage(text: string, directory: string): Package {
  const manifest = table(Bun.TOML.parse(text));
  const [about, lib, features] = [table(manifest.package), table(manifest.lib), table(manifest.features)];
  const targets = ["lib", "bin", "test", "example", "bench"].flatMap((kind) => manifest[kind]);
  const defaultFeatures = new Set(["default"]);
  for (const feature of defaultFeatures) for (const more of strings(features[feature])) defaultFeatures.add(more);
  const dependencies = [manifest, ...Object.values(table(manifest.target))].flatMap((section) =>
    DEPENDENCY_TABLES.flatMap((kind) => Object.entries(table(table(section)[kind]))),
  );
  return {
    name: spelt(about.name),
    libraryName: spelt(lib.name ?? about.name),
    library: joinPath(directory, strings(lib.path)[0] ?? "src/lib.rs"),
    roots: strings(targets.map((target) => table(target).path)).map((path) => joinPath(directory, path)),
    findsTests: about.autotests !== false,
    isEdition2015: (about.edition ?? "2015") === "2015",
    defaultFeatures,
    dependencies: new Map(dependencies.map(([name, details]) => [spelt(name), spelt(table(details).package ?? name)])),
  };
}

function packageIn(directory: string, files: Files): Package | undefined {
  return files.manifest(joinPath(directory, "Cargo.toml"), (text) => readPackage(text, directory));
}

/** Kept for as long as the list of manifests is. A workspace may have hundreds, and every unknown name may be a crate's. */
const namesByManifests = new WeakMap<object, Map<string, Package[]>>();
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

/** The first files of the libraries that a file may mean by a name. A test's mock of `std` is none of them. */
export function librariesNamed(name: string, from: string, files: Files): string[] {
  const user = packageOf(from, files);
  const namesakes = packagesNamed(user?.dependencies.get(name) ?? name, files);
  if (namesakes.length === 0) return [];
  const listed = [user?.name, ...(user?.dependencies.values() ?? [])];
  // Without any list of dependencies, as under another build system, every library is within reach.
  const reachesAll = listed.length === 1 && !/^(std|core|alloc)$/.test(name);
  return namesakes.filter((each) => reachesAll || listed.includes(each.name)).map(({ library }) => library);
}

function packagesNamed(name: string, files: Files): Package[] {
  const manifests = files.manifestsNamed(MANIFESTS);
  const packages = namesByManifests.getOrInsertComputed(manifests, () => {
    const byName = new Map<string, Package[]>();
    for (const directory of manifests.keys()) {
      const found = packageIn(directory, files);
      if (found) for (const each of new Set([found.name, found.libraryName])) byName.getOrInsert(each, []).push(found);
    }
    return byName;
  });
  return packages.get(name) ?? [];
}
