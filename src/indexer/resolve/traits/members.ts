// The fields, methods and associated items of a type, in the order that the compiler tries them.
import type { TraitRules } from "../../../languages/core/language";
import { ANY_OWNER } from "../../../languages/core/terms";
import type { Entry } from "../../../languages/facts";
import { entriesNamed } from "../entries";
import { isDefined } from "../foreign";
import { memberKey } from "../keys";
import type { Source } from "../repository";
import {
  contextOf,
  type Declared,
  type Foreign,
  type Found,
  type Instance,
  type Known,
  MISSING,
  OUTSIDE,
  oneOf,
  type SymbolValue,
  type Value,
  type Want,
} from "../values";
import { type Candidate, isCallableOn, mayTake, preferred } from "./candidates";
import { Implementations, nameOf } from "./implementations";
import { type Bindings, isBound, isSameType, type TypeQuestions } from "./inference";

/** The associated type that says what a type dereferences to. */
export const TARGET = "Target";
const MAX_DEREFERENCES = 6;

interface Search {
  /** Only these traits' members are meant, if any of them has the name. */
  traits?: Known[];
  /** Set for `value.name()`. */
  call?: {
    /** The name of the type that was dereferenced last. */
    wrapper: string | undefined;
    /** Filled with what is only taken if nothing else is found, also by dereferencing further. */
    doubtful: Candidate[][];
  };
}

export class Members {
  readonly implementations: Implementations;
  private readonly inTraits = new Map<string, Declared[]>();
  private readonly attached = new Map<Entry | string, Map<string, Declared[]>>();

  constructor(
    private readonly types: TypeQuestions,
    private readonly rules: TraitRules,
    private readonly origin: Source,
  ) {
    this.implementations = new Implementations(types, origin);
  }

  /** The first answer for a type, or for what it dereferences to. */
  dereferencing(start: Known, ask: (type: Known) => Found): Found {
    let type: Value = start;
    for (let steps = 0; type && steps < MAX_DEREFERENCES; steps++) {
      const found = ask(type);
      if (found !== MISSING) return found;
      const target: Found = this.ofType(type, TARGET, "type");
      if (target === MISSING) return MISSING;
      type = target;
    }
    return undefined;
  }

  /** A field or an enum's variant. */
  field(receiver: Known, name: string): Found {
    return this.dereferencing(receiver, (type) => {
      if (type.is !== "instance") return type.is === "foreign" ? this.inLibrary(type, name, type) : MISSING;
      const own = this.types.types.ownMembers(type.type, name).filter(({ entry }) => isPartOfData(entry));
      return this.types.names.pick(own, "value", contextOf(type));
    });
  }

  method(receiver: Known, name: string, want: Want): Found {
    const doubtful: Candidate[][] = [];
    let last: Known | undefined;
    const found = this.dereferencing(receiver, (type) => {
      const wrapper = last && nameOf(last);
      last = type;
      return this.ofType(type, name, want, { call: { wrapper, doubtful } });
    });
    if (found !== MISSING) return found;
    if (doubtful[0]) return this.best(doubtful[0], receiver, want);
    return this.isSurelyOutside(last ?? receiver, name) ? OUTSIDE : MISSING;
  }

  /** An unknown wrapper may dereference to anything, and a name that looks foreign may be one that we failed to find. */
  isSurelyOutside(type: Known, name: string): boolean {
    if (type.is !== "foreign" || this.declaredInTraits(name).length > 0) return false;
    if (this.rules.libraryType(type.name)) return true;
    return type.typeArguments.length === 0 && !isDefined(this.types.repository, type.name, this.origin);
  }

