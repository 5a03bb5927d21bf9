// A barrel re-exports hundreds of modules to thousands of files, so which module has which name is worked out once.
import { MODULE_VALUE } from "../../languages/core/terms";
import { parentOf } from "../../workspace/paths";
import { directoryKey } from "./keys";
import type { Project } from "./project";
import { Repository, type Source } from "./repository";
import type { Declared } from "./values";

/** Fewer wildcards than this are simply tried in turn. */
const MIN_WILDCARDS = 8;

interface Barrel {
  /** The places of the wildcards whose module has a name. */
  byName: Map<string, number[]>;
  /** Those that may bring in any name. */
  open: number[];
  dependencies: string[];
}

const barrelsByProject = new WeakMap<Project, Map<string, Barrel>>();

function readBarrel(project: Project, source: Source): Barrel {
  // Depending on whole directories spares each importer a key for each module.
  const repository = new Repository(project, (path) => directoryKey(parentOf(path)));
  const byName = new Map<string, number[]>();
  const open: number[] = [];
  for (const place of source.places.get("*") ?? []) {
    const term = source.outline.entries[place]?.value;
    const located = Array.isArray(term) && term[0] === "import" ? repository.locate(term[1], source) : undefined;
    const names =
      typeof located === "object" && "path" in located ? repository.source(located.path)?.places : undefined;
    if (!names || names.has("*") || names.has(MODULE_VALUE) || source.language.locateMember) open.push(place);
    else for (const name of names.keys()) byName.getOrInsertComputed(name, () => []).push(place);
  }
  return { byName, open, dependencies: [...repository.dependencies] };
}

/** Those of a file's wildcards that may bring in a name. The caller records the name's key. */
export function wildcardsFor(name: string, source: Source, repository: Repository): Declared[] {
  let places = source.places.get("*") ?? [];
  if (places.length >= MIN_WILDCARDS) {
    const barrels = barrelsByProject.getOrInsertComputed(repository.project, () => new Map());
    const barrel = barrels.getOrInsertComputed(source.path, () => readBarrel(repository.project, source));
    for (const key of barrel.dependencies) repository.dependencies.add(key);
    places = [...(barrel.byName.get(name) ?? []), ...barrel.open].sort((a, b) => a - b);
  }
  return places.flatMap((place) => {
    const entry = source.outline.entries[place];
    return entry ? { source, place, entry } : [];
  });
}
