// Parses a sed script. Perl's `s///` has the same shape.

import { countsFromEnd, LAST_LINE, linesOutside } from "../lines";
import type { LineRange } from "../search";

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
export function readSedScript(script: string): SedCommand[] | undefined {
  let at = 0;
  const take = (sticky: RegExp): string | undefined => {
    sticky.lastIndex = at;
    const text = sticky.exec(script)?.[0];
    at += text?.length ?? 0;
    return text;
  };
  const takeUntil = (delimiter: string | undefined): string => {
    const start = at;
    while (at < script.length && script[at] !== delimiter) at += script[at] === "\\" ? 2 : 1;
    return script.slice(start, at++);
  };
  const takePoint = (): { line?: string; regex?: string; flags?: string } | undefined => {
    const opening = take(/\/|\\./y);
    if (opening) return { regex: takeUntil(opening.at(-1)), flags: take(/[IM]*/y) };
    const line = take(/[+~]?\d+(?:~\d+)?|\$/y);
    return line ? { line } : undefined;
  };
  const takeAddress = (): Address => {
    const from = takePoint();
    const to = from && take(/ *, */y) ? takePoint() : undefined;
    const address = !from
      ? EVERY_LINE
      : from.line
        ? between(from.line, to)
        : { ...EVERY_LINE, ...(!to && from), isExact: false };
    if (!take(/ *!/y)) return address;
    const isExact = address.isExact && !address.ranges.some(countsFromEnd);
    return { ranges: isExact ? linesOutside(address.ranges) : EVERY_LINE.ranges, isExact };
  };

  const commands: SedCommand[] = [];
  const blocks: Address[] = [];
  for (let count = 0; take(/[\s;]*/y) !== undefined && at < script.length; count++) {
    const own = takeAddress();
    const outer = blocks.at(-1);
    const address = !outer ? own : own === EVERY_LINE ? outer : { ...own, ranges: outer.ranges, isExact: false };
    const letter = take(/ *[{}=#:a-zA-Z]/y)?.trim();
    if (!letter || count > MAX_COMMANDS) return undefined;
    if (letter === "{") blocks.push(address);
    else if (letter === "}") blocks.pop();
    else if (letter === "s" || letter === "y") {
      const delimiter = take(/[^\w\s{([<]/y);
      if (!delimiter) return undefined;
      const [regex, text] = [takeUntil(delimiter), takeUntil(delimiter)];
      const flags = take(/\w*/y);
      // An escaped delimiter is that character, never an operator.
      const literal = regex.replace(/\\(.)/gs, (pair, escaped) => (escaped === delimiter ? `[${escaped}]` : pair));
      commands.push({
        ...address,
        letter,
        ...(letter === "s" && { text: unescaped(text) }),
        ...(letter === "s" && regex && { regex: literal, flags }),
      });
    } else if ("aic".includes(letter)) {
      take(/ *(?:\\\n?)?/y);
      commands.push({ ...address, letter, text: unescaped(takeUntil("\n")) });
    } else if ("#rRwW".includes(letter)) {
      takeUntil("\n");
      if (letter !== "#") commands.push({ ...address, letter });
    } else if (take(/[^;\n}]*/y)?.trim() && !":btTqQl".includes(letter)) return undefined;
    else commands.push({ ...address, letter });
  }
  return commands;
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
