// For languages whose files paste in others: what one file sees, and which body each declaration stands for.
import type { BuildRules, Files } from "../../languages/core/language";
import type { Entry } from "../../languages/facts";
import { baseNameOf, parentOf } from "../../workspace/paths";
import { entriesNamed, namespaceOf } from "./entries";
import { includeKey, memberKey } from "./keys";
import type { Project } from "./project";
import type { Repository, Source } from "./repository";
import { UnitBuild } from "./unit-build";
import { type Declared, isType, type Want } from "./values";

interface Header {
  path: string;
  included: Inclusion[] | undefined;
  /** The last unit that it was part of. Files are resolved one after another. */
  reachedFrom: number;
  /** The platforms on which that unit includes it. */
  reachedOn: number;
}

interface Inclusion {
  header: Header;
  platforms: number;
}

/** What has been learnt of a project's headers. Each is read once, however many files include it. */
interface Headers {
  byPath: Map<string, Header>;
  /** By name, the headers that have it without a symbol: as a prototype or an alias. */
  declaring: Map<string, string[]>;
}

const headersByProject = new WeakMap<Project, Headers>();
let units = 0;

const isShared = (source: Source, entry: Entry): boolean =>
  !entry.attachedTo && (entry.owner === undefined || source.outline.entries[entry.owner]?.kind === "module");

/** A file with all that it includes, directly or not. */
export class Unit {
  private readonly headers: Headers;
  private readonly id = ++units;
  private readonly direct: Inclusion[];
  private readonly platforms: number;
  private build: UnitBuild;
  private hasReached = false;
  private readonly homes = new Map<string, Source[]>();

  constructor(
    private readonly repository: Repository,
    private readonly origin: Source,
    private readonly rules: BuildRules,
  ) {
    this.platforms = rules.platformsAt(origin.path);
    this.build = this.assume(undefined);
    this.headers = headersByProject.getOrInsertComputed(repository.project, () => {
      return { byPath: new Map(), declaring: new Map() };
    });
    this.direct = this.includedBy(origin, (directory) => repository.files.in(directory));
    // Changes further down reach these keys through `withIncluders`.
    for (const { header } of this.direct) repository.dependencies.add(includeKey(header.path));
    for (const [name] of origin.outline.includes ?? [])
      repository.dependencies.add(includeKey(`/${baseNameOf(name.replace(/^\W|\\/g, "/"))}`));
  }

  /** From now on, names are looked up for code under this condition. */
  assume(condition: string[] | undefined): UnitBuild {
    this.build = new UnitBuild(this.rules, this.platforms, condition);
    return this.build;
  }

  /** The candidates for a name of a namespace, as used in `from`. The caller records the key. */
  find(namespace: string, name: string, from: Source, want: Want): Declared[] {
    const inNamespace = (source: Source): Declared[] =>
      entriesNamed(source, name, (entry) => isShared(source, entry) && namespaceOf(source, entry) === namespace);
    const homes = name === "*" ? [] : this.homes.getOrInsertComputed(name, () => this.homesOf(name));
    const includedOn = ({ source }: Declared): number =>
      source === from || source === this.origin ? -1 : (this.headers.byPath.get(source.path)?.reachedOn ?? 0);
    let seen = this.build.compiled([...new Set([from, this.origin, ...homes])].flatMap(inNamespace), includedOn);
    // Tags have a namespace of their own: `stat(path)` is no use of `struct stat`, nor `typedef struct a a` a rival.
    const others = seen.filter(({ entry }) =>
      want === "type" ? isType(entry) && entry.kind !== "type" : !isType(entry),
    );
    if (others.length > 0 || (typeof want === "number" && !from.language.openNamespaces)) seen = others;
    // `handler_t on_stop;` looks like a variable, but beside a function of that name it declares that function.
    if (seen.length > 1 && seen.some(({ entry }) => entry.kind === "function"))
      seen = seen.filter(({ entry }) => entry.kind !== "variable" || entry.condition);
    if (!seen.some(({ entry }) => entry.isPrototype)) return seen;

    const owner = namespace.slice(namespace.lastIndexOf(".") + 1);
    if (owner) this.repository.dependencies.add(memberKey(owner, name));
    const bodies = this.repository.defining(name, from.language, owner).flatMap((source) => {
      const attached = entriesNamed(source, name, ({ attachedTo }) => attachedTo?.name === owner);
      return [...inNamespace(source), ...attached].filter(({ entry }) => !isType(entry));
    });
    return this.withBodies(seen, this.build.compiled(bodies));
  }

  /** Of all that claims to be a member, a type has what its own body declares. */
  membersOf(type: Declared, claimed: Declared[]): Declared[] {
    const inside = this.build.compiled(
      claimed.filter(({ source, entry }) => source === type.source && !entry.attachedTo),
    );
    const outside = this.build.compiled(claimed.filter(({ entry }) => entry.attachedTo));
    return outside.length > 0 ? this.withBodies(inside, outside) : inside;
  }

