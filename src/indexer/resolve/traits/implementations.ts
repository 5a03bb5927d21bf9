// Which block implements a trait for a type, and which traits a file has brought into scope.
import { ADDED_BASES, ANY_OWNER, type Term } from "../../../languages/core/terms";
import type { Entry } from "../../../languages/facts";
import { entriesNamed } from "../entries";
import { entryKey, memberKey } from "../keys";
import type { Source } from "../repository";
import { type Declared, type Foreign, type Instance, type Known, MISSING, sameEntry, type Value } from "../values";
import { type Bindings, isBound, isSameType, match, type TypeQuestions, withoutReference } from "./inference";

/** A block as it applies to one type. */
export interface Implementation {
  block: Declared;
  bindings: Bindings;
  /** It rests on a trait from outside the repository, which the type may well not implement. */
  isDoubtful: boolean;
}

type Verdict = "yes" | "maybe" | "no";

const MAX_BOUND_DEPTH = 4;

/** The name under which members are attached to a type. */
export function nameOf(type: Known): string {
  return type.is === "instance" ? type.type.entry.name : type.is === "foreign" ? type.name : type.is;
}

export class Implementations {
  private readonly blocks = new Map<Entry, Map<string, Declared[]>>();
  private readonly traits = new Map<Entry, Value>();
  private readonly inScope = new Map<Entry, boolean>();

  constructor(
    private readonly types: TypeQuestions,
    private readonly origin: Source,
  ) {}

  /** The block that a member stands in, if that is generic or implements a trait. */
  blockOf({ source, entry: { partOf } }: Declared): Declared | undefined {
    const place = partOf?.[0] === "entry" ? (partOf[1] as number) : -1;
    const entry = source.outline.entries[place];
    if (entry) this.types.repository.dependencies.add(entryKey(source.path, source.outline, entry));
    return entry && { source, place, entry };
  }

  /** Undefined for a block that implements none. */
  traitOf({ source, entry }: Declared): Value {
    return this.traits.getOrInsertComputed(entry, () =>
      this.types.evaluate(entry.bases?.[0] ?? null, source, {}, "value"),
    );
  }

  /** Undefined if a block for one named type is for another, or for other type arguments. */
  bind(block: Declared, type: Known): Bindings | undefined {
    const bindings: Bindings = new Map([["Self", type]]);
    return match(this.types, block.entry.value ?? null, block.source, type, bindings) ? bindings : undefined;
  }

  /** The bounds that a value is known to meet, with all that they inherit. */
  boundsOf(value: Value): (Instance | Foreign)[] {
    if (value?.is === "either") return value.options.flatMap((option) => this.boundsOf(option));
    if (!isBound(value)) return value?.is === "foreign" ? [value] : [];
    const { types, foreign } = this.types.types.lineage(value);
    return [value, ...types.slice(1), ...foreign];
  }

  /** The blocks for the type itself, or else those for every type that meets some bounds. */
  find(trait: Declared, type: Known, depth = 0): Implementation[] {
    const own = this.blocksFor(trait, type, nameOf(type)).flatMap((block) => {
      const bindings = this.bind(block, type);
      return bindings ? { block, bindings, isDoubtful: false } : [];
    });
    if (own.length > 0 || depth > MAX_BOUND_DEPTH) return own;
    return this.blocksFor(trait, type, ANY_OWNER).flatMap((block) => {
      const variable = block.entry.value;
      // One for `&T` only passes on what `T` implements.
      if (!Array.isArray(variable) || variable[0] !== "var") return [];
      const bindings: Bindings = new Map<string, Value>([["Self", type]]).set(variable[1], withoutReference(type));
      const verdict = this.meets(type, variable[2], block.source, depth + 1);
      return verdict === "no" ? [] : { block, bindings, isDoubtful: verdict === "maybe" };
    });
  }

  private meets(type: Known, written: Term, source: Source, depth: number): Verdict {
    const value = this.types.evaluate(written, source, {}, "value");
    const verdicts = (value?.is === "either" ? value.options : value ? [value] : []).map((bound): Verdict => {
      if (this.boundsOf(type).some((known) => isSameType(known, bound))) return "yes";
      if (!isBound(bound)) return "maybe";
      const found = this.find(bound.type, type, depth);
      return found.length === 0 ? "no" : found.every(({ isDoubtful }) => isDoubtful) ? "maybe" : "yes";
    });
    // One without bounds applies to a pointer as well as to what it points to, whose own methods are the likelier.
    return verdicts.includes("no") ? "no" : verdicts.includes("yes") ? "yes" : "maybe";
  }

  /** A block is no symbol. It stands with its trait or its type, or is found by a member that it must define. */
  private blocksFor(trait: Declared, type: Known, typeName: string): Declared[] {
    const { repository } = this.types;
    const home = type.is === "instance" && typeName !== ANY_OWNER ? type.type.source : trait.source;
    const known = this.blocks.getOrInsertComputed(trait.entry, () => new Map());
    return known.getOrInsertComputed(`${typeName} ${home.path}`, () => {
      const { requires = ADDED_BASES } = trait.entry;
      repository.dependencies.add(entryKey(trait.source.path, trait.source.outline, trait.entry));
      repository.dependencies.add(memberKey(typeName, ADDED_BASES)).add(memberKey(typeName, requires));
      const homes = new Set([
        trait.source,
        home,
        this.origin,
        ...repository.defining(requires, home.language, typeName),
      ]);
      const blocks = [...homes].flatMap((source) =>
        entriesNamed(source, ADDED_BASES, ({ attachedTo }) => attachedTo?.name === typeName),
      );
      return blocks.filter((block) => {
        const implemented = this.traitOf(block);
        return isBound(implemented) && sameEntry(implemented.type, trait);
      });
    });
  }

  /** The foreign traits that a type implements in its own file, such as the one for iterators. */
  foreignTraitsOf({ type }: Instance): Foreign[] {
    this.types.repository.dependencies.add(memberKey(type.entry.name, ADDED_BASES));
    return entriesNamed(type.source, ADDED_BASES, ({ attachedTo }) => attachedTo?.name === type.entry.name)
      .map((block) => this.traitOf(block))
      .filter((trait) => trait?.is === "foreign");
  }

  /** Whether any part of the file that is being resolved can call a trait's methods. */
  isInScope(trait: Declared): boolean {
    return this.inScope.getOrInsertComputed(trait.entry, () => {
      const { types, origin } = this;
      const { name } = trait.entry;
      const isImport = ({ kind, value }: Entry): boolean => !kind && value?.[0] === "." && value[2] === name;
      if (trait.source.path === origin.path || origin.outline.entries.some(isImport)) return true;
      const wildcards = origin.outline.entries.flatMap((entry, place) => {
        return entry.name === "*" ? { source: origin, place, entry } : [];
      });
      // A prelude may pass a trait on without its name.
      return [name, "_"].some((each) => types.names.inWildcards(wildcards, each, "type") !== MISSING);
    });
  }
}
