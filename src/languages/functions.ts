// Finds functions by their brackets and indentation. The hook judges text that no index has seen, and cannot afford a
// parser: loading a grammar takes longer than its whole budget, and more memory than the idle server has.

import type { FunctionSyntax } from "./core/dialect";
import type { Span } from "./facts";
import { dialectOf, endOfProductCode } from "./index";
import { type Shape, shapeOf } from "./shape";
import { tokenize } from "./tokens";

export interface FoundFunction extends Span {
  name: string;
  shape: Shape;
}

const MAX_FUNCTION_CHARS = 40_000;
/** From a function's name to its parameters, and from those to its body. */
const MAX_HEAD_CHARS = 400;
/** Nested functions are tokenised once for each level. */
const MAX_TOKENISED_CHARS = 400_000;
/** Characters looked at in search of heads and bodies. Only text that is no ordinary code needs more. */
const MAX_STEPS = 600_000;

/** Also `~Cart`, `empty?`, `[Symbol.iterator]`, `operator==` and a name in backticks. */
const NAME =
  /(?:operator ?[^\w\s]{1,3}|(?<![\p{L}\p{N}_$])~?[\p{L}_$][\p{L}\p{N}_$]*[?!=]?|(?<![\w\]])\[[\w.]+\]|`\w+`|(?<=func )\W{1,3})$/u;
