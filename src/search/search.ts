// What a search is, whichever tool or host it came from.

/** `basic` and `extended` are POSIX; `perl` also covers ripgrep and ag; `fixed` is plain text. */
export const DIALECTS = ["basic", "extended", "perl", "fixed"] as const;
export type Dialect = (typeof DIALECTS)[number];

/** `smart` ignores case when the pattern holds no capital letter. */
export const CASINGS = ["sensitive", "insensitive", "smart"] as const;
export type Casing = (typeof CASINGS)[number];

export interface Search {
  /** After shell unquoting. Empty when they come from a file. */
  patterns: string[];
  /** The patterns whose text is unknown, because the shell would expand something in them. */
  expanded?: string[];
  /** As written, relative to `directory`, possibly with shell globs. Empty means `directory` itself. */
  paths: string[];
  /** Absolute: where the tool runs, after any `cd`. Undefined when the command does not say, as in `cd "$X"`. */
  directory: string | undefined;
  /** File filters in ripgrep's form: `*.py` keeps, `!*.md` drops. */
  globs: string[];
  dialect: Dialect;
  casing: Casing;
}

/** One alternative of a pattern. */
export interface Branch {
  /** The runs of literal text that a matching line holds, in order: `foo.*bar\(` gives `foo` and `bar(`. */
  literals: string[];
  names: Name[];
  ignoreCase: boolean;
}

export interface Name {
  /** As searched, with its qualifiers: `Cart::total`. */
  text: string;
  /** The last part: `total`. */
  name: string;
  /** The parts before it, outermost first: a type, a module or just a variable. */
  qualifiers: string[];
  /** Whether it was the whole branch, followed definition syntax (`def total`), or stood inside a longer fragment. */
  origin: "whole" | "definition" | "fragment";
}

/** A file that is shown to the agent. */
export interface FileRead {
  /** Absolute, or relative to `directory`. */
  path: string;
  directory: string | undefined;
  /** The first and the last line shown, unless it is all of them. */
  lines?: [first: number, last: number];
}
