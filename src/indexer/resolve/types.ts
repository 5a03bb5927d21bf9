// What a type declares and inherits.
import { ADDED_BASES } from "../../languages/core/terms";
import type { Entry } from "../../languages/facts";
import { fitsArity } from "./choose";
import { entriesNamed, fullName, namespaceOf } from "./entries";
import type { Evaluation, Lineage, TypeLookup } from "./evaluation";
import { extensionsOf } from "./foreign";
import { memberKey, topKey } from "./keys";
import { overloadInType, yieldsToMembers } from "./overloads";
import type { Repository, Source } from "./repository";
import type { Unit } from "./unit";
import {
  contextOf,
  type Declared,
  type Found,
  type Instance,
  isType,
  MISSING,
  sameEntry,
  type Value,
  type Want,
} from "./values";

const MAX_ANCESTORS = 64;

export class Types implements TypeLookup {
  private readonly lineages = new Map<Entry, Lineage>();

  constructor(
    private readonly evaluator: Evaluation,
    private readonly repository: Repository,
    private readonly unit: Unit | undefined,
  ) {}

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
  partsOf(type: Declared): Declared[] {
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
    const lineage: Lineage = { types: [start], hasUnknownBase: false, foreign: [] };
    this.evaluator.guarded(start.type.entry, "bases", () => {
      for (const base of this.bases(start)) {
        const inherited =
          base?.is === "instance"
            ? this.lineage(base)
            : { types: [], hasUnknownBase: true, foreign: base?.is === "foreign" ? [base] : [] };
        // A shared ancestor comes after all that inherit from it.
        const earlier = lineage.types.filter(
          (each, place) => place === 0 || !inherited.types.some(({ type }) => sameEntry(type, each.type)),
        );
        lineage.types = [...earlier, ...inherited.types].slice(0, MAX_ANCESTORS);
        lineage.hasUnknownBase ||= inherited.hasUnknownBase;
        lineage.foreign = [...lineage.foreign, ...inherited.foreign].slice(0, MAX_ANCESTORS);
      }
      if (isPlain) this.lineages.set(start.type.entry, lineage);
      return undefined;
    });
    return lineage;
  }

  member(receiver: Instance, name: string, want: Want, isStatic: boolean): Found {
    const { inheritedOnly, actual, ...whole } = receiver;
    if (typeof want === "object") return overloadInType(this.evaluator, receiver, name, want, isStatic);
    const { overloads, reaches } = whole.type.source.language;
    const use = { isCall: typeof want === "number", isOnType: isStatic };
    let misfit: Found = MISSING;
    const isHidden = (extension: Declared): boolean =>
      yieldsToMembers(extension) &&
      this.lineage(whole).types.some(({ type }) =>
        this.ownMembers(type, name).some(
          ({ entry }) => !entry.attachedTo && entry.kind === extension.entry.kind && !entry.visibleTo,
        ),
      );
    const search = (each: Instance): Found => {
      const members = this.ownMembers(each.type, name)
        .filter(({ entry }) => reaches?.(entry, use) ?? (!overloads || want !== "type" || isType(entry)))
        .filter((member) => !isHidden(member));
      if (members.length === 0)
        return reaches && isStatic
          ? this.evaluator.names.inWildcards(this.ownMembers(each.type, "*"), name, want)
          : MISSING;
      const suited = members.filter(({ entry }) => !!entry.static === isStatic && fitsArity(entry, want));
      const found = this.evaluator.names.pick(suited.length > 0 ? suited : members, want, {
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
    return this.evaluator.names.pick(
      this.lineage(whole).foreign.flatMap((base) => extensionsOf(this.evaluator, base, name)),
      want,
      { receiver: whole },
    );
  }
}
