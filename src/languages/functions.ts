// Finds functions by their brackets and indentation. The hook judges text that no index has seen, and cannot afford a
// parser: loading a grammar takes longer than its whole budget, and more memory than the idle server has.
import { BracketedCode } from "./bracketed-code";
import type { FunctionSyntax } from "./core/dialect";
import type { Span } from "./facts";
import { dialectOf, endOfProductCode } from "./index";
import { type Shape, shapeOf } from "./shape";
import { tokenize } from "./tokens";

/** From the start of its name's line to the end of its body. */
export interface FoundFunction extends Span {
  name: string;
  /** Without their parentheses. */
  parameters: Span;
  bodyStart: number;
}

export interface FoundHead extends Pick<FoundFunction, "name" | "start" | "parameters"> {
  body: Span | undefined;
}

export interface ShapedFunction extends FoundFunction {
  shape: Shape;
}

/** It is first asked about the widest span that a function may have, which has no `bodyStart`. */
type IsWanted = (span: Span & { bodyStart?: number }) => boolean;

const MAX_FUNCTION_CHARS = 40_000;
/** From the start of a function's line to its name, and from its parameters to its body. */
const MAX_HEAD_CHARS = 600;
const MAX_TYPE_PARAMETER_CHARS = 2500;
/** Nested functions are tokenised once for each level. */
const MAX_TOKENISED_CHARS = 400_000;
/** Only text that is no ordinary code needs more. */
const MAX_STEPS = 600_000;
const STEPS_PER_FUNCTION = 100;

const SPACE = /\s*/y;
const BLANKS = /[ \t]+/y;
/** It neither ends a body nor brackets anything, and has no space at either end. */
const PLAIN_RUN = /[^\s()[\]{}<;,](?:[^\n()[\]{}<;,]*[^\s()[\]{}<;,])?/y;
const INDENT = /[ \t]*/y;

/** The named functions that have a body and that `isWanted`, outer ones first. */
export function findFunctions(language: string, source: string, isWanted: IsWanted = () => true): FoundFunction[] {
  const syntax = dialectOf(language).functions;
  return [...functionsIn(new BracketedCode(source, syntax.prose), syntax, isWanted)];
}

/** Those of them that the clone check compares: no trivial ones, and none of a file's own tests. */
export function findShapes(language: string, source: string, isWanted: IsWanted = () => true): ShapedFunction[] {
  const syntax = dialectOf(language).functions;
  const code = new BracketedCode(source.slice(0, endOfProductCode(language, source)), syntax.prose);
  const shaped: ShapedFunction[] = [];
  let charsLeft = MAX_TOKENISED_CHARS;
  for (const found of functionsIn(code, syntax, isWanted)) {
    if (found.end - found.start > Math.min(MAX_FUNCTION_CHARS, charsLeft)) continue;
    charsLeft -= found.end - found.start;
    const tokens = tokenize({ language, source, comments: code.comments }, found);
    const shape = shapeOf(source, tokens, found.bodyStart, found.name);
    if (shape) shaped.push({ ...found, shape });
  }
  return shaped;
}

function* functionsIn(code: BracketedCode, syntax: FunctionSyntax, isWanted: IsWanted): Generator<FoundFunction> {
  for (const { body, ...head } of headsIn(code, syntax, isWanted)) {
    const found = body && { ...head, end: body.end, bodyStart: body.start };
    if (found && isWanted(found)) yield found;
  }
}

/** Also what has parentheses and no body, which is a declaration or a call. `isNear` only spares work. */
export function* headsIn(code: BracketedCode, syntax: FunctionSyntax, isNear?: IsWanted): Generator<FoundHead> {
  let headEnd = 0;
  for (const head of code.text.matchAll(syntax.heads)) {
    if (code.steps > MAX_STEPS) return;
    const after = head.index + head[0].length;
    // What looks like a function inside another's head is a type, a default value or an initialiser.
    if (head.index < headEnd) continue;
    if (isNear?.({ start: Math.max(0, head.index - MAX_HEAD_CHARS), end: after + MAX_FUNCTION_CHARS }) === false)
      continue;
    const open = "<[".includes(code.text[after] ?? " ") ? code.skipTyped(after, MAX_TYPE_PARAMETER_CHARS) : after;
    const hasParentheses = code.text[open] === "(";
    const close = hasParentheses ? code.skip(open) : code.past(syntax.bareParameters, open);
    const start = code.lineStart(head.index, MAX_HEAD_CHARS);
    const body = close > 0 ? bodyAfter(code, syntax, start, close) : undefined;
    if (body) {
      headEnd = body.start;
      code.steps += STEPS_PER_FUNCTION;
    } else if (!hasParentheses) continue;
    const name = head.slice(1).find(Boolean) ?? "";
    const parameters = hasParentheses ? { start: open + 1, end: close - 1 } : { start: open, end: close };
    yield { name, start, parameters, body };
  }
}

/** Reads on through a return type and the like. */
function bodyAfter(code: BracketedCode, syntax: FunctionSyntax, headStart: number, from: number): Span | undefined {
  // Nearly all parentheses are calls, and this is where most of those end.
  if (".,".includes(code.text[from] ?? ".")) return undefined;
  for (let at = from, limit = code.steps + MAX_HEAD_CHARS; code.steps < limit; ) {
    const unbraced = code.past(syntax.unbraced?.opener, at);
    if (unbraced) return { start: unbraced, end: endOfIndented(code, syntax, headStart, unbraced) };
    const piece = code.past(syntax.tail, at);
    if (piece) at = code.skipTyped(piece - 1, MAX_HEAD_CHARS);
    else {
      const start = code.past(SPACE, at);
      return code.text[start] === "{" && code.skip(start) > start + 1 ? { start, end: code.skip(start) } : undefined;
    }
  }
  return undefined;
}

/** Before the first line that is no deeper than the head, or the end of the enclosing bracket. */
function endOfIndented(code: BracketedCode, { unbraced }: FunctionSyntax, headStart: number, start: number): number {
  const { text } = code;
  const indentAt = (line: number): number => (code.past(INDENT, line) || line) - line;
  const [depth, stops] = [indentAt(headStart), `)]}${unbraced?.stops ?? ""}`];
  let end = start;
  for (let at = start; at < text.length && !stops.includes(text[at] as string); ) {
    const character = text[at] as string;
    if (character === "\n" && text[at - 1] !== "\\") {
      const indent = indentAt(at + 1);
      const isBlank = "\r\n".includes(text[at + 1 + indent] ?? "\n");
      if (!isBlank && (indent < depth || (indent === depth && !code.past(unbraced?.continues, at)))) break;
    }
    // Only where a comma ends the body does it matter whether one stands among type arguments.
    const isTyped = unbraced?.stops && text[at + 1] !== " ";
    at =
      code.past(character > " " ? PLAIN_RUN : BLANKS, at) ||
      (isTyped ? code.skipTyped(at, MAX_HEAD_CHARS) : code.skip(at));
    if (character > " ") end = at;
  }
  return end;
}
