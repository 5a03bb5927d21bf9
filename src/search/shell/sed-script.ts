// Parses a sed script. Perl's `s///` has the same shape.

import type { LineRange } from "../../read-model/contact";
import { type Cursor, takeMatch } from "../cursor";
import { countsFromEnd, LAST_LINE, linesOutside } from "../lines";

export interface SedCommand {
  letter: string;
  /** The lines that it applies to, or more than those. */
  ranges: LineRange[];
  /** It applies to every line of `ranges`. */
  isExact: boolean;
  /** What a line must match besides. */
  regex?: string;
  /** Those of `s`. */
  flags?: string;
  text?: string;
}

type Address = Pick<SedCommand, "ranges" | "isExact" | "regex" | "flags">;

const MAX_COMMANDS = 64;
const EVERY_LINE: Address = { ranges: [[1, LAST_LINE]], isExact: true };

/** Undefined for a script that is not understood. */
export function readSedScript(source: string): SedCommand[] | undefined {
  const cursor: Cursor = { source, at: 0 };
  const commands: SedCommand[] = [];
  const blocks: Address[] = [];
  for (let count = 0; takeMatch(cursor, /[\s;]*/y) && cursor.at < source.length; count++) {
    const own = readAddress(cursor);
    const outer = blocks.at(-1);
    const address = !outer ? own : own === EVERY_LINE ? outer : { ...own, ranges: outer.ranges, isExact: false };
    const letter = takeMatch(cursor, / *([{}=#:a-zA-Z])/y)?.[1];
    if (!letter || count > MAX_COMMANDS) return undefined;
    if (letter === "{") blocks.push(address);
    else if (letter === "}") blocks.pop();
    else if (letter === "#") takeUntil(cursor, "\n");
    else {
      const operands = readOperands(cursor, letter);
      if (!operands) return undefined;
      commands.push({ ...address, letter, ...operands });
    }
  }
  return commands;
}

function readOperands(cursor: Cursor, letter: string): Pick<SedCommand, "regex" | "flags" | "text"> | undefined {
  if ("aicrRwW".includes(letter)) {
    takeMatch(cursor, / *(?:\\\n?)?/y);
    const text = unescaped(takeUntil(cursor, "\n"));
    return "aic".includes(letter) ? { text } : {};
  }
  if (letter !== "s" && letter !== "y") {
    return takeMatch(cursor, /[^;\n}]*/y)?.[0].trim() && !":btTqQl".includes(letter) ? undefined : {};
  }
  const delimiter = takeMatch(cursor, /[^\w\s{([<]/y)?.[0];
  if (!delimiter) return undefined;
  // An escaped delimiter is that character, never an operator.
  const regex = takeUntil(cursor, delimiter).replace(/\\(.)/gs, (pair, escaped) =>
    escaped === delimiter ? `[${escaped}]` : pair,
  );
  const text = unescaped(takeUntil(cursor, delimiter));
  const flags = takeMatch(cursor, /\w*/y)?.[0];
  return letter === "y" ? {} : { text, flags, ...(regex && { regex }) };
}

function takeUntil(cursor: Cursor, delimiter: string | undefined): string {
  const { source, at: start } = cursor;
  while (cursor.at < source.length && source[cursor.at] !== delimiter) cursor.at += source[cursor.at] === "\\" ? 2 : 1;
  return source.slice(start, cursor.at++);
}

function readAddress(cursor: Cursor): Address {
  const from = readPoint(cursor);
  const to = from && takeMatch(cursor, / *, */y) ? readPoint(cursor) : undefined;
  let address = EVERY_LINE;
  if (from) address = from.line ? between(from.line, to) : { ...EVERY_LINE, ...(!to && from), isExact: false };
  if (!takeMatch(cursor, / *!/y)) return address;
  const isExact = address.isExact && !address.ranges.some(countsFromEnd);
  return { ranges: isExact ? linesOutside(address.ranges) : EVERY_LINE.ranges, isExact };
}

function readPoint(cursor: Cursor): { line?: string; regex?: string; flags?: string } | undefined {
  const opening = takeMatch(cursor, /\/|\\./y)?.[0];
  if (opening) return { regex: takeUntil(cursor, opening.at(-1)), flags: takeMatch(cursor, /[IM]*/y)?.[0] };
  const line = takeMatch(cursor, /[+~]?\d+(?:~\d+)?|\$/y)?.[0];
  return line ? { line } : undefined;
}

function between(from: string, to: { line?: string } | undefined): Address {
  if (from === "$") return { ranges: [[-1, LAST_LINE]], isExact: true };
  const first = Math.max(Number.parseInt(from, 10) || 1, 1);
  const end = to ? to.line : from;
  if (from.includes("~") || !end || end.includes("~")) return { ranges: [[first, LAST_LINE]], isExact: false };
  const last = end === "$" ? LAST_LINE : Number(end) + (end.startsWith("+") ? first : 0);
  return { ranges: [[first, Math.max(first, last)]], isExact: true };
}

function unescaped(text: string): string {
  return text.replace(
    /\\(.)/gs,
    (_, escaped: string) => ({ n: "\n", t: "\t" })[escaped] ?? (/\d/.test(escaped) ? "" : escaped),
  );
}
