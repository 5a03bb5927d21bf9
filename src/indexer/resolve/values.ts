// What terms evaluate to. Undefined is an unknown value.
import type { ReferenceKind } from "../../languages/core/terms";
import type { Entry, SymbolKind } from "../../languages/facts";
import type { Source } from "./repository";

/** An entry of some file's outline. */
export interface Declared {
  source: Source;
  place: number;
  entry: Entry;
}

/** What type parameters and the receiver stand for inside a member. */
export interface Context {
  typeArguments?: ReadonlyMap<string, Value> | undefined;
  /** What a call's arguments say of a type parameter. */
  infer?: (name: string) => Value;
  receiver?: Value;
}

export interface SymbolValue extends Declared {
  is: "symbol";
  context: Context;
}

/** What a language with `traits` knows of a value besides its type. */
interface TypeDetails {
  reference?: ReferenceKind | undefined;
  /** The associated types that a bound sets: `Iterator<Item = T>`. */
  associated?: ((name: string) => Value) | undefined;
}

export interface Instance extends TypeDetails {
  is: "instance";
  type: Declared;
  typeArguments: Value[];
  /** Reached through `super`: the type's own members are skipped. */
  inheritedOnly?: true;
  /** Through `super`, what the calling method was itself called on. */
  actual?: Value;
}

/** A type from outside the repository, or a value of it, in a language with `overloads` or `traits`. */
export interface Foreign extends TypeDetails {
  is: "foreign";
  name: string;
  typeArguments: Value[];
  from: Source;
}

export type Known =
  | SymbolValue
  | Instance
  | Foreign
  | { is: "outside" }
  /** A function that `Language.traits` describes. */
  | { is: "library"; entry: Entry; source: Source; context: Context }
  | { is: "module"; path: string; source: Source | undefined; from: Source }
  | { is: "package"; name: string; from: Source }
  | { is: "holder"; element: Value; from: Source }
  | { is: "tuple"; items: Value[] }
  | { is: "record"; field: (name: string) => Value }
  | { is: "lambda"; returns: () => Value; parameter: (place: number) => Value }
  | { is: "either"; options: Known[] };

export type Value = Known | undefined;

export const OUTSIDE: Known = { is: "outside" };

/** A name that is not there, as opposed to one whose value is unknown. */
export const MISSING = Symbol("missing");
export type Found = Value | typeof MISSING;

/** What a name is looked up for, which decides between namesakes. A number is a call with that many arguments. */
export type Want = "type" | "value" | "macro" | number | Given;

/** A call in a language with `overloads`. */
export interface Given {
  count: number;
  labels?: string[] | undefined;
  argument: (place: number) => Value;
  from: Source;
  /** Set to ask for what a method overrides instead. */
  overriding?: Declared;
}

const TYPE_KINDS = new Set<SymbolKind | undefined>(["class", "interface", "struct", "enum", "trait", "type"]);

export const isType = (entry: Entry): boolean => TYPE_KINDS.has(entry.kind);
export const isFunction = ({ kind }: Entry): boolean => kind === "function" || kind === "method" || kind === "macro";
export const sameEntry = (a: Declared, b: Declared): boolean => a.place === b.place && a.source.path === b.source.path;

const MAX_OPTIONS = 8;

function isSame(a: Known, b: Known): boolean {
  if (a.is === "symbol" && b.is === "symbol") return sameEntry(a, b);
  if (a.is === "instance" && b.is === "instance") return sameEntry(a.type, b.type);
  if (a.is === "foreign" && b.is === "foreign") return a.name === b.name;
  return a === b;
}

export function oneOf(values: Value[]): Value {
  const options: Known[] = [];
  for (const value of values) {
    for (const option of value?.is === "either" ? value.options : value ? [value] : []) {
      if (!options.some((other) => isSame(option, other))) options.push(option);
    }
    if (options.length > MAX_OPTIONS) return undefined;
  }
  return options.length > 1 ? { is: "either", options } : options[0];
}

export function contextOf({ type, typeArguments }: Instance): Context {
  const names = typeArguments.length > 0 ? type.entry.typeParameters : undefined;
  return names ? { typeArguments: new Map(names.map((name, place) => [name, typeArguments[place]])) } : {};
}
