// Parses the everyday part of PowerShell. Broken syntax throws, as PowerShell then runs none of the command.

import { type Cursor, takeMatch } from "../cursor";

/** `expands` means that a `$` in it starts a variable. */
export interface Segment {
  text: string;
  expands: boolean;
}

export type PowerShellTerm =
  /** `bare` is the text of a word without quotes, which alone can be a keyword, a parameter or an operator. */
  | { type: "word"; segments: Segment[]; bare?: string }
  /** `suffix` is an index or a member: `[3..9]`, `.Count`. */
  | { type: "group"; body: Pipeline[]; suffix: string }
  | { type: "variable"; name: string; suffix: string }
  | { type: "block"; body: Pipeline[]; text: string }
  | { type: "list"; items: PowerShellTerm[] };

export interface Invocation {
  terms: PowerShellTerm[];
  redirections: { operator: string; target: PowerShellTerm }[];
}

export type Pipeline = Invocation[];

const MAX_NESTING = 24;
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t" };
const SUFFIX = /(?:\[[^[\]\n]{0,200}\]|\.\w+)*/y;

export function parsePowerShell(script: string): Pipeline[] {
  return readPipelines({ source: script, at: 0 }, "", 0);
}

function refuse({ at }: Cursor): never {
  throw new SyntaxError(`cannot read PowerShell at ${at}`);
}

function skipBlanks(cursor: Cursor): void {
  takeMatch(cursor, /(?:[^\S\n]|`\r?\n|<#.*?(?:#>|$)|#[^\n]*)*/sy);
}

function readPipelines(cursor: Cursor, closing: string, depth: number): Pipeline[] {
  if (depth > MAX_NESTING) refuse(cursor);
  const pipelines: Pipeline[] = [];
  for (skipBlanks(cursor); cursor.source.charAt(cursor.at) !== closing; skipBlanks(cursor)) {
    if (takeMatch(cursor, /[;\n]|&&|\|\|/y)) continue;
    const pipeline = [readInvocation(cursor, depth)];
    while (takeMatch(cursor, /\|(?!\|)\s*/y)) pipeline.push(readInvocation(cursor, depth));
    pipelines.push(pipeline);
  }
  cursor.at += closing.length;
  return pipelines;
}

function readInvocation(cursor: Cursor, depth: number): Invocation {
  const invocation: Invocation = { terms: [], redirections: [] };
  const start = cursor.at;
  for (skipBlanks(cursor); !takeMatch(cursor, /(?=$|[;\n|)}]|&&)/y); skipBlanks(cursor)) {
    if (takeMatch(cursor, /[\d*]>&\d/y)) continue;
    const operator = takeMatch(cursor, /[\d*]?>>?/y)?.[0];
    skipBlanks(cursor);
    if (operator) invocation.redirections.push({ operator, target: readTerm(cursor, depth) });
    else invocation.terms.push(readList(cursor, depth));
    // An assignment's sign need not stand apart.
    const sign =
      invocation.terms.length === 1 && invocation.terms[0]?.type === "variable" && takeMatch(cursor, / *(\+?=)/y)?.[1];
    if (sign) invocation.terms.push({ type: "word", segments: [], bare: sign });
  }
  return cursor.at > start ? invocation : refuse(cursor);
}

function readList(cursor: Cursor, depth: number): PowerShellTerm {
  const items = [readTerm(cursor, depth)];
  while (takeMatch(cursor, / *,\s*/y)) items.push(readTerm(cursor, depth));
  return items.length === 1 ? (items[0] as PowerShellTerm) : { type: "list", items };
}

function readTerm(cursor: Cursor, depth: number): PowerShellTerm {
  const start = cursor.at;
  if (takeMatch(cursor, /[$@]?\(/y)) {
    return { type: "group", body: readPipelines(cursor, ")", depth + 1), suffix: takeMatch(cursor, SUFFIX)?.[0] ?? "" };
  }
  if (takeMatch(cursor, /@?\{/y)) {
    return { type: "block", body: readPipelines(cursor, "}", depth + 1), text: cursor.source.slice(start, cursor.at) };
  }
  if (takeMatch(cursor, /&/y)) return { type: "word", segments: [], bare: "&" };
  const [, quote] = takeMatch(cursor, /@(['"])[ \t]*\r?\n/y) ?? [];
  if (quote) {
    const text =
      (takeMatch(cursor, quote === "'" ? /(?:(.*?)\r?\n)??'@/sy : /(?:(.*?)\r?\n)??"@/sy) ?? refuse(cursor))[1] ?? "";
    return { type: "word", segments: quote === "'" ? [{ text, expands: false }] : withEscapes(text) };
  }
  const name = takeMatch(cursor, /\$(\w+)/y)?.[1];
  const suffix = takeMatch(cursor, SUFFIX)?.[0] ?? "";
  if (name && takeMatch(cursor, /(?=$|[\s;|(){},=>]|\+=)/y))
    return { type: "variable", name: name.toLowerCase(), suffix };
  cursor.at = start;
  return readWord(cursor);
}

function readWord(cursor: Cursor): PowerShellTerm {
  const start = cursor.at;
  const segments: Segment[] = [];
  for (;;) {
    const match = takeMatch(
      cursor,
      /'((?:[^']|'')*)'|"((?:[^"`]|`.|"")*)"|((?:\$\{\w+\}|[^\s'"`;|&(){},]|`[^\r\n])+)/sy,
    );
    if (!match) break;
    const [, single, double, bare = ""] = match;
    if (single !== undefined) segments.push({ text: single.replaceAll("''", "'"), expands: false });
    else segments.push(...withEscapes(double?.replaceAll('""', '"') ?? bare));
  }
  const text = cursor.source.slice(start, cursor.at);
  if (text === "") refuse(cursor);
  return { type: "word", segments, ...(!/['"]/.test(text) && { bare: text }) };
}

function withEscapes(text: string): Segment[] {
  return text
    .split(/`(.)/s)
    .map((piece, at) => ({ text: at % 2 ? (ESCAPES[piece] ?? piece) : piece, expands: at % 2 === 0 }));
}
