// Finds names in files, packages and types.
import type { Located } from "../../languages/core/language";
import { ADDED_BASES, MODULE_VALUE } from "../../languages/core/terms";
import type { Entry } from "../../languages/facts";
import { wildcardsFor } from "./barrels";
import { choose, fitsArity } from "./choose";
import type { Evaluator } from "./evaluator";
import { extensionsOf, foreignNamed } from "./foreign";
import { fileKey, memberKey, topKey } from "./keys";
import { overloadInType, pickOverload } from "./overloads";
import type { Repository, Source } from "./repository";
import { Unit } from "./unit";
import {
  type Context,
  type Declared,
  type Foreign,
  type Instance,
  isType,
  type Known,
  OUTSIDE,
  oneOf,
  sameEntry,
  type Value,
  type Want,
} from "./values";

/** A name that is not there, as opposed to one whose value is unknown. */
export const MISSING = Symbol("missing");
export type Found = Value | typeof MISSING;

const MAX_ANCESTORS = 64;

export interface Lineage {
  /** The type and all it inherits from, in the order that members are looked up. */
  types: Instance[];
  /** Some of them inherit from outside the repository, or from something unknown. */
  leaves: boolean;
  /** The bases outside the repository that are known by name. */
  foreign: Foreign[];
}

export function entriesNamed(source: Source, name: string, test: (entry: Entry) => boolean): Declared[] {
  const found: Declared[] = [];
  for (const place of source.places.get(name) ?? []) {
    const entry = source.outline.entries[place];
    if (entry && test(entry)) found.push({ source, place, entry });
  }
  return found;
}

const isTopLevel = (entry: Entry): boolean => entry.owner === undefined && !entry.attachedTo;
const dotted = (prefix: string, name: string): string => (prefix ? `${prefix}.${name}` : name);

/** The package and owners of an entry, joined by dots. */
export function namespaceOf(source: Source, entry: Entry): string {
  const owner = source.outline.entries[entry.owner ?? -1];
  return owner ? dotted(namespaceOf(source, owner), owner.name) : (source.outline.package ?? "");
}

export const fullName = ({ source, entry }: Declared): string => dotted(namespaceOf(source, entry), entry.name);

export class Names {
  private readonly lineages = new Map<Entry, Lineage>();
  private readonly unit: Unit | undefined;

  constructor(
    private readonly evaluator: Evaluator,
    private readonly repository: Repository,
    /** The file whose calls are being resolved. */
    private readonly origin: Source,
  ) {
    this.unit = origin.language.includes && new Unit(repository, origin);
  }

  /** A name used in a file, outside any type or function that has it. */
  inFile(source: Source, name: string, want: Want): Value {
    const own = this.unit ? MISSING : this.inModule(source, name, want, "importers", false);
    if (own !== MISSING) return own;
    const { outline, language, path } = source;
    this.repository.dependencies.add(fileKey(path));
    const sibling = outline.package === undefined ? MISSING : this.inPackage(outline.package, source, name, want);
    if (sibling !== MISSING) return sibling;
    const brought = this.inWildcards(
      entriesNamed(source, "*", (entry) => isTopLevel(entry) && entry.visibleTo !== "importers"),
      name,
      want,
    );
    if (brought !== MISSING) return brought;
    if (language.overloads && !language.openNamespaces) return foreignNamed(name, source);
    if (this.unit) return this.unit.isDefinedSomewhere(name) ? undefined : OUTSIDE;
    if (!language.openNamespaces)
      return this.located(language.locateName?.(name, path, this.repository.files), source) ?? OUTSIDE;
    const global = outline.package ? this.inPackage("", source, name, want) : MISSING;
    return global === MISSING ? { is: "package", name, from: source } : global;
  }

  located(located: Located, from: Source): Value {
    if (located === undefined || located === "outside") return located && OUTSIDE;
    if ("package" in located) return { is: "package", name: located.package, from };
    return { is: "module", path: located.path, source: this.repository.source(located.path), from };
  }

