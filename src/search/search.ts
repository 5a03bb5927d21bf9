// What a search, a read and a write are, whichever tool or host they came from.
import type { LineRange } from "../read-model/contact";

/** `basic` and `extended` are POSIX; `perl` also covers ripgrep and ag; `fixed` is plain text. */
export const DIALECTS = ["basic", "extended", "perl", "fixed"] as const;
export type Dialect = (typeof DIALECTS)[number];

/** `smart` ignores case when the pattern holds no capital letter. */
export const CASINGS = ["sensitive", "insensitive", "smart"] as const;
export type Casing = (typeof CASINGS)[number];

/** An absent field means what ripgrep does by default. */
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
  /** What reaches the agent, if not the whole lines. */
  prints?: "matches" | "nothing";
  /** With `prints: "nothing"`: the lines do reach the agent, but a later program drops some or cuts them short. */
  isFiltered?: boolean;
  context?: { before: number; after: number };
  /** It selects the lines that do not match. */
  isInverted?: boolean;
  /** What a match must fill. */
  bounds?: "word" | "line";
  /** It also enters hidden files and folders that `paths` does not name. */
  readsHidden?: boolean;
  /** It skips the files that git does not track. */
  isTrackedOnly?: boolean;
  /** How far it descends below each path, once the shell has expanded its globs. At 0 it reads only named files. */
  maxDepth?: number;
  /** Matching lines in each file. */
  maxCount?: number;
  /** It may skip files, or parts of them, that the other fields let through. */
  hasUnknownFilter?: boolean;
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

/** Keeps some of the lines that it is given. They count from 1, or back from -1, which is the last. */
export interface LineFilter {
  ranges: LineRange[];
}

/** A file that is shown to the agent. */
export interface FileRead {
  /** Absolute, or relative to `directory`. It may hold a shell glob or braces. */
  path: string;
  directory: string | undefined;
  /** Applied in turn, as in a pipeline. Absent for the whole file. */
  lines?: LineFilter[];
  /** Where a pattern chooses among those lines: a word of it, near which the agent is looking. */
  landmark?: string;
}

/** A change that a command makes to a file. Where no field tells its lines, it may be anywhere. */
export interface FileWrite {
  /** As in a `FileRead`. */
  path: string;
  directory: string | undefined;
  /** What it brings in, as far as the command says. */
  text?: string;
  isAppend?: boolean;
  /** It replaces the file. */
  isWhole?: boolean;
  /** It changes only these lines, */
  lines?: LineFilter[];
  /** and of those only the ones that match this. */
  pattern?: Search;
  /** The strings of a script that rewrites the file. Those that stand in the file tell which lines it changes. */
  quotes?: string[];
  /** The whole change, in the format of `apply_patch`. */
  patch?: string;
}

/** What a command does with files. */
export interface FileUses {
  searches: Search[];
  reads: FileRead[];
  writes: FileWrite[];
}
