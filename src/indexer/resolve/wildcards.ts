// Finds a name through wildcard imports, which may lead to each other in circles.
import { MODULE_VALUE, type Term } from "../../languages/core/terms";
import type { Entry } from "../../languages/facts";
import { parentOf } from "../../workspace/paths";
import { entriesNamed, isTopLevel } from "./entries";
import type { Evaluation } from "./evaluation";
import { directoryKey, topKey } from "./keys";
import type { Project } from "./project";
import { Repository, type Source } from "./repository";
import { type Declared, type Found, MISSING, type Value, type Want } from "./values";

/** Fewer wildcards than this are simply tried in turn. */
const MIN_BARREL_WILDCARDS = 8;
/** Keeps a chain of modules that each bring in the next within the stack. */
const MAX_CHAIN = 500;
const MAX_ALIAS_CHAIN = 8;

/** A file that re-exports hundreds of modules to thousands of others. Which module has which name is worked out once. */
interface Barrel {
  /** Of all the modules that it leads to, those with a name: first the ones that define it. */
  byName: Map<string, Source[]>;
  /** The wildcards on the way that may bring in any name. */
  open: Declared[];
  dependencies: string[];
}

const barrelsByProject = new WeakMap<Project, Map<string, Barrel>>();

const exportedWildcards = (source: Source): Declared[] =>
  entriesNamed(source, "*", (entry) => isTopLevel(entry) && entry.visibleTo !== "file");

export class Wildcards {
  private readonly targets = new Map<Entry, Value>();
  /** Those found while another was being looked for, which may owe their answer to that one's absence. */
  private provisionalTargets: Map<Entry, Value> | undefined;
  /** By name, what a search that is under way has tried. */
  private readonly tried = new Map<string, Set<object>>();
  private readonly consulted = new Set<Barrel>();
  private depth = 0;

  constructor(
    private readonly evaluator: Evaluation,
    /** Looks among a module's own exports. */
    private readonly inModule: (source: Source, name: string, want: Want) => Found,
  ) {}

  /** While a search is under way, another one skips what that has tried, so its answer is not worth keeping. */
  get isIdle(): boolean {
    return this.depth === 0 && !this.provisionalTargets;
  }

  /** Through the wildcards that a module passes on. The caller records the name's key. */
  exportedBy(source: Source, name: string, want: Want): Found {
    const count = source.places.get("*")?.length ?? 0;
    if (count < MIN_BARREL_WILDCARDS) return count ? this.through(exportedWildcards(source), name, want) : MISSING;
    const { project, dependencies } = this.evaluator.repository;
    const barrels = barrelsByProject.getOrInsertComputed(project, () => new Map());
    const barrel = barrels.getOrInsertComputed(source.path, () => readBarrel(project, source));
    if (!this.consulted.has(barrel)) for (const key of barrel.dependencies) dependencies.add(key);
    this.consulted.add(barrel);
    const homes = barrel.byName.get(name) ?? [];
    const found = this.search(homes, name, (home: Source) => this.inModule(home, name, want));
    return found === MISSING ? this.search([barrel], name, ({ open }) => this.through(open, name, want)) : found;
  }

  through(wildcards: Declared[], name: string, want: Want): Found {
    const ordered = this.evaluator.preferredFirst(wildcards);
    const byEntry = (entry: Entry, place: number): Found => {
      const value = this.targetOf(entry, (ordered[place] as Declared).source);
      return value && value.is !== "outside" ? this.evaluator.broughtBy(value, name, want) : MISSING;
    };
    return this.search(
      ordered.map(({ entry }) => entry),
      name,
      byEntry,
    );
  }

  /** The first answer of any place. However many ways lead to a place, one search for a name asks it once. */
  private search<Place extends object>(places: Place[], name: string, ask: (place: Place, at: number) => Found): Found {
    if (places.length === 0 || this.depth > MAX_CHAIN) return MISSING;
    const isOutermost = !this.tried.has(name);
    const tried = this.tried.getOrInsertComputed(name, () => new Set());
    let found: Found = MISSING;
    this.depth++;
    for (const [at, place] of places.entries()) {
      if (tried.has(place)) continue;
      tried.add(place);
      const { refusals } = this.evaluator;
      const answer = ask(place, at);
      // A module may import the name from the very barrel that is being searched.
      if (answer === MISSING || (answer === undefined && this.evaluator.refusals > refusals)) continue;
      tried.delete(place);
      found = answer;
      break;
    }
    this.depth--;
    if (isOutermost) this.tried.delete(name);
    return found;
  }

  private targetOf(entry: Entry, source: Source): Value {
    if (this.targets.has(entry)) return this.targets.get(entry);
    if (this.provisionalTargets?.has(entry)) return this.provisionalTargets.get(entry);
    const outer = this.provisionalTargets;
    const provisional = outer ?? new Map();
    this.provisionalTargets = provisional.set(entry, undefined);
    const value = this.evaluator.evaluate(entry.value ?? null, source, {}, "value");
    this.provisionalTargets = outer;
    (outer ?? this.targets).set(entry, value);
    return value;
  }
}

function readBarrel(project: Project, barrel: Source): Barrel {
  // Depending on whole directories spares each importer a key for each module.
  const repository = new Repository(project, (path) => directoryKey(parentOf(path)));
  const byName = new Map<string, Source[]>();
  const open: Declared[] = [];
  const reached = new Set([barrel.path]);
  const pending = exportedWildcards(barrel).reverse();
  for (let wildcard = pending.pop(); wildcard; wildcard = pending.pop()) {
    const module = wildcard.entry.condition
      ? undefined
      : plainModule(wildcard.entry.value, wildcard.source, repository);
    if (module && reached.has(module.path)) continue;
    if (module) reached.add(module.path);
    if (!module || module.places.has(MODULE_VALUE) || module.language.hasSubmodules?.(module.path)) open.push(wildcard);
    else {
      for (const name of module.places.keys()) byName.getOrInsertComputed(name, () => []).push(module);
      for (const next of exportedWildcards(module).reverse()) pending.push(next);
    }
  }
  for (const [name, homes] of byName) {
    const onlyImports = (home: Source): number => Number(entriesNamed(home, name, ({ kind }) => !!kind).length === 0);
    if (homes.length > 1) homes.sort((a, b) => onlyImports(a) - onlyImports(b));
  }
  return { byName, open, dependencies: [...repository.dependencies] };
}

/** The file that a term names by imports and unrivalled aliases alone, and so the same for whoever asks. */
function plainModule(term: Term | undefined, from: Source, repository: Repository, depth = 0): Source | undefined {
  if (!term || depth > MAX_ALIAS_CHAIN) return undefined;
  if (typeof term !== "string" && term[0] === "import") {
    const located = repository.locate(term[1], from);
    return typeof located === "object" && "path" in located && !located.inlineModule
      ? repository.source(located.path)
      : undefined;
  }
  const [holder, name] =
    typeof term === "string" ? [from, term] : term[0] === "." ? [plainModule(term[1], from, repository), term[2]] : [];
  if (!holder || !name) return undefined;
  repository.dependencies.add(topKey(holder.path, name));
  const [alias, rival] = entriesNamed(holder, name, isTopLevel);
  return alias && !alias.entry.kind && !rival
    ? plainModule(alias.entry.value, holder, repository, depth + 1)
    : undefined;
}
