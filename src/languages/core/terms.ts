// Terms say what an expression stands for, in any language, without yet knowing any other file.
// A type is written as a value of that type, so one evaluator serves both.

/** Null is an unknown value, and a string is a name to look up from the top of the file. */
export type Term<Leaf = never> =
  | null
  | string
  | Leaf
  | readonly ["outside"]
  /** A value of a type that the language itself provides, with its type arguments. Only for `Language.overloads`. */
  | readonly ["builtin", string, ...Term<Leaf>[]]
  /** The overload that takes these arguments. Labels are joined by spaces: `_` for none, and `*` for any. */
  | readonly ["given", callee: Term<Leaf>, argumentCount: number, labels: string | null, ...Term<Leaf>[]]
  | readonly ["entry", number]
  | readonly ["import", string]
  | readonly [".", Term<Leaf>, string]
  /** A member of an enclosing type or namespace if it has one of that name, and otherwise the last term. */
  | readonly ["in", Term<Leaf>, string, Term<Leaf>]
  | readonly ["()", callee: Term<Leaf>, argumentCount: number, ...arguments: Term<Leaf>[]]
  | readonly ["new" | "fn", Term<Leaf>, ...Term<Leaf>[]]
  | readonly ["self" | "super" | "class" | "[]" | "each", Term<Leaf>]
  | readonly ["param" | "at", Term<Leaf>, number]
  | readonly ["var", string, Term<Leaf>]
  /** A record holds names and their terms in turn. */
  | readonly ["|" | "tuple" | "record", ...Term<Leaf>[]]
  | TraitTerm<Leaf>;

/** Only for `Language.traits`. */
type TraitTerm<Leaf> =
  /** One of the file's `References.shared`. */
  | readonly ["shared", number]
  /** The value behind a reference of this kind, or with the empty string behind none. */
  | readonly ["&", Term<Leaf>, ReferenceKind]
  /** A type as an implementer of one trait, for the member that follows. */
  | readonly ["as", type: Term<Leaf>, trait: Term<Leaf>]
  /** A function with its type arguments. */
  | readonly ["with", Term<Leaf>, ...Term<Leaf>[]]
  | readonly ["macro", Term<Leaf>]
  /** What a reference or a pointer points to. */
  | readonly ["*", Term<Leaf>]
  /** What a term stands for in the builds that meet these conditions. */
  | readonly ["when", Term<Leaf>, ...string[]];

export type ReferenceKind = "&" | "&mut" | "";

/** The name of the alias that holds what a module itself stands for when it is called: `module.exports = f`. */
export const MODULE_VALUE = "=";
/** The name of a use whose text does not spell what it refers to. */
export const UNSPELT = "=";
/** The name of a use that hands on a whole module, so that any of its functions may be called. */
export const WHOLE_MODULE = "*";
/** The name of an alias that adds `bases` to the type it is attached to. */
export const ADDED_BASES = ":";
/** Stands for the name of whatever type a member is attached to. */
export const ANY_OWNER = "*";
/** An argument count that fits every overload. */
export const ANY_COUNT = -1;

/** Known not to be defined in the repository: a literal, or a built-in type. */
export const outside = ["outside"] as const;

export const builtIn = <L>(name: string, typeArguments: Term<L>[] = []): Term<L> => ["builtin", name, ...typeArguments];

/** The module that `Language.locate` finds for this specifier. */
export const imported = (specifier: string): Term => ["import", specifier];

export const member = <L>(owner: Term<L>, name: string): Term<L> =>
  owner === null || owner === outside ? owner : [".", owner, name];

/** What calling this gives: a function's result, or an instance of a class. */
export const result = <L>(callee: Term<L>, argumentCount = ANY_COUNT): Term<L> =>
  callee === null || callee === outside ? null : ["()", callee, argumentCount];

export const instance = <L>(type: Term<L>, typeArguments: Term<L>[] = []): Term<L> =>
  type === null ? null : ["new", type, ...withoutUnknownTail(typeArguments)];

/** The receiver of a method of this type. As a result, it is whatever the method was called on. */
export const self = <L>(type: Term<L>): Term<L> => (type === null ? null : ["self", type]);

/** A value whose members are only those that this value inherits. */
export const inherited = <L>(value: Term<L>): Term<L> => (value === null ? null : ["super", value]);

/** The class of a value, which constructs when it is called. */
export const classOf = <L>(value: Term<L>): Term<L> => (value === null ? null : ["class", value]);

/** A built-in list, map, option or the like, holding such elements. `Language.holders` describes its methods. */
export const holder = <L>(element: Term<L>): Term<L> => ["[]", element];

/** What indexing, iterating or unwrapping a holder gives. */
export const element = <L>(value: Term<L>): Term<L> => (value === null || value === outside ? null : ["each", value]);

export const tuple = <L>(items: Term<L>[]): Term<L> => ["tuple", ...withoutUnknownTail(items)];

/** A value of a type that has no name, and whose fields are no symbols. */
export function record<L>(fields: [name: string, value: Term<L>][]): Term<L> {
  const telling = fields.filter(([, value]) => value !== null && value !== outside);
  return telling.length > 0 ? ["record", ...telling.flat()] : null;
}

export function fieldOf(fields: readonly Term[], name: string): Term {
  const place = fields.findIndex((field, at) => at % 2 === 1 && field === name);
  return place < 0 ? null : (fields[place + 1] ?? null);
}

/** An item of a tuple. A value that is no tuple is its own first item, as in Go's `v, ok := m[k]`. */
export const item = <L>(value: Term<L>, place: number): Term<L> => (value === null ? null : ["at", value, place]);

export const lambda = <L>(returns: Term<L>, parameters: Term<L>[] = []): Term<L> => [
  "fn",
  returns,
  ...withoutUnknownTail(parameters),
];

export const parameter = <L>(callee: Term<L>, place: number): Term<L> =>
  callee === null || callee === outside ? null : ["param", callee, place];

/** Stands for the type argument of that name, or for a value of its bound when there is none. */
export const typeVariable = <L>(name: string, bound: Term<L> = null): Term<L> => ["var", name, bound];

/** One of several values. A call on it resolves only when all that have the member agree. */
export function either<L>(options: Term<L>[]): Term<L> {
  const known = [...new Set(options)].filter((option) => option !== null);
  return known.length > 1 ? ["|", ...known] : (known[0] ?? null);
}

export function withoutUnknownTail<L>(terms: Term<L>[]): Term<L>[] {
  return terms.slice(0, terms.findLastIndex((term) => term !== null) + 1);
}
