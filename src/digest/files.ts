// The code that is met by reading files, and by writing them through the shell.
import { type Contact, EVERY_LINE, type LineRange, overlaps } from "../read-model/contact";
import type { Index } from "../read-model/index";
import { linesShown } from "../search/lines";
import type { lineMatcher } from "../search/matcher";
import type { FileRead, FileWrite } from "../search/search";
import type { Findings } from "./findings";
import { filesAt } from "./scope";

const MAX_FILES = 64;

export function readFindings(index: Index, reads: FileRead[]): Findings {
  const contacts = withFiles(index, reads, "existing").flatMap(([path, read]): Contact[] => {
    const lines = linesShown(read, () => lineCount(index, path));
    const shown: Contact = { how: "read", path, lines };
    const { landmark } = read;
    if (!landmark) return [shown];
    const isSought = (line: string, number: number): boolean =>
      line.includes(landmark) && overlaps(lines, { startLine: number, endLine: number });
    const sought = index.disk
      .lines(path)
      .flatMap((line, at): LineRange[] => (isSought(line, at + 1) ? [[at + 1, at + 1]] : []));
    // These come first, or the memories further up the file could take their room.
    return sought.length > 0 ? [{ ...shown, lines: sought }, shown] : [shown];
  });
  return { contacts, ifSilent: "no memory is bound to what is read" };
}

export interface Written extends Contact {
  path: string;
  lines: LineRange[];
  /** Otherwise they are all that it may change. */
  areLinesKnown: boolean;
}

/** `matcherOf` is only needed for a write that has a pattern. */
export function writtenBy(
  index: Index,
  writes: FileWrite[],
  isApplied: boolean,
  matcherOf?: typeof lineMatcher,
): Written[] {
  return withFiles(index, writes, "any").flatMap(([path, write]): Written | [] => {
    if (write.quotes) return quotedIn(index, path, write, isApplied);
    const { text, isAppend, isWhole, pattern } = write;
    const ranges = isAppend ? [] : linesShown(write, () => lineCount(index, path));
    // Once the command has run, its pattern no longer tells which lines it changed.
    const matches = pattern && !isApplied ? matcherOf?.(pattern) : undefined;
    const isChanged = (line: string, at: number): boolean =>
      ranges.some(([first, last]) => first <= at + 1 && at < last) && !matches?.(line) === !!pattern?.isInverted;
    const matching =
      matches &&
      index.disk.lines(path).flatMap((line, at): LineRange[] => (isChanged(line, at) ? [[at + 1, at + 1]] : []));
    // Of the files behind a glob, such a command changes only some.
    if (matching?.length === 0 && write.path.includes("*")) return [];
    const replaced =
      isWhole && !isApplied ? index.disk.lines(path).join("\n") : pattern?.patterns.join("\n").replaceAll("\\", "");
    const lines = matching ?? (isWhole ? [EVERY_LINE] : ranges);
    const areLinesKnown = Boolean(matching || isWhole || write.lines);
    return { how: "edited", path, lines, areLinesKnown, text, formerText: replaced };
  });
}

/** A shorter string stands in too many places to tell any. */
const MIN_QUOTE_CHARS = 5;
const MAX_QUOTED_PLACES = 16;

function quotedIn({ disk }: Index, path: string, { text, quotes = [] }: FileWrite, isApplied: boolean): Written | [] {
  const source = disk.lines(path).join("\n");
  // The script rewrites what it has read, so this string only looks like a path.
  if (source === "") return [];
  const lineEndsIn = (part: string): number => part.split("\n").length - 1;
  const found = quotes.filter((quote) => quote.trim().length >= MIN_QUOTE_CHARS && source.includes(quote.trim()));
  const lines = found.flatMap((quote) => {
    let last = 1;
    const before = source.split(quote.trim()).slice(0, -1).slice(0, MAX_QUOTED_PLACES);
    return before.map((part): LineRange => {
      const first = last + lineEndsIn(part);
      last = first + lineEndsIn(quote.trim());
      return [first, last];
    });
  });
  const areLinesKnown = lines.length > 0;
  const formerText = isApplied ? undefined : found.join("\n");
  return { how: "edited", path, lines: areLinesKnown ? lines : [EVERY_LINE], areLinesKnown, text, formerText };
}

export function withFiles<Use extends FileRead>(
  index: Index,
  uses: Use[],
  which: "existing" | "any",
): [path: string, use: Use][] {
  return uses
    .flatMap((use) => filesAt(index, use, which).map((path): [string, Use] => [path, use]))
    .slice(0, MAX_FILES);
}

function lineCount({ disk }: Index, path: string): number {
  const lines = disk.lines(path);
  return lines.length - Number(lines.at(-1) === "");
}
