// Scans a regex, in any dialect and however broken, into its alternatives: literal text with marks for the rest.

import { type Cursor, takeMatch, takeText } from "./cursor";
import type { Dialect } from "./search";

// The marks are control characters that no source holds, so an alternative is a plain string.
/** Any text, possibly none: `.*`, `\w*`. */
export const ANYTHING = "\x80";
/** At least one more character of a word: `\w+`, `[a-z]`. */
export const LETTERS = "\x81";
/** The edge of a word: `\b`, `^`, `[^a]`, a lookaround. */
export const EDGE = "\x82";
const SPACE = "\x83";
/** A bare `.`, which people mostly mean as a dot. */
const DOT = "\x84";
/** Around a group that serves no purpose, as in `total(self)`, which people mostly mean as parentheses. */
const OPEN = "\x85";
const CLOSE = "\x86";
const MARKS = /[\x80-\x86]/g;
const MEANT: Record<string, string> = { [SPACE]: " ", [DOT]: ".", [OPEN]: "(", [CLOSE]: ")" };

export const MAX_PATTERN_CHARS = 2048;
export const MAX_BRANCHES = 64;
const MAX_BRANCH_CHARS = 200;
const MAX_GROUP_DEPTH = 16;
const MAX_SPELLED_OUT_CLASS = 3;

export interface Scan {
  alternatives: string[];
  /** Set by `(?i)`. */
  ignoreCase: boolean;
}

interface Scanner extends Cursor {
  readonly dialect: Dialect;
  ignoreCase: boolean;
}

export function scanRegex(whole: string, dialect: Dialect): Scan {
  const pattern = whole.slice(0, MAX_PATTERN_CHARS).replace(MARKS, ANYTHING);
  const scanner: Scanner = { source: pattern, dialect, at: 0, ignoreCase: false };
  const alternatives = dialect === "fixed" ? pattern.split("\n") : readAlternatives(scanner, 0);
  // The cut may have fallen inside a word.
  if (whole.length > pattern.length) alternatives.pop();
  return { alternatives: alternatives.slice(0, MAX_BRANCHES), ignoreCase: scanner.ignoreCase };
}

/** The runs of text that every match of the alternative holds, in order. */
export function literalsOf(alternative: string): string[] {
  return alternative.split(MARKS).filter((run) => run !== "");
}

/** The alternative as the code that its author had in mind; only `ANYTHING`, `LETTERS` and `EDGE` remain. */
export function asCode(alternative: string): string {
  return alternative.replace(MARKS, (mark) => MEANT[mark] ?? mark);
}

/** Takes an operator, which the basic dialect writes with a backslash. */
function take(scanner: Scanner, operator: string): boolean {
  const spelling = scanner.dialect === "basic" && operator !== "*" && operator !== "\n" ? `\\${operator}` : operator;
  return takeText(scanner, spelling);
}

/** Reads to the end of the pattern or, inside a group, past its closing parenthesis. */
function readAlternatives(scanner: Scanner, depth: number): string[] {
  const finished: string[] = [];
  let current = [""];
  let length = 0;
  while (scanner.at < scanner.source.length && !(depth > 0 && take(scanner, ")"))) {
    if (take(scanner, "|") || take(scanner, "\n")) {
      finished.push(...current);
      current = [""];
      length = 0;
      continue;
    }
    const atom = readRepeated(scanner, depth, current[0] as string);
    if (length > MAX_BRANCH_CHARS) continue;
    length += (atom[0] as string).length || 1;
    const tails = current.length * atom.length > MAX_BRANCHES ? [tooMany(atom)] : atom;
    // A cut may fall inside a word.
    const cut = length > MAX_BRANCH_CHARS ? LETTERS : "";
    current = current.flatMap((head) => tails.map((tail) => head + tail + cut));
  }
  const all = [...new Set([...finished, ...current])];
  return all.slice(0, depth > 0 ? MAX_BRANCHES : undefined);
}

/** The mark for options that cannot be spelled out. */
function tooMany(options: string[]): string {
  return options.some((option) => /\w/.test(option) || option.includes(LETTERS)) ? LETTERS : EDGE;
}

