// What extraction learns from one file. It depends on nothing but that file's path and text.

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

/** What other files can see of this one. Plain JSON without positions, so that moving lines leaves it equal. */
export type Outline = Record<string, unknown>;

/** The calls and other uses that only this file's own resolution needs. Plain JSON. */
export type References = Record<string, unknown>;

export interface FileFacts {
  /** In source order, an owner before its members. A definition is referred to by its place in this list. */
  definitions: Definition[];
  comments: Span[];
  outline: Outline;
  references: References;
}