const STATEMENT = /^(?:if|for|while|switch|catch|await|async|constexpr|func)$/;
/** These open a statement in some languages. Behind a type, they are names. */
const MAY_BE_STATEMENT = /^(?:foreach|using|lock|fixed|synchronized|try|return|when|base|this|super)$/;
const CONSTRUCTOR = /^(?:init\??|constructor|subscript)$/;
const NO_DEFINITION = /(?:\b(?:new|extends|class|record|struct)\s[\w.]*|^\s*[#@])\s*$/;
const ASSIGNED = /([\p{L}\p{N}_$]+)\s*(?::[^=;{}\n]*=|[=:])\s*(?:async\s*)?(?:function\s*\*?\s*)?$/u;
/** On a line of its own, these go on with a function's head. */
const CONTINUES_HEAD = /\s*(?:[{:,=|&+]|->|where\b|throws\b|const\b|noexcept\b|override\b)/y;
const ARROW_WITHOUT_PARENS = /(?:[=:]|async)\s*[\w$]+\s*$/;

/** Those that are not trivial and that `isWanted`, outer ones first. */
export function findFunctions(language: string, source: string, isWanted: (span: Span) => boolean): FoundFunction[] {
  const text = new Text(language, source);
  const found: FoundFunction[] = [];
  let charsLeft = MAX_TOKENISED_CHARS;
  let headEnd = 0;
  for (const [open, close] of text.parameterLists()) {
    if (text.steps > MAX_STEPS) break;
    if (!isWanted({ start: Math.max(0, open - MAX_HEAD_CHARS), end: open + MAX_FUNCTION_CHARS })) continue;
    // What looks like a function inside another's head is a type, a default value or an initialiser.
    const body = open < headEnd ? undefined : text.bodyAfter(close);
    const head = body && text.headBefore(open, body);
    if (!body || !head) continue;
    headEnd = body.start;
    const span = { start: head.start, end: body.end };
    if (span.end - span.start > Math.min(MAX_FUNCTION_CHARS, charsLeft) || !isWanted(span)) continue;
    charsLeft -= span.end - span.start;
    const shape = shapeOf(source, tokenize({ language, source, comments: text.comments }, span), body.start, head.name);
    if (shape) found.push({ ...span, name: head.name, shape });
  }
  return found;
}

interface Body extends Span {
  followsArrow?: boolean;
}

class Text {
  readonly comments: Span[] = [];
  steps = 0;
  /** The source with its comments blanked and its strings filled with quotes. Offsets are kept. */
  private readonly code: string;
  /** By the offset of an opening bracket, that of its closing one. */
  private readonly closers = new Map<number, number>();
  private readonly syntax: FunctionSyntax;

  constructor(language: string, source: string) {
    this.syntax = dialectOf(language).functions;
    this.code = source.slice(0, endOfProductCode(language, source)).replace(this.syntax.prose, (prose, ...rest) => {
      const start: number = rest.at(-2);
      if (rest[0]) this.comments.push({ start, end: start + prose.length });
      return (rest[0] ? " " : '"').repeat(prose.length);
    });
    const open: number[] = [];
    for (let at = 0; at < this.code.length; at++) {
      const unit = this.code.charCodeAt(at);
      if (unit === 40 || unit === 91 || unit === 123) open.push(at);
      else if (unit === 41 || unit === 93 || unit === 125) this.closers.set(open.pop() ?? -1, at);
    }
  }

  /** Where each may start, and where it ends. */
  *parameterLists(): Generator<[open: number, end: number]> {
    const { code } = this;
    const { openers = /\(/g } = this.syntax;
    for (const { 0: opener, index } of code.matchAll(openers)) {
      const after = index + opener.length;
      if (opener === "(") {
        if (this.closers.has(index)) yield [index, this.skip(index)];
      } else if (opener !== "=>") yield [after, code[after] === "(" ? this.skip(after) : after];
      else {
        this.steps += 40;
        const before = code.slice(Math.max(0, index - 40), index);
        if (ARROW_WITHOUT_PARENS.test(before)) yield [index - before.length + before.search(/[\w$]+\s*$/), index];
      }
    }
  }

  /** Reads on through a return type and the like. */
  bodyAfter(from: number): Body | undefined {
    const { code } = this;
    const { indented, typeBeforeBrace } = this.syntax;
    if (indented && !indented.afterColon) return this.indentedFrom(from, from, indented.continues);
    let [previous, angles, isFunctionType] = ["", 0, false];
    for (let at = from; at < from + MAX_HEAD_CHARS && at < code.length; at++) {
      const character = code[at] as string;
      if (character === "\n") {
        const isOpen =
          angles > 0 || /[,:|&+]/.test(previous) || /(?:where|->)$/.test(code.slice(Math.max(0, at - 5), at));
        if (!isOpen && !this.matches(CONTINUES_HEAD, at)) return undefined;
      }
      if (character <= " ") continue;
      if (indented && character === ":") return this.indentedFrom(at + 1, from);
      if (character === "{") {
        const isType = angles > 0 || (this.syntax.hasArrows === true && /[:|&?]/.test(previous));
        const isTypeLiteral = typeBeforeBrace?.test(code.slice(Math.max(0, at - 9), at));
        if (!isType && !isTypeLiteral) return this.closers.has(at) ? { start: at, end: this.skip(at) } : undefined;
      }
      if (character === "=" && angles === 0 && !isFunctionType) return this.expressionBody(at, from);
      if (";)]}".includes(character)) return undefined;
      // Nearly all parentheses are calls, and this is where those end.
      if (previous === "" && !/[\w:(*[<&$-]/.test(character)) return undefined;
      if (previous === "" && this.syntax.hasArrows === true && character !== ":") return undefined;
      if (character === "<") angles++;
      if (character === ">" && previous !== "-" && previous !== "=") angles = Math.max(0, angles - 1);
      // In `(): (a: A) => B {`, the arrow belongs to the return type.
      isFunctionType =
        this.syntax.hasArrows === true &&
        character === "(" &&
        /[:>]/.test(previous) &&
        this.matches(/\s*=>/y, this.skip(at)) > 0;
      previous = character;
      at = this.skip(at) - 1;
    }
    return undefined;
  }

  /** The function's name, and the start of its line. */
  headBefore(open: number, body: Body): { name: string; start: number } | undefined {
    this.steps += MAX_HEAD_CHARS / 2;
    const from = Math.max(0, open - MAX_HEAD_CHARS);
    const head = withoutTypeParameters(this.code.slice(from, open).trimEnd(), this.syntax.keyword !== undefined);
    const lineAt = head.lastIndexOf("\n") + 1;
    const line = head.slice(lineAt);
    const start = from + lineAt;
    const word = NAME.exec(line.slice(-80));
    if (this.syntax.hasArrows === true && (body.followsArrow || word?.[0] === "function")) {
      const name = ASSIGNED.exec(head.slice(-120))?.[1] ?? (/\bexport default\b/.test(line) ? "default" : undefined);
      return name ? { name, start } : undefined;
    }
    if (!word) return undefined;
    const [name, before] = [word[0], line.slice(0, -word[0].length)];
    const { keyword } = this.syntax;
    const isStatement =
      this.syntax.hasArrows === true
        ? before.endsWith(".") || (STATEMENT.test(name) && !/\bfunction\W+$/.test(before))
        : STATEMENT.test(name) || (MAY_BE_STATEMENT.test(name) && !/[\w>*&](?<!else|await) *$/.test(before));
    const isDefinition = keyword
      ? name !== "func" && (keyword.test(before) || (CONSTRUCTOR.test(name) && !/[.=(]|\bclass /.test(before)))
      : !isStatement && !NO_DEFINITION.test(before);
    return isDefinition ? { name, start } : undefined;
  }

  /** After `=>`, or `=`. */
  private expressionBody(equals: number, head: number): Body | undefined {
    const followsArrow = this.code[equals + 1] === ">";
    if (!followsArrow && !this.syntax.hasExpressionBodies) return undefined;
    const start = this.matches(/=>?\s*/y, equals);
    const brace = this.matches(followsArrow ? /(?=\{)/y : /[\w ]*(?=\{)/y, start);
    if (brace) return { start, end: this.skip(brace), followsArrow };
    return { ...this.indentedFrom(start, head), followsArrow };
  }

  /** Up to the first line that is no deeper than the one at `head`, or the end of the enclosing bracket. */
  private indentedFrom(start: number, head: number, continues?: RegExp): Span {
    const { code } = this;
    const indentAt = (line: number): number => this.matches(/[ \t]*/y, line) - line;
    const depth = indentAt(this.statementStart(head));
    let [end, angles] = [start, 0];
    for (let at = start; at < code.length && at - start <= MAX_FUNCTION_CHARS; at = this.skip(at)) {
      const character = code[at] as string;
      if (character === "<" && code[at + 1] !== " ") angles++;
      if (character === ">" && code[at - 1] !== "=" && angles > 0) angles--;
      const separates = this.syntax.hasArrows && (character === ";" || (character === "," && angles === 0));
      if (separates || ")]}".includes(character)) break;
      if (character > " ") end = this.skip(at);
      if (character !== "\n" || code[at - 1] === "\\") continue;
      const indent = indentAt(at + 1);
      if (indent > depth || code[at + 1 + indent] === "\n") continue;
      if (indent < depth || !continues || !this.matches(continues, at)) break;
    }
    return { start, end };
  }

  /** The start of the line on which the brackets that end at `end` were opened. */
  private statementStart(end: number): number {
    let at = end - 1;
    for (let depth = 0; at >= 0 && end - at < 10 * MAX_HEAD_CHARS && (depth > 0 || this.code[at] !== "\n"); at--) {
      this.steps++;
      if (this.code[at] === ")") depth++;
      if (this.code[at] === "(") depth--;
    }
    return at + 1;
  }

  /** Past one character, or past all that it brackets. */
  private skip(at: number): number {
    this.steps++;
    return (this.closers.get(at) ?? at) + 1;
  }

  /** Where a sticky pattern ends if it matches there, or else 0. */
  private matches(pattern: RegExp, at: number): number {
    pattern.lastIndex = at;
    return pattern.test(this.code) ? pattern.lastIndex : 0;
  }
}

function withoutTypeParameters(head: string, mayBeSquare: boolean): string {
  const [opener, closer] = mayBeSquare && head.endsWith("]") ? "[]" : "<>";
  if (!head.endsWith(closer as string)) return head;
  for (let at = head.length - 1, depth = 0; at >= 0; at--) {
    if (head[at] === closer && head[at - 1] !== "=" && head[at - 1] !== "-") depth++;
    if (head[at] === opener) depth--;
    if (depth === 0) return head.slice(0, at).trimEnd();
  }
  return head;
}
