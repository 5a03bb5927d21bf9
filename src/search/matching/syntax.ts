// Parses a regex exactly as its program would. What an automaton cannot judge, or the program would refuse, throws.

import { type Cursor, takeMatch, takeText } from "../cursor";
import type { Dialect } from "../search";
import { type CharacterTest, NAMED_SETS, not } from "./characters";

export type RegexEdge = "start" | "end" | "word" | "notWord" | "wordStart" | "wordEnd" | "noWordBefore" | "noWordAfter";

/** `ignoresCase` is set where the pattern itself says, as with `(?i)`. */
export type RegexNode =
  | { kind: "text"; text: string; ignoresCase?: boolean }
  | { kind: "set"; test: CharacterTest; isNegated?: boolean; ignoresCase?: boolean }
  | { kind: "edge"; edge: RegexEdge }
  | { kind: "sequence" | "choice"; parts: RegexNode[] }
  | { kind: "repeat"; part: RegexNode; min: number; max: number; isLazy: boolean };

export interface ParsedRegex {
  tree: RegexNode;
  /** Among its literal characters, which is what smart case asks. */
  hasCapital: boolean;
}

interface RegexParser extends Cursor {
  readonly dialect: Dialect;
  ignoresCase?: boolean;
  hasCapital: boolean;
}

const MAX_NESTING = 32;
const EDGES: Readonly<Record<string, RegexEdge>> = { b: "word", B: "notWord", "<": "wordStart", ">": "wordEnd" };
const POSIX_EDGES: Readonly<Record<string, RegexEdge>> = { "`": "start", "'": "end" };
const PERL_EDGES: Readonly<Record<string, RegexEdge>> = { A: "start", z: "end", Z: "end" };
const PERL_CONTROLS: Readonly<Record<string, string>> = { t: "\t", n: "\n", r: "\r", f: "\f", v: "\v" };
const SHORTHANDS: Readonly<Record<string, string>> = { w: "word", s: "space", d: "digit", h: "blank" };

export function parseRegex(pattern: string, dialect: Dialect): ParsedRegex {
  if (dialect === "fixed") return { tree: { kind: "text", text: pattern }, hasCapital: hasCapital(pattern) };
  const parser: RegexParser = { source: pattern, dialect, at: 0, hasCapital: false };
  return { tree: readChoice(parser, 0), hasCapital: parser.hasCapital };
}

function hasCapital(text: string): boolean {
  return text !== text.toLowerCase();
}

function refuse({ source, at }: RegexParser): never {
  throw new SyntaxError(`cannot judge ${source} at ${at}`);
}

/** Whether an operator comes next. The basic dialect writes most with a backslash. */
function isAt(parser: RegexParser, operator: string): boolean {
  return parser.source.startsWith(parser.dialect === "basic" ? `\\${operator}` : operator, parser.at);
}

function take(parser: RegexParser, operator: string): boolean {
  if (!isAt(parser, operator)) return false;
  parser.at += parser.dialect === "basic" ? 2 : 1;
  return true;
}

function takeCharacter(parser: RegexParser): string {
  const character = String.fromCodePoint(parser.source.codePointAt(parser.at) ?? refuse(parser));
  parser.at += character.length;
  return character;
}

function readChoice(parser: RegexParser, depth: number): RegexNode {
  const parts = [readSequence(parser, depth)];
  while (take(parser, "|")) parts.push(readSequence(parser, depth));
  return parts.length === 1 ? (parts[0] as RegexNode) : { kind: "choice", parts };
}

function readSequence(parser: RegexParser, depth: number): RegexNode {
  const parts: RegexNode[] = [];
  while (parser.at < parser.source.length && !isAt(parser, "|") && !(depth > 0 && isAt(parser, ")"))) {
    const atom = readAtom(parser, depth, parts.length === 0);
    // After the basic dialect's `^`, a star is a star.
    const isAnchor = parser.dialect === "basic" && atom.kind === "edge" && atom.edge === "start";
    const node = isAnchor ? atom : readRepeats(parser, atom);
    const previous = parts.at(-1);
    const joins = node.kind === "text" && previous?.kind === "text" && previous.ignoresCase === node.ignoresCase;
    if (joins) previous.text += node.text;
    else parts.push(node);
  }
  return parts.length === 1 ? (parts[0] as RegexNode) : { kind: "sequence", parts };
}

function readRepeats(parser: RegexParser, atom: RegexNode): RegexNode {
  let part = atom;
  for (let bounds = readBounds(parser), count = 0; bounds; bounds = readBounds(parser)) {
    const [min, max] = bounds;
    if (min > max || ++count > 3) refuse(parser);
    part = { kind: "repeat", part, min, max, isLazy: parser.dialect === "perl" && take(parser, "?") };
  }
  return part;
}

function readBounds(parser: RegexParser): [min: number, max: number] | undefined {
  if (takeText(parser, "*")) return [0, Infinity];
  if (take(parser, "+")) return [1, Infinity];
  if (take(parser, "?")) return [0, 1];
  if (!isAt(parser, "{")) return undefined;
  const [, min, comma, max] = takeMatch(parser, /\\?\{(?=[\d,])(\d*)(,?)(\d*)\\?\}/y) ?? [];
  return min === undefined ? undefined : [Number(min), comma ? Number(max || Infinity) : Number(min)];
}