  /** Replaces each declaration by those of the bodies that it may stand for. One that has none stays. */
  private withBodies(seen: Declared[], bodies: Declared[]): Declared[] {
    const isSameShape = (a: Entry, b: Entry): boolean => !a.arity || !b.arity || a.arity[1] === b.arity[1];
    const declarations = seen.filter(({ entry }) => entry.isPrototype);
    const found = new Map<Entry, Declared>(seen.map((each) => [each.entry, each]));
    for (const declaration of declarations) {
      const { arity, visibleTo } = declaration.entry;
      // A macro or a `static` stub in another branch of an `#if` is a rival of the declared function, not its body.
      const fits = ({ entry, source }: Declared): boolean =>
        !!entry.kind &&
        entry.kind !== "macro" &&
        !entry.isPrototype &&
        isSameShape(entry, declaration.entry) &&
        entry.visibleTo === visibleTo &&
        (!visibleTo || source === declaration.source || source === this.origin);
      const hasRival =
        arity && declarations.some(({ entry }) => entry !== declaration.entry && isSameShape(entry, declaration.entry));
      const candidates = bodies.filter(fits);
      const linked = [
        ...seen.filter(fits),
        ...(hasRival ? this.build.byPath(candidates) : this.nearest(candidates, declaration)),
      ];
      if (linked.length > 0) found.delete(declaration.entry);
      for (const body of linked) {
        const known = found.get(body.entry) ?? body;
        // Default arguments stand in the declaration.
        const isLooser = arity && known.entry.arity && arity[0] < known.entry.arity[0];
        found.set(body.entry, isLooser ? { ...body, entry: { ...body.entry, arity } } : known);
      }
    }
    return [...found.values()];
  }

  /** Whether any file has a symbol of this name, though this one may not see it. */
  isDefinedSomewhere(name: string): boolean {
    return this.repository.project.filesDefining(name).length > 0;
  }

  /** Where several programs or platforms define a name, the one that lies with the caller or the header is meant. */
  private nearest(bodies: Declared[], declaration: Declared): Declared[] {
    if (bodies.length < 2) return bodies;
    const own = bodies.filter(({ source }) => source === this.origin);
    const built = this.build.byPath(bodies);
    const directories = [this.origin, declaration.source].map(({ path }) => parentOf(path));
    const beside = built.filter(({ source }) => directories.includes(parentOf(source.path)));
    return own.length > 0 ? own : beside.length > 0 ? beside : built;
  }

  private homesOf(name: string): Source[] {
    if (!this.hasReached) this.reach();
    const { headers, repository } = this;
    return [...repository.project.filesDefining(name), ...(headers.declaring.get(name) ?? [])]
      .filter((path) => headers.byPath.get(path)?.reachedFrom === this.id)
      .sort()
      .flatMap((path) => repository.source(path) ?? []);
  }

  /** Marks the headers in place, which takes a tenth of the time that filling a set does. */
  private reach(): void {
    this.hasReached = true;
    const pending: Header[] = [];
    const include = ({ header, platforms }: Inclusion, includerOn: number): void => {
      const known = header.reachedFrom === this.id ? header.reachedOn : 0;
      if ((platforms & includerOn & ~known) === 0) return;
      header.reachedFrom = this.id;
      header.reachedOn = known | (platforms & includerOn);
      pending.push(header);
    };
    for (const each of this.direct) include(each, -1);
    for (let header = pending.pop(); header; header = pending.pop()) {
      header.included ??= this.read(header.path);
      for (const each of header.included) include(each, header.reachedOn);
    }
  }

  private read(path: string): Inclusion[] {
    const source = this.repository.source(path);
    if (!source) return [];
    for (const entry of source.outline.entries) {
      const isSymbol = entry.kind && !entry.isPrototype;
      if (!isSymbol && isShared(source, entry)) this.headers.declaring.getOrInsert(entry.name, []).push(path);
    }
    return this.includedBy(source, () => []);
  }

  /** A directory stands for those of its files that have the includer's extension. */
  private includedBy({ path, language, outline }: Source, filesIn: Files["in"]): Inclusion[] {
    const { repository, headers } = this;
    const files: Files = { ...repository.files, named: (baseName) => repository.project.filesNamed(baseName) };
    return (outline.includes ?? []).flatMap(([specifier, ...condition]) => {
      const located = language.locate(specifier, path, files);
      if (typeof located !== "object") return [];
      const isSibling = (other: string): boolean => other.endsWith(path.slice(path.lastIndexOf(".")));
      const paths = "path" in located ? [located.path] : filesIn(located.package).filter(isSibling);
      return paths.map((path) => ({
        header: headers.byPath.getOrInsert(path, { path, included: undefined, reachedFrom: 0, reachedOn: 0 }),
        platforms: this.rules.platformsUnder(condition),
      }));
    });
  }
}