  /** A method or associated item of the type itself. An associated type is given as the type that it stands for. */
  ofType(type: Known, name: string, want: Want, { traits: among = [], call }: Search = {}): Found {
    const { implementations } = this;
    const bounds = implementations.boundsOf(type);
    for (const bound of bounds) {
      const given = bound.associated?.(name);
      if (given) return given;
    }
    const traits = among.filter((trait) => this.declares(trait, name));
    const isWanted = (trait: Value): boolean => traits.length === 0 || traits.some((each) => isSameType(each, trait));
    const suits = ({ member, block }: Candidate): boolean =>
      isWanted(block && implementations.traitOf(block)) && (!call || isCallableOn(member.entry, call.wrapper));

    const declared = this.ofBounds(bounds.filter(isBound).filter(isWanted), type, name);
    if (declared.length > 0) return this.best(declared, type, want);
    for (const bound of traits.length > 0 ? [] : bounds) {
      const found = bound.is === "foreign" ? this.inLibrary(bound, name, type) : MISSING;
      if (found !== MISSING) return found;
    }
    const attached = this.attachedTo(type, name, want).filter(
      (each) => suits(each) && mayTake(each, type, want, this.types),
    );
    if (call && type.is === "foreign" && attached.some(({ member }) => member.entry.mayBePolyfill)) return undefined;
    if (attached.length > 0) return this.best(attached, type, want, !!call);
    const provided = this.provided(type, name, want).filter(suits);
    const certain = provided.filter(({ isDoubtful }) => !isDoubtful);
    if (certain.length > 0) return this.best(certain, type, want, !!call);
    const common = name === TARGET ? MISSING : this.ofForeignTraits(type, name);
    if (common !== MISSING || provided.length === 0) return common;
    call?.doubtful.push(provided);
    return call ? MISSING : this.best(provided, type, want);
  }

  /** What the library's traits give a type: those that it implements, and those that any type is taken to. */
  private ofForeignTraits(type: Known, name: string): Found {
    for (const trait of type.is === "instance" ? this.implementations.foreignTraitsOf(type) : []) {
      const associated = (item: string): Value => (item === name ? undefined : this.types.associatedType(type, item));
      const found = this.inLibrary({ ...trait, associated }, name, type);
      if (found !== MISSING) return found;
    }
    return this.inLibrary({ is: "foreign", name: ANY_OWNER, typeArguments: [], from: this.origin }, name, type);
  }

  declares(trait: Known, name: string): boolean {
    return isBound(trait) && this.declaredInTraits(name).some((member) => isOwnedBy(member, trait.type));
  }

  private ofBounds(bounds: Instance[], type: Known, name: string): Candidate[] {
    for (const bound of bounds) {
      const own = this.declaredInTraits(name).filter((member) => isOwnedBy(member, bound.type));
      if (own.length > 0)
        return own.map((member) => ({ member, bindings: new Map(contextOf(bound).typeArguments).set("Self", type) }));
    }
    return [];
  }

  /** What is written in the type's body, or in a block for it. */
  private attachedTo(type: Known, name: string, want: Want): Candidate[] {
    const { implementations } = this;
    const known = this.attached.getOrInsertComputed(
      type.is === "instance" ? type.type.entry : nameOf(type),
      () => new Map(),
    );
    return known
      .getOrInsertComputed(name, () => this.findAttached(type, name))
      .flatMap((member): Candidate | [] => {
        const block = implementations.blockOf(member);
        if (!block) return { member, bindings: new Map(type.is === "instance" ? contextOf(type).typeArguments : []) };
        const trait = implementations.traitOf(block);
        // A foreign type has methods that we do not know of, and those are meant unless the trait was asked for.
        if (type.is !== "instance" && want !== "type" && isBound(trait) && !implementations.isInScope(trait.type))
          return [];
        const bindings = implementations.bind(block, type);
        return bindings ? { member, block, bindings } : [];
      });
  }

  private findAttached(type: Known, name: string): Declared[] {
    const { types } = this;
    if (type.is === "instance")
      return types.types.ownMembers(type.type, name).filter(({ entry }) => entry.kind !== "field");
    const typeName = nameOf(type);
    types.repository.dependencies.add(memberKey(typeName, name));
    return types.repository.defining(name, this.origin.language, typeName).flatMap((home) =>
      entriesNamed(home, name, ({ attachedTo }) => {
        return attachedTo?.name === typeName && types.evaluate(attachedTo.type, home, {}, "type")?.is !== "symbol";
      }),
    );
  }

