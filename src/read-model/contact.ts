// Code that an agent meets. Searches, reads, edits and questions differ only in the contacts that they make.
import type { SymbolRow } from "../store/symbols";

/** Where an edit only adds lines between two others, the range is empty: `[8, 7]`. */
export type LineRange = [first: number, last: number];

export const EVERY_LINE: LineRange = [1, Number.MAX_SAFE_INTEGER];

export interface Contact {
  /** `named` is what a search or a question asks for, and `hit` is where a search's lines land. */
  how: "named" | "hit" | "read" | "edited";
  /** A file or a directory. By itself it meets nothing inside. */
  path?: string;
  isDirectory?: boolean;
  /** In that file, as it is on disk. */
  lines?: LineRange[];
  /** The same lines before an edit that has been made. A symbol that has changed is also held against these. */
  formerLines?: LineRange[];
  /** Everything in that file or under that directory. */
  withContents?: boolean;
  symbols?: SymbolRow[];
  /** What is searched for or written. */
  text?: string;
  /** What that text replaces. */
  formerText?: string;
}

/** The one range from the first of these lines to the last. */
export function spanOf(ranges: LineRange[]): LineRange {
  return ranges.reduce(
    ([least, most], [first, last]) => [Math.min(least, first), Math.max(most, last)],
    [Number.MAX_SAFE_INTEGER, 0],
  );
}

export function overlaps(ranges: LineRange[], { startLine, endLine }: { startLine: number; endLine: number }): boolean {
  return ranges.some(([first, last]) => first <= endLine && last >= startLine);
}