function readRepeated(scanner: Scanner, depth: number, before: string): string[] {
  // Most of a pattern is plain words. A run stops short of a character that may be repeated.
  const run = takeMatch(scanner, /[\w ]+(?![*+?{]|\\[+?{])/y);
  if (run) return [run[0]];
  const start = scanner.at;
  const isGroup = depth < MAX_GROUP_DEPTH && take(scanner, "(");
  const options = isGroup ? readGroup(scanner, depth + 1) : readAtom(scanner);
  const source = scanner.source.slice(start, scanner.at);
  const repeat = readRepeat(scanner);
  if (!repeat) {
    const isIdle = isGroup && options.length === 1 && source[0] === "(" && source[1] !== "?";
    return isIdle && (/\w/.test(before.slice(-1)) || /[ *]/.test(source)) ? [OPEN + options[0] + CLOSE] : options;
  }
  if (options.every((option) => option === " " || option === SPACE)) return [SPACE];
  const isWild = source.startsWith("[^") || options.some((option) => option === DOT || option === ANYTHING);
  if (isWild || (repeat.optional && options.includes(LETTERS))) return [ANYTHING];
  if (repeat.optional && !repeat.many) return [...options, ""];
  if (options.length === 1 && options[0] === LETTERS) return options;
  const more = tooMany(options) === EDGE ? EDGE : ANYTHING;
  return repeat.optional ? [more] : options.map((option) => option + more);
}

function readRepeat(scanner: Scanner): { optional: boolean; many: boolean } | undefined {
  let repeat: { optional: boolean; many: boolean } | undefined;
  for (;;) {
    const bounds = scanner.source.startsWith(scanner.dialect === "basic" ? "\\{" : "{", scanner.at)
      ? takeMatch(scanner, /\\?\{(?=[\d,])(\d*)(?:,\d*)?\\?\}/y)
      : null;
    const operator = bounds ? (Number(bounds[1]) > 0 ? "+" : "*") : ["*", "+", "?"].find((sign) => take(scanner, sign));
    if (!operator) return repeat;
    // In Perl a second operator only says how greedy the first is.
    if (repeat && scanner.dialect === "perl") continue;
    repeat = { optional: operator !== "+" || !!repeat?.optional, many: operator !== "?" || !!repeat?.many };
  }
}

function readGroup(scanner: Scanner, depth: number): string[] {
  const header = scanner.source[scanner.at] === "?" ? takeMatch(scanner, GROUP_HEADER) : null;
  const [, lookaround, flags, flagsEnd] = header ?? [];
  if (flags?.split("-")[0]?.includes("i")) scanner.ignoreCase = true;
  if (flagsEnd === ")") return [""];
  const options = readAlternatives(scanner, depth);
  return lookaround ? [EDGE] : options;
}

const GROUP_HEADER = /\?(?:(<?[=!]|#)|P?<\w+>|[>|]|([a-zA-Z-]*)([:)]))/y;

function readAtom(scanner: Scanner): string[] {
  const character = String.fromCodePoint(scanner.source.codePointAt(scanner.at) as number);
  scanner.at += character.length;
  if (character === "\\") return [readEscape(scanner)];
  if (character === "[") return readClass(scanner);
  if (character === ".") return [DOT];
  // A `$` cannot be an anchor in front of a word: it is the `$` of `$scope`.
  if (character === "$") return [/\w/.test(scanner.source.charAt(scanner.at)) ? "$" : EDGE];
  return [character === "^" ? EDGE : character];
}

function readEscape(scanner: Scanner): string {
  const character = scanner.source.charAt(scanner.at++);
  if ("bAzZKW<>".includes(character)) return EDGE;
  if ("snrthv".includes(character)) return SPACE;
  if ("wdB".includes(character)) return LETTERS;
  if (character === "Q" && scanner.dialect === "perl") return takeMatch(scanner, /(.*?)(?:\\E|$)/sy)?.[1] ?? "";
  if ("pPxu".includes(character)) takeMatch(scanner, /\{[^}]{0,40}\}|[\dA-Fa-f]{2,4}|\w/y);
  return /[A-Za-z\d]/.test(character) ? ANYTHING : character;
}

function readClass(scanner: Scanner): string[] {
  // POSIX has no escapes inside brackets.
  const body = scanner.dialect === "perl" ? PERL_CLASS : POSIX_CLASS;
  const members = takeMatch(scanner, body)?.[0];
  if (!members || scanner.source[scanner.at] !== "]") {
    scanner.at -= members?.length ?? 0;
    return ["["];
  }
  scanner.at++;
  if (members.startsWith("^")) return [EDGE];
  const visible = members.replace(/\[:(?:space|blank):\]|\\[stnr]|\s/g, "");
  if (visible === "") return [SPACE];
  if (!/\w/.test(visible)) return [members.length === 1 ? members : EDGE];
  if (members.length <= MAX_SPELLED_OUT_CLASS && /^\w+$/.test(members)) return [...members];
  return [members.replace(/\\[wd]|\[:(?:al[a-z]+|digit|lower|upper):\]|\w-\w|\w/g, "") === "" ? LETTERS : ANYTHING];
}

const PERL_CLASS = /\^?\]?(?:\[:[a-z]+:\]|\\.|[^\]]){0,100}/y;
const POSIX_CLASS = /\^?\]?(?:\[:[a-z]+:\]|[^\]]){0,100}/y;
