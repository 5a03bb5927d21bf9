// What the parts of the evaluator may ask of each other. Terms nest, so they call each other back through these.
import type { Term } from "../../languages/core/terms";
import type { Entry } from "../../languages/facts";
import type { Repository, Source } from "./repository";
import type { Context, Declared, Foreign, Found, Instance, Known, Value, Want } from "./values";

export interface Evaluation {
  readonly repository: Repository;
  readonly names: NameLookup;
  readonly types: TypeLookup;
  /** How often `guarded` has given no answer. What was found meanwhile may hold only for the question under way. */
  readonly refusals: number;
  evaluate(term: Term, source: Source, context: Context, want: Want): Value;
  /** A definition stands for itself, and an alias for its value. */
  declared(declared: Declared, context: Context, want: Want): Value;
  /** Definitions may refer to each other in circles, in which case the inner question has no answer. */
  guarded(entry: Entry, purpose: string, evaluate: () => Value): Value;
  findMember(owner: Known, name: string, want: Want): Found;
  /** The name as a wildcard import of this value brings it in. */
  broughtBy(target: Known, name: string, want: Want): Found;
  /** Those of some namesakes that a use can mean at all. */
  eligible(candidates: Declared[], want: Want): Declared[];
  /** The wildcards to try, in turn. */
  preferredFirst(wildcards: Declared[]): Declared[];
  /** Applies a function to each thing that a value may be, through variables and aliases. */
  plain(value: Value, apply: (value: Known) => Value): Value;
  /** What a variable holds, or what an alias of a type names. Undefined if that may be one of several. */
  typeOf(value: Value): Value;
  moduleValue(module: Known): Value;
}

export interface NameLookup {
  member(owner: Known, name: string, want: Want): Found;
  inWildcards(wildcards: Declared[], name: string, want: Want): Found;
  /** The value of the candidates that suit the use best. */
  pick(candidates: Declared[], want: Want, context: Context): Found;
}

export interface TypeLookup {
  /** The members of this name that a type itself declares, in its body or elsewhere. */
  ownMembers(type: Declared, name: string): Declared[];
  lineage(start: Instance): Lineage;
  /** Its own, or else an inherited one. */
  member(receiver: Instance, name: string, want: Want, isStatic: boolean): Found;
}

export interface Lineage {
  /** The type and all it inherits from, in the order that members are looked up. */
  types: Instance[];
  /** Some of them inherit from outside the repository, or from something unknown. */
  hasUnknownBase: boolean;
  /** The bases outside the repository that are known by name. */
  foreign: Foreign[];
}