  member(owner: Known, name: string, want: Want): Found {
    switch (owner.is) {
      case "module": {
        const { source, path, from } = owner;
        const found = source ? this.inModule(source, name, want, "file", true) : MISSING;
        if (found !== MISSING && found !== undefined) return found;
        const nested = this.located(from.language.locateMember?.(name, path, this.repository.files), from);
        if (nested || found === undefined || name === MODULE_VALUE) return nested ?? found;
        const whole = this.member(owner, MODULE_VALUE, "value");
        return whole === MISSING || !whole ? MISSING : this.evaluator.findMember(whole, name, want);
      }
      case "package":
        return this.inPackage(owner.name, owner.from, name, want);
      case "instance":
        return this.inType(owner, name, want, false);
      case "foreign":
        return this.pick(extensionsOf(this.evaluator, owner, name), want, { receiver: owner });
      case "symbol": {
        if (isType(owner.entry) || (owner.entry.kind === "module" && owner.source.language.reaches))
          return this.inType({ is: "instance", type: owner, typeArguments: [] }, name, want, true);
        if (owner.entry.kind === "module" && owner.source.language.openNamespaces) {
          const found = this.inPackage(fullName(owner), owner.source, name, want);
          if (found !== MISSING) return found;
        }
        const own = this.pick(this.ownMembers(owner, name), want, owner.context);
        return own === MISSING ? this.inWildcards(this.ownMembers(owner, "*"), name, want) : own;
      }
      default:
        return MISSING;
    }
  }

  /** The members of this name that a type itself declares, in its body or elsewhere. */
  ownMembers(type: Declared, name: string): Declared[] {
    const {
      source,
      place,
      entry: { name: typeName },
    } = type;
    const { attachedMembers, openNamespaces } = source.language;
    this.repository.dependencies.add(memberKey(typeName, name));
    if (this.unit && type.entry.kind === "module") return this.unit.find(fullName(type), name, source, "value");
    const belongs = (home: Source, entry: Entry): boolean => {
      if (entry.attachedTo) {
        const target =
          entry.attachedTo.name === typeName
            ? this.evaluator.evaluate(entry.attachedTo.type, home, {}, "type")
            : undefined;
        return (
          target?.is === "symbol" &&
          (sameEntry(target, type) || (!!openNamespaces && fullName(target) === fullName(type)))
        );
      }
      const owner = home.outline.entries[entry.owner ?? -1];
      if (owner?.name !== typeName) return false;
      if (openNamespaces) return namespaceOf(home, entry) === fullName(type);
      // Declarations of one name in one scope merge: a class and its namespace, or two parts of an interface.
      const merges =
        owner.owner === type.entry.owner && !owner.visibleTo === !type.entry.visibleTo && owner.visibleTo !== "local";
      return (
        home === source &&
        (entry.owner === place ||
          (merges && isType(owner) && isType(type.entry)) ||
          (merges && owner.kind === "module"))
      );
    };
    const homes =
      attachedMembers || openNamespaces
        ? new Set([source, ...this.repository.defining(name, source.language, typeName)])
        : [source];
    const members = [...homes].flatMap((home) => entriesNamed(home, name, (entry) => belongs(home, entry)));
    return this.unit?.membersOf(type, members) ?? members;
  }

  /** A type's direct bases, as values. */
  bases({ type, typeArguments }: Instance): Value[] {
    const context = contextOf({ is: "instance", type, typeArguments });
    return [...this.partsOf(type), ...this.ownMembers(type, ADDED_BASES)].flatMap(({ entry, source }) => {
      return entry.bases?.map((base) => this.evaluator.evaluate(base, source, context, "value")) ?? [];
    });
  }

  /** Any part of a partial type may name its bases. */
  private partsOf(type: Declared): Declared[] {
    const { source, entry } = type;
    if (!source.language.openNamespaces || this.unit) return [type];
    this.repository.dependencies.add(topKey(source.path, entry.name));
    const isPart = (part: Declared): boolean =>
      fullName(part) === fullName(type) && part.entry.typeParameters?.length === entry.typeParameters?.length;
    const others = this.repository.defining(entry.name, source.language).filter((home) => home.path !== source.path);
    return [type, ...others.flatMap((home) => entriesNamed(home, entry.name, isType)).filter(isPart)];
  }

  lineage(start: Instance): Lineage {
    const isPlain = start.typeArguments.length === 0;
    const known = isPlain && this.lineages.get(start.type.entry);
    if (known) return known;
    const lineage: Lineage = { types: [start], leaves: false, foreign: [] };
    this.evaluator.guarded(start.type.entry, "bases", () => {
      for (const base of this.bases(start)) {
        const inherited =
          base?.is === "instance"
            ? this.lineage(base)
            : { types: [], leaves: true, foreign: base?.is === "foreign" ? [base] : [] };
        // A shared ancestor comes after all that inherit from it.
        const earlier = lineage.types.filter(
          (each, place) => place === 0 || !inherited.types.some(({ type }) => sameEntry(type, each.type)),
        );
        lineage.types = [...earlier, ...inherited.types].slice(0, MAX_ANCESTORS);
        lineage.leaves ||= inherited.leaves;
        lineage.foreign = [...lineage.foreign, ...inherited.foreign].slice(0, MAX_ANCESTORS);
      }
      if (isPlain) this.lineages.set(start.type.entry, lineage);
      return undefined;
    });
    return lineage;
  }

