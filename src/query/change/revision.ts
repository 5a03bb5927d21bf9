// What an edit and a change under review have in common: files, each before and after.
import type { LineRange } from "../../read-model/contact";

export interface Version {
  path: string;
  /** Empty for a file that does not exist. Undefined if it is not known. */
  text: string | undefined;
  /** Of that text. */
  lines: string[];
  /** The lines that the other version lacks. Where only the other has lines, the range is empty: `[8, 7]`. */
  changed: LineRange[];
  /** The text without the functions that are far from the change. Its lines keep their numbers. */
  nearby?: string;
  /** Where the text is not known: the parts of it that the other version lacks, if those are. */
  fragments?: string;
}

export interface Revision {
  before: Version;
  after: Version;
}

export interface Revisions {
  files: Revision[];
  /** The disk has the versions after it. */
  isApplied: boolean;
}

/** How much is looked at and how much is found. A digest has bounds, and a review has none. */
export interface Bounds {
  functions: number;
  /** Of the signatures that are compared. */
  signatureChars: number;
  /** For one function. */
  callers: number;
  /** The passages that are read for a name that the index has lost. */
  passages: number;
  /** Of the other files that are searched for names, for all functions together. */
  scannedChars: number;
}

export const UNBOUNDED: Bounds = {
  functions: Number.MAX_SAFE_INTEGER,
  signatureChars: Number.MAX_SAFE_INTEGER,
  callers: Number.MAX_SAFE_INTEGER,
  passages: Number.MAX_SAFE_INTEGER,
  scannedChars: Number.MAX_SAFE_INTEGER,
};

export function versionOf(path: string, text: string | undefined, changed: LineRange[] = []): Version {
  return { path, text, lines: text?.split("\n") ?? [], changed };
}

export function changedText({ lines, changed }: Version): string {
  return changed.flatMap(([first, last]) => lines.slice(first - 1, last)).join("\n");
}

/** Where a line that has not changed stands afterwards. */
export function lineAfter({ before, after }: Revision, line: number): number {
  const at = before.changed.findLastIndex(([, last]) => last < line);
  return line + (after.changed[at]?.[1] ?? 0) - (before.changed[at]?.[1] ?? 0);
}
