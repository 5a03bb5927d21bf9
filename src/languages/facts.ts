// What extraction learns from one file. It depends on nothing but that file's path and text.
import type { Term } from "./core/terms";

export type SymbolKind =
  | "function"
  | "method"
  | "macro"
  | "class"
  | "interface"
  | "struct"
  | "enum"
  | "trait"
  | "type"
  | "module"
  | "constant"
  | "variable"
  | "field";

/** Offsets count UTF-16 code units, and `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

/** Lines count from 1. The span covers the whole definition, with its decorators and without its doc comment. */
export interface Definition extends Span {
  name: string;
  /** Owners and name joined by dots in every language, without the file's module path: `Cart.total`. */
  qualified: string;
  kind: SymbolKind;
  /** The line of the name. */
  line: number;
  startLine: number;
  endLine: number;
  /** The offset of a function's or type's body, if it has one. */
  bodyStart?: number;
  /** One line of at most 160 characters, starting at the name: `total(discount?: Discount): Cents`. */
  signature: string;
}

/** A definition or an alias, as resolution sees it. `Leaf` is only for extraction, whose terms are not yet linked. */
export interface Entry<Leaf = never> {
  /** An alias named `*` brings in every name of its value. */
  name: string;
  /** Absent for an alias: an import or export, which stands for its `value`. */
  kind?: SymbolKind;
  /** The entry in whose body this one stands. */
  owner?: number;
  /** For a member declared outside its type: that type, and the last part of its name. */
  attachedTo?: { name: string; type: Term<Leaf> };
  /** Who sees the name, when not everyone does. A `local` one is reached by its place alone. */
  visibleTo?: "local" | "file" | "importers";
  /** What a variable or property holds, or a value of the type that a type alias names. */
  value?: Term<Leaf>;
  returns?: Term<Leaf>;
  /** The declared parameters, from which a lambda that is passed to one takes its own parameters' types. */
  parameters?: Term<Leaf>[];
  /** The least and the most arguments, where a language overloads; a most of -1 is no limit. */
  arity?: [number, number];
  /** What a call must label its arguments with: `_` for nothing. A `?` follows those that may be left out. */
  labels?: string[];
  typeParameters?: string[];
  /** Values of the types that a type inherits from, or of the interface that an attached method implements. */
  bases?: Term<Leaf>[];
  /** The `ADDED_BASES` entry of the block that it stands in, whose `value` says which types the block is for. */
  partOf?: Term<Leaf>;
  /** How a method takes the value that it is called on: `self`, `&`, `&mut`, or inside the type of this name. */
  receiver?: string;
  /** A member that each implementation of a trait must define, by which those are found. */
  requires?: string;
  /** Only builds that meet all of these have it. `Language.traits` or `Language.includes` reads them. */
  condition?: string[];
  /** Belongs to the type itself, which tells it from a namesake that belongs to instances. */
  static?: true;
  /** Yields to a namesake that is not: a declaration whose body another part of the program gives. */
  declaredOnly?: true;
  /** An extension that may stand beside a member of a library's type, as when only some builds have it. */
  mayBePolyfill?: true;
  /** No symbol at all. It makes a name visible, and stands for the body that `Language.includes` finds. */
  isPrototype?: true;
}

/** What other files can see of this one. Plain JSON without positions, so that moving lines leaves it equal. */
export interface Outline {
  /** One for each definition, in the same order, and then the aliases and prototypes. */
  entries: Entry[];
  /** Files of one package see each other's names. The empty string is the global namespace. */
  package?: string;
  /** Left out of the default build, so that its definitions yield to their namesakes. */
  dormant?: true;
  /** The files that it pastes in, as specifiers for `Language.locate`, and in which builds. */
  includes?: [specifier: string, ...condition: string[]][];
  /** The language that read it, where its extension says another. */
  language?: string;
}

/** The calls and other uses that only this file's own resolution needs. Plain JSON. */
export interface References {
  /** With `Language.includes`: what a build must meet to compile the lines after each of these. The first is always met. */
  conditions?: [line: number, ...condition: string[]][];
  /** Each distinct callee, with the line and the caller (-1 at the top level) of each of its sites. */
  calls: [name: string, callee: Term, argumentCount: number, ...sites: number[]][];
  /** Each distinct reference that is no call, with its sites. Without a term it may mean anything of that name. */
  uses: [name: string, used: Term, ...sites: number[]][];
  /** The definitions whose own text says that they may be called without being named. */
  implicit?: number[];
  /** Its types' overriding methods are among those, whatever their bases. */
  marksOverrides?: true;
  /** The imports that give another name to what they bring in. */
  renamed?: [name: string, imported: Term, line: number, alias: string][];
  /** The parts that the terms above have in common. Each refers only to earlier ones. */
  shared?: Term[] | undefined;
}

export interface FileFacts {
  /** In source order, an owner before its members. A definition is referred to by its place in this list. */
  definitions: Definition[];
  comments: Span[];
  outline: Outline;
  references: References;
}
