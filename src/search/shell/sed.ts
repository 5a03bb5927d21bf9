// Reads a sed script: which lines it prints, and which it changes. Perl's `s///` has the same shape.

import { countsFromEnd, LAST_LINE, linesOutside } from "../lines";
import type { Dialect, LineFilter, LineRange } from "../search";
import type { Change } from "./surroundings";

export interface SedCommand {
  letter: string;
  /** The lines that it applies to, or more than those. */
  range: LineRange;
  /** It applies to every line of `range`. */
  isExact: boolean;
  /** What a line must match besides. */
  regex?: string;
  /** Those of `s`. */
  flags?: string;
  text?: string;
}

type Address = Pick<SedCommand, "range" | "isExact" | "regex" | "flags">;

const MAX_COMMANDS = 64;
const EVERY_LINE: Address = { range: [1, LAST_LINE], isExact: true };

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
    return take(/ *!/y) ? { ...EVERY_LINE, isExact: false } : address;
  };

  const commands: SedCommand[] = [];
  const blocks: Address[] = [];
  for (let count = 0; take(/[\s;]*/y) !== undefined && at < script.length; count++) {
    const own = takeAddress();
    const outer = blocks.at(-1);
    const address = !outer ? own : own === EVERY_LINE ? outer : { ...own, range: outer.range, isExact: false };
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
  if (from === "$") return { range: [-1, LAST_LINE], isExact: true };
  const first = Math.max(Number.parseInt(from, 10) || 1, 1);
  const end = to ? to.line : from;
  if (from.includes("~") || !end || end.includes("~")) return { range: [first, LAST_LINE], isExact: false };
  const last = end === "$" ? LAST_LINE : Number(end) + (end.startsWith("+") ? first : 0);
  return { range: [first, Math.max(first, last)], isExact: true };
}

function unescaped(text: string): string {
  return text.replace(
    /\\(.)/gs,
    (_, escaped: string) => ({ n: "\n", t: "\t" })[escaped] ?? (/\d/.test(escaped) ? "" : escaped),
  );
}

/** `isQuiet` is `-n`. A filter of undefined keeps lines that cannot be told. */
export function linesPrinted(commands: SedCommand[], isQuiet: boolean): (LineFilter | undefined)[] {
  // These move lines about, or choose by a jump.
  if (commands.some(({ letter }) => "nNgGxDbtT".includes(letter))) return [undefined];
  const having = (letters: string): SedCommand[] => commands.filter(({ letter }) => letters.includes(letter));
  const printing = commands.filter(({ letter, flags }) => "pPl".includes(letter) || flags?.includes("p"));
  const deleting = having("dc");
  const stops = having("qQ").filter(({ isExact, range }) => isExact && range[0] > 0);
  const end = Math.min(LAST_LINE, ...stops.map(({ letter, range }) => range[0] - (letter === "Q" ? 1 : 0)));
  const deleted = deleting.filter(({ isExact, range }) => isExact && !countsFromEnd(range)).map(({ range }) => range);
  // `sed '5q;d'` prints the line at which it stops.
  const kept = isQuiet
    ? []
    : [...linesOutside(deleted), ...stops.filter(({ letter }) => letter === "q").map(({ range }) => range)];
  const ranges = [...kept, ...printing.map(({ range }) => range)].map(
    ([first, last]): LineRange => [first, Math.min(last, end)],
  );
  const isExact =
    deleted.length === deleting.length &&
    stops.length === having("qQ").length &&
    printing.every((each) => each.isExact && each.letter !== "s");
  return isExact ? [{ ranges }] : [{ ranges }, undefined];
}

export function changesOf(commands: SedCommand[], dialect: Dialect): Change[] {
  if (commands.some(({ letter }) => !"sydaicrRp=".includes(letter))) {
    const text = commands.flatMap((command) => command.text ?? []).join("\n");
    return [text ? { text } : {}];
  }
  return commands
    .filter(({ letter }) => !"p=".includes(letter))
    .map(({ letter, range, regex, flags = "", text }): Change => {
      if (letter === "a" && range[0] === -1) return { text, isAppend: true };
      const casing = /i/i.test(flags) ? "insensitive" : "sensitive";
      // Unlike grep, sed knows `\t`.
      const patterns =
        regex && !regex.includes("\\n") && !flags.includes("x")
          ? [regex.replace(/\\./gs, (pair) => (pair === "\\t" ? "\t" : pair))]
          : undefined;
      return {
        ...(text !== undefined && { text }),
        ...((range[0] !== 1 || range[1] !== LAST_LINE) && { lines: [{ ranges: [range] }] }),
        ...(patterns && { pattern: { patterns, dialect, casing } }),
      };
    });
}
