// Which lines an awk program prints, where it chooses them by their number.

import type { LineRange } from "../../read-model/contact";
import { LAST_LINE } from "../lines";

const MAX_PROGRAM_CHARS = 1000;
const MAX_RANGES = 32;

/** Undefined when that cannot be told. `numbers` holds the variables of `-v`. */
export function linesOfAwk(program: string, numbers: ReadonlyMap<string, number | undefined>): LineRange[] | undefined {
  if (program.length > MAX_PROGRAM_CHARS) return undefined;
  const code = program
    .replace(/"(?:\\.|[^"\\])*"/g, '""')
    .replace(/\w+/g, (word) => String(numbers.get(word) ?? (word === "FNR" ? "NR" : word)))
    .replace(/[ \t]+/g, "")
    // `{ if (condition) print }` says the same as `condition { print }`.
    .replace(/^\{if\(([^{};]*?)\)\{?(print[^{};]*);?\}?\}$/, "$1{$2}");
  const ranges: LineRange[] = [];
  let end = LAST_LINE;
  for (const [, condition = "", action] of code.matchAll(/([^{};\n]*)(\{[^{}]*\}?)?/g)) {
    if ((!condition && !action) || condition === "BEGIN" || condition === "END") continue;
    if (action && !action.endsWith("}")) return undefined;
    const lines = linesWhere(condition);
    const prints = !action || action.includes("print");
    if (!lines && (prints || action?.includes("next"))) return undefined;
    if (prints) ranges.push(...(lines ?? []));
    if (lines?.[0] && action?.includes("exit") && !action.includes("if")) {
      end = Math.min(end, lines[0][0] - (ranges.some(([, last]) => last >= (lines[0]?.[0] ?? 0)) ? 0 : 1));
    }
  }
  return ranges.length > MAX_RANGES ? undefined : ranges.map(([first, last]) => [first, Math.min(last, end)]);
}

function linesWhere(condition: string): LineRange[] | undefined {
  if (condition === "" || condition === "1") return [[1, LAST_LINE]];
  const [, from, to] = /^NR==(\d+),NR==(\d+)$/.exec(condition) ?? [];
  if (from) return [[Number(from), Number(to) < Number(from) ? LAST_LINE : Number(to)]];
  // Parentheses can go only while none holds an `||` or is negated.
  if (/\([^()]*\|\||\(\(|!\(/.test(condition.replace(/^\(([^()]*)\)$/, "$1"))) return undefined;
  const ranges = condition.replace(/[()]/g, "").split("||").map(linesWhereAll);
  return ranges.every((range) => range !== undefined) ? ranges : undefined;
}

function linesWhereAll(conjunction: string): LineRange | undefined {
  let [first, last] = [1, LAST_LINE];
  for (const comparison of conjunction.split("&&")) {
    const turned = comparison.replace(
      /^(\d+)([<>=])(=?)NR$/,
      (_, number, sign, equals) => `NR${{ "<": ">", ">": "<" }[sign as string] ?? sign}${equals}${number}`,
    );
    const [, operator, digits, offset] = /^NR([<>]=?|==)(\d{1,15})([+-]\d{1,15})?$/.exec(turned) ?? [];
    if (!operator) return undefined;
    const line = Number(digits) + Number(offset ?? 0);
    if (operator[0] !== "<") first = Math.max(first, operator === ">" ? line + 1 : line);
    if (operator[0] !== ">") last = Math.min(last, Math.max(0, operator === "<" ? line - 1 : line));
  }
  return [first, last];
}