  /** What a trait gives the type: a default, or a member of a block for every type that meets some bounds. */
  private provided(type: Known, name: string, want: Want): Candidate[] {
    const { implementations, types } = this;
    return this.declaredInTraits(name).flatMap((declared) => {
      const { source } = declared;
      const place = declared.entry.owner ?? -1;
      const trait = { source, place, entry: source.outline.entries[place] as Entry };
      return implementations.find(trait, type).flatMap(({ block, bindings, isDoubtful }): Candidate | [] => {
        const isBlanket = block.entry.attachedTo?.name === ANY_OWNER;
        if ((isBlanket || type.is !== "instance") && want !== "type" && !implementations.isInScope(trait)) return [];
        const [own] = entriesNamed(block.source, name, ({ partOf }) => partOf?.[1] === block.place);
        if (own) return { member: own, block, bindings, isDoubtful };
        const applied = types.evaluate(
          block.entry.bases?.[0] ?? null,
          block.source,
          { typeArguments: bindings },
          "value",
        );
        const inTrait = new Map(isBound(applied) ? contextOf(applied).typeArguments : []).set("Self", type);
        return { member: declared, block, bindings: inTrait, isDoubtful };
      });
    });
  }

  private declaredInTraits(name: string): Declared[] {
    return this.inTraits.getOrInsertComputed(name, () => {
      const { repository } = this.types;
      repository.dependencies.add(memberKey(ANY_OWNER, name));
      return repository.defining(name, this.origin.language, ANY_OWNER).flatMap((home) => {
        return entriesNamed(home, name, ({ owner }) => home.outline.entries[owner ?? -1]?.kind === "trait");
      });
    });
  }

  private inLibrary(type: Foreign, name: string, receiver: Known): Found {
    const described = this.rules.libraryType(type.name);
    const entry = described?.member(name);
    if (!described || !entry) return MISSING;
    const typeArguments: Bindings = new Map([["Self", receiver]]);
    for (const [place, parameter] of described.typeParameters.entries())
      typeArguments.set(parameter, type.associated?.(parameter) ?? type.typeArguments[place]);
    if (entry.kind === "type") return this.types.evaluate(entry.value ?? null, this.origin, { typeArguments }, "value");
    return { is: "library", entry, source: this.origin, context: { typeArguments } };
  }

  private best(candidates: Candidate[], type: Known, want: Want, isCall = false): Value {
    const inBuild = this.types.eligible(
      candidates.map(({ member }) => member),
      want,
    );
    const eligible = candidates.filter(({ member }) => inBuild.includes(member));
    const left =
      eligible.length > 1 ? preferred(eligible, { type, want, isCall }, this.types, this.implementations) : eligible;
    const values = left.map(({ member, bindings }): SymbolValue => {
      return {
        is: "symbol",
        source: member.source,
        place: member.place,
        entry: member.entry,
        context: { typeArguments: bindings },
      };
    });
    return values[0]?.entry.kind === "type"
      ? this.standsFor(values[0])
      : values.length === 1
        ? values[0]
        : oneOf(values);
  }

  /** An associated type is what a block sets it to, or else anything that meets its bounds. */
  private standsFor({ entry, source, context }: SymbolValue): Value {
    return this.types.guarded(entry, "value", () => {
      return this.types.evaluate(entry.value ?? ["|", ...(entry.bases ?? [])], source, context, "value");
    });
  }
}

const isPartOfData = ({ kind, attachedTo }: Entry): boolean => !attachedTo && (kind === "field" || kind === "constant");

const isOwnedBy = ({ source, entry }: Declared, owner: Declared): boolean =>
  entry.owner === owner.place && source.path === owner.source.path;
