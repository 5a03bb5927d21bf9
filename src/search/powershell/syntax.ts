// Parses the everyday part of PowerShell. Broken syntax throws, as PowerShell then runs none of the command.

/** `expands` means that a `$` in it starts a variable. */
export interface Segment {
  text: string;
  expands: boolean;
}

export type Term =
  /** `bare` is the text of a word without quotes, which alone can be a keyword, a parameter or an operator. */
  | { type: "word"; segments: Segment[]; bare?: string }
  /** `suffix` is an index or a member: `[3..9]`, `.Count`. */
  | { type: "group"; body: Pipeline[]; suffix: string }
  | { type: "variable"; name: string; suffix: string }
  | { type: "block"; body: Pipeline[]; text: string }
  | { type: "list"; items: Term[] };

export interface Invocation {
  terms: Term[];
  redirections: { operator: string; target: Term }[];
}

export type Pipeline = Invocation[];

interface Parser {
  readonly script: string;
  at: number;
}

const MAX_NESTING = 24;
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t" };
const SUFFIX = /(?:\[[^[\]\n]{0,200}\]|\.\w+)*/y;

export function parsePowerShell(script: string): Pipeline[] {
  return readPipelines({ script, at: 0 }, "", 0);
}

function take(parser: Parser, sticky: RegExp): RegExpExecArray | null {
  sticky.lastIndex = parser.at;
  const match = sticky.exec(parser.script);
  if (match) parser.at = sticky.lastIndex;
  return match;
}

function refuse({ at }: Parser): never {
  throw new SyntaxError(`cannot read PowerShell at ${at}`);
}

function skipBlanks(parser: Parser): void {
  take(parser, /(?:[^\S\n]|`\r?\n|<#.*?(?:#>|$)|#[^\n]*)*/sy);
}

function readPipelines(parser: Parser, closing: string, depth: number): Pipeline[] {
  if (depth > MAX_NESTING) refuse(parser);
  const pipelines: Pipeline[] = [];
  for (skipBlanks(parser); parser.script.charAt(parser.at) !== closing; skipBlanks(parser)) {
    if (take(parser, /[;\n]|&&|\|\|/y)) continue;
    const pipeline = [readInvocation(parser, depth)];
    while (take(parser, /\|(?!\|)\s*/y)) pipeline.push(readInvocation(parser, depth));
    pipelines.push(pipeline);
  }
  parser.at += closing.length;
  return pipelines;
}

function readInvocation(parser: Parser, depth: number): Invocation {
  const invocation: Invocation = { terms: [], redirections: [] };
  const start = parser.at;
  for (skipBlanks(parser); !take(parser, /(?=$|[;\n|)}]|&&)/y); skipBlanks(parser)) {
    if (take(parser, /[\d*]>&\d/y)) continue;
    const operator = take(parser, /[\d*]?>>?/y)?.[0];
    skipBlanks(parser);
    if (operator) invocation.redirections.push({ operator, target: readTerm(parser, depth) });
    else invocation.terms.push(readList(parser, depth));
    // An assignment's sign need not stand apart.
    const sign =
      invocation.terms.length === 1 && invocation.terms[0]?.type === "variable" && take(parser, / *(\+?=)/y)?.[1];
    if (sign) invocation.terms.push({ type: "word", segments: [], bare: sign });
  }
  return parser.at > start ? invocation : refuse(parser);
}

function readList(parser: Parser, depth: number): Term {
  const items = [readTerm(parser, depth)];
  while (take(parser, / *,\s*/y)) items.push(readTerm(parser, depth));
  return items.length === 1 ? (items[0] as Term) : { type: "list", items };
}

function readTerm(parser: Parser, depth: number): Term {
  const start = parser.at;
  if (take(parser, /[$@]?\(/y)) {
    return { type: "group", body: readPipelines(parser, ")", depth + 1), suffix: take(parser, SUFFIX)?.[0] ?? "" };
  }
  if (take(parser, /@?\{/y)) {
    return { type: "block", body: readPipelines(parser, "}", depth + 1), text: parser.script.slice(start, parser.at) };
  }
  if (take(parser, /&/y)) return { type: "word", segments: [], bare: "&" };
  const [, quote] = take(parser, /@(['"])[ \t]*\r?\n/y) ?? [];
  if (quote) {
    const text =
      (take(parser, quote === "'" ? /(?:(.*?)\r?\n)??'@/sy : /(?:(.*?)\r?\n)??"@/sy) ?? refuse(parser))[1] ?? "";
    return { type: "word", segments: quote === "'" ? [{ text, expands: false }] : withEscapes(text) };
  }
  const name = take(parser, /\$(\w+)/y)?.[1];
  const suffix = take(parser, SUFFIX)?.[0] ?? "";
  if (name && take(parser, /(?=$|[\s;|(){},=>]|\+=)/y)) return { type: "variable", name: name.toLowerCase(), suffix };
  parser.at = start;
  return readWord(parser);
}

function readWord(parser: Parser): Term {
  const start = parser.at;
  const segments: Segment[] = [];
  for (;;) {
    const match = take(parser, /'((?:[^']|'')*)'|"((?:[^"`]|`.|"")*)"|((?:\$\{\w+\}|[^\s'"`;|&(){},]|`[^\r\n])+)/sy);
    if (!match) break;
    const [, single, double, bare = ""] = match;
    if (single !== undefined) segments.push({ text: single.replaceAll("''", "'"), expands: false });
    else segments.push(...withEscapes(double?.replaceAll('""', '"') ?? bare));
  }
  const text = parser.script.slice(start, parser.at);
  if (text === "") refuse(parser);
  return { type: "word", segments, ...(!/['"]/.test(text) && { bare: text }) };
}

function withEscapes(text: string): Segment[] {
  return text
    .split(/`(.)/s)
    .map((piece, at) => ({ text: at % 2 ? (ESCAPES[piece] ?? piece) : piece, expands: at % 2 === 0 }));
}