  private inType(receiver: Instance, name: string, want: Want, isStatic: boolean): Found {
    const { inheritedOnly, actual, ...whole } = receiver;
    if (typeof want === "object") return overloadInType(this.evaluator, receiver, name, want, isStatic);
    const { overloads, reaches } = whole.type.source.language;
    const use = { isCall: typeof want === "number", isOnType: isStatic };
    let misfit: Found = MISSING;
    const search = (each: Instance): Found => {
      const members = this.ownMembers(each.type, name).filter(
        ({ entry }) => reaches?.(entry, use) ?? (!overloads || want !== "type" || isType(entry)),
      );
      if (members.length === 0)
        return reaches && isStatic ? this.inWildcards(this.ownMembers(each.type, "*"), name, want) : MISSING;
      const suited = members.filter(({ entry }) => !!entry.static === isStatic && fitsArity(entry, want));
      const found = this.pick(suited.length > 0 ? suited : members, want, {
        ...contextOf(each),
        receiver: actual ?? whole,
      });
      // An overload that takes these arguments may be inherited.
      if (members.some(({ entry }) => fitsArity(entry, want))) return found;
      misfit = undefined;
      return MISSING;
    };
    const own = inheritedOnly ? MISSING : search(whole);
    if (own !== MISSING) return own;
    for (const each of this.lineage(whole).types.slice(1)) {
      const found = search(each);
      if (found !== MISSING) return found;
    }
    if (!overloads || misfit !== MISSING) return misfit;
    return this.pick(
      this.lineage(whole).foreign.flatMap((base) => extensionsOf(this.evaluator, base, name)),
      want,
      { receiver: whole },
    );
  }

  private inModule(
    source: Source,
    name: string,
    want: Want,
    hidden: Entry["visibleTo"],
    withWildcards: boolean,
  ): Found {
    const isVisible = (entry: Entry): boolean => isTopLevel(entry) && entry.visibleTo !== hidden;
    this.repository.dependencies.add(topKey(source.path, name));
    const own = entriesNamed(source, name, isVisible);
    // A prototype, or one overload of several, is not the last word on a name that other files share.
    const isShared = ({ entry }: Declared): boolean =>
      !!entry.kind && !entry.visibleTo && (!!entry.declaredOnly || !!entry.arity);
    if (!withWildcards && source.outline.package !== undefined && own.length > 0 && own.every(isShared)) return MISSING;
    const found = this.pick(own, want, {});
    if (found !== MISSING || !withWildcards || name === "default" || name === MODULE_VALUE) return found;
    this.repository.dependencies.add(fileKey(source.path));
    return this.inWildcards(
      wildcardsFor(name, source, this.repository).filter(({ entry }) => isVisible(entry)),
      name,
      want,
    );
  }

  private inWildcards(wildcards: Declared[], name: string, want: Want): Found {
    for (const { entry, source } of wildcards) {
      let found: Found = MISSING;
      this.evaluator.guarded(entry, name, () => {
        const value = this.evaluator.evaluate(entry.value ?? null, source, {}, "value");
        if (value && value.is !== "outside") found = this.evaluator.findMember(value, name, want);
        return undefined;
      });
      if (found !== MISSING) return found;
    }
    return MISSING;
  }

  private inPackage(packageName: string, from: Source, name: string, want: Want): Found {
    this.repository.dependencies.add(topKey(from.path, name));
    if (this.unit) return this.pick(this.unit.find(packageName, name, from, want), want, {});
    const candidates = [...new Set([from, ...this.repository.defining(name, from.language)])].flatMap((source) => {
      if (source.outline.package === undefined) return [];
      return entriesNamed(source, name, (entry) => {
        const isReachable = !!entry.kind && !entry.attachedTo && (entry.visibleTo !== "file" || source === from);
        const owner = source.outline.entries[entry.owner ?? -1];
        return isReachable && (!owner || owner.kind === "module") && namespaceOf(source, entry) === packageName;
      });
    });
    return this.pick(candidates, want, {});
  }

  private pick(candidates: Declared[], want: Want, context: Context): Found {
    if (candidates.length === 0) return MISSING;
    if (typeof want === "object")
      return pickOverload(
        this.evaluator,
        candidates.map((each) => ({ ...each, context, distance: 0 })),
        want,
        false,
      );
    const values = choose(candidates, want, this.origin).map((each) => this.evaluator.declared(each, context, want));
    return values.length === 1 ? values[0] : oneOf(values);
  }
}

export function contextOf({ type, typeArguments }: Instance): Context {
  const names = typeArguments.length > 0 ? type.entry.typeParameters : undefined;
  return names ? { typeArguments: new Map(names.map((name, place) => [name, typeArguments[place]])) } : {};
}