function readAtom(parser: RegexParser, depth: number, isFirst: boolean): RegexNode {
  const { dialect } = parser;
  if (take(parser, "(")) return readGroup(parser, depth + 1);
  if (dialect !== "extended" && isAt(parser, ")")) refuse(parser);
  if (dialect === "basic" ? isAt(parser, "{") : readBounds(parser)) refuse(parser);
  const character = takeCharacter(parser);
  if (character === ".") return { kind: "set", test: () => true };
  if (character === "[") return readSet(parser);
  if (character === "\\") return readEscape(parser);
  const isLast = (): boolean => parser.at === parser.source.length || isAt(parser, "|") || isAt(parser, ")");
  if (character === "^" && (dialect !== "basic" || isFirst)) return { kind: "edge", edge: "start" };
  if (character === "$" && (dialect !== "basic" || isLast())) return { kind: "edge", edge: "end" };
  return literal(parser, character);
}

function literal(parser: RegexParser, text: string): RegexNode {
  parser.hasCapital ||= hasCapital(text);
  return { kind: "text", text, ignoresCase: parser.ignoresCase };
}

function readGroup(parser: RegexParser, depth: number): RegexNode {
  if (depth > MAX_NESTING) refuse(parser);
  const { ignoresCase } = parser;
  if (parser.dialect === "perl" && takeText(parser, "?")) {
    const [, on, off, end] = takeMatch(parser, /P?<\w+>|([imsu]*)(?:-([imsu]*))?([:)])/y) ?? refuse(parser);
    if (on?.includes("i") || off?.includes("i")) parser.ignoresCase = !off?.includes("i");
    // Flags on their own last to the end of the group around them.
    if (end === ")") return { kind: "sequence", parts: [] };
  }
  const inside = readChoice(parser, depth);
  parser.ignoresCase = ignoresCase;
  return take(parser, ")") ? inside : refuse(parser);
}

function readEscape(parser: RegexParser): RegexNode {
  const isPerl = parser.dialect === "perl";
  const letter = parser.source.charAt(parser.at);
  const edge = EDGES[letter] ?? (isPerl ? PERL_EDGES : POSIX_EDGES)[letter];
  if (edge && takeText(parser, letter)) return { kind: "edge", edge };
  if (isPerl && takeText(parser, "Q")) return literal(parser, takeMatch(parser, /(.*?)(?:\\E|$)/sy)?.[1] ?? "");
  const escaped = readEscaped(parser);
  return typeof escaped === "string" ? literal(parser, escaped) : { kind: "set", test: escaped };
}

/** The character or the set that follows a backslash. */
function readEscaped(parser: RegexParser): string | CharacterTest {
  const isPerl = parser.dialect === "perl";
  const letter = takeCharacter(parser);
  const lower = letter.toLowerCase();
  if (isPerl ? "wsdhp".includes(lower) : "ws".includes(lower)) {
    const property = lower === "p" ? takeMatch(parser, /\{(L[lu]?|N)\}|([LN])/y) : null;
    const test = NAMED_SETS[SHORTHANDS[lower] ?? property?.[1] ?? property?.[2] ?? ""] ?? refuse(parser);
    return letter === lower ? test : not(test);
  }
  if (isPerl && (letter === "x" || letter === "u")) {
    const digits = takeMatch(
      parser,
      letter === "x" ? /\{([\da-f]{1,5})\}|[\da-f]{2}/iy : /\{([\da-f]{1,5})\}|[\da-f]{4}/iy,
    );
    return digits ? String.fromCodePoint(Number.parseInt(digits[1] ?? digits[0], 16)) : refuse(parser);
  }
  const control = isPerl ? PERL_CONTROLS[letter] : undefined;
  const isDigit = letter >= "0" && letter <= "9";
  return control ?? (isDigit || (isPerl && lower !== letter.toUpperCase()) ? refuse(parser) : letter);
}

function readSet(parser: RegexParser): RegexNode {
  const isNegated = takeText(parser, "^");
  const tests: CharacterTest[] = [];
  do {
    const low = readMember(parser);
    const isRange = typeof low === "string" && !parser.source.startsWith("-]", parser.at) && takeText(parser, "-");
    const high = isRange ? readMember(parser) : low;
    if (typeof low !== "string") tests.push(low);
    else if (typeof high !== "string" || high < low) refuse(parser);
    else {
      const [first = 0, last = 0] = [low.codePointAt(0), high.codePointAt(0)];
      parser.hasCapital ||= hasCapital(low + high);
      tests.push((code) => code >= first && code <= last);
    }
  } while (!takeText(parser, "]"));
  return { kind: "set", test: (code) => tests.some((test) => test(code)), isNegated, ignoresCase: parser.ignoresCase };
}

function readMember(parser: RegexParser): string | CharacterTest {
  if (takeText(parser, "[:")) {
    const name = takeMatch(parser, /([a-z]{4,6}):\]/y)?.[1];
    return NAMED_SETS[name ?? ""] ?? refuse(parser);
  }
  const isPerl = parser.dialect === "perl";
  // Rust nests and intersects sets where Perl sees plain characters, and POSIX has collating elements.
  const ambiguous = isPerl ? ["[", "&&", "--", "~~"] : ["[.", "[="];
  if (ambiguous.some((text) => parser.source.startsWith(text, parser.at))) refuse(parser);
  return isPerl && takeText(parser, "\\") ? readEscaped(parser) : takeCharacter(parser);
}
