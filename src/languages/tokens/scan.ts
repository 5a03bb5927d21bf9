// Splits code into tokens. A quote that it misreads, as in a here-document, affects that line only.
import type { Span } from "../facts";
import { endsOperand, extendHash, hashesOf, hashOf, LINE_END, type Token, type TokenRules } from "./token";

const code = (character: string): number => character.charCodeAt(0);
const [NEWLINE, SPACE, BACKSLASH, QUOTE, APOSTROPHE, BACKTICK] = [10, 32, 92, 34, 39, 96];
const [DOT, SLASH, DOLLAR] = [code("."), code("/"), code("$")];
const [OPEN_BRACE, CLOSE_BRACE] = [code("{"), code("}")];
const OPENS_TEXT_BLOCK = [QUOTE, code("@"), code("#"), APOSTROPHE, code("<")];

const NUMBER = /0[xob]\w*|(?:\d[\d_]*(?:\.(?![.a-df-z_])[\d_]*)?|\.\d[\d_]*)(?:e[+-]?\d+)?\w*/iy;
const REGEX = /\/(?![>*])(?:[^\\/[\n]|\\.|\[(?:[^\\\]\n]|\\.){0,200}\]){1,1000}\//y;
/** No operator starts with `>>`, which may as well be two closing brackets. */
const OPERATOR = /=>|->|\?\.|\.{2,3}|[=!]==?|([&|+\-*<?:/])\1=?|[<>+\-*/%&|^:]=/y;
const STRING_PREFIX = /^(?:[bfrtu]|[bft]r|r[bft])$/i;
const BANG = hashOf("!");
const BEFORE_NO_REGEX = hashesOf("< } ++ --");

const isDigit = (unit: number): boolean => unit >= 48 && unit <= 57;
const isWordUnit = (unit: number): boolean =>
  ((unit | 32) >= 97 && (unit | 32) <= 122) || isDigit(unit) || unit === 95 || unit === DOLLAR || unit > 160;
/** Whether a character can be the second of an operator. */
const CONTINUES_OPERATOR = Uint8Array.from({ length: 128 }, (_, unit) =>
  Number("=>.&|+-*<?:/".includes(String.fromCharCode(unit))),
);

/** Where blocks are indented, each line break is a `LINE_END`. */
export function scan(source: string, span: Span, comments: readonly Span[], rules: TokenRules): Token[] {
  return new Scanner(source, span, rules).run(comments);
}

class Scanner {
  private readonly tokens: Token[] = [];
  private at: number;
  private readonly end: number;
  /** For each open brace, whether closing it goes back into a template. */
  private readonly braces: boolean[] = [];

  constructor(
    private readonly source: string,
    span: Span,
    private readonly rules: TokenRules,
  ) {
    this.at = span.start;
    this.end = span.end;
  }

  run(comments: readonly Span[]): Token[] {
    const { source, end } = this;
    let next = firstEndingAfter(comments, this.at);
    let commentStart = comments[next]?.start ?? end;
    while (this.at < end) {
      if (this.at < commentStart) this.at = this.step(source.charCodeAt(this.at));
      else {
        this.at = Math.max(this.at, comments[next++]?.end ?? end);
        commentStart = comments[next]?.start ?? end;
      }
    }
    return this.tokens;
  }

  /** Like each method that it calls, this reads what starts here and returns where that ends. */
  private step(unit: number): number {
    if (unit === NEWLINE && this.rules.indentsBlocks) return this.emit("mark", this.at + 1, LINE_END);
    if (unit <= SPACE || unit === 160) return this.at + 1;
    if (isDigit(unit)) return this.number();
    if (isWordUnit(unit)) return this.word();
    const blockEnd = this.rules.textBlock && OPENS_TEXT_BLOCK.includes(unit) ? this.match(this.rules.textBlock) : 0;
    if (blockEnd) return this.emit("string", blockEnd, hashOf(dedented(this.source.slice(this.at, blockEnd))));
    return unit === QUOTE || unit === APOSTROPHE || unit === BACKTICK ? this.string(unit) : this.mark(unit);
  }

  private emit(kind: Token["kind"], end: number, hash = hashOf(this.source, this.at, end)): number {
    this.tokens.push({ kind, hash, start: this.at, end });
    return end;
  }

  /** Where a sticky pattern ends if it matches here, or else 0. */
  private match(pattern: RegExp): number {
    pattern.lastIndex = this.at;
    return pattern.test(this.source) && pattern.lastIndex <= this.end ? pattern.lastIndex : 0;
  }

  private word(): number {
    let end = this.at + 1;
    while (end < this.end && isWordUnit(this.source.charCodeAt(end))) end++;
    const rawEnd = this.rules.rawString && end - this.at <= 2 ? this.match(this.rules.rawString) : 0;
    return this.emit(rawEnd ? "string" : "word", rawEnd || end);
  }

  private number(): number {
    const end = this.match(NUMBER) || this.at + 1;
    if (end === this.at + 1) return this.emit("number", end);
    const text = this.source.slice(this.at, end).toLowerCase().replaceAll("_", "");
    const isFloat = !text.startsWith("0x") && /[.e]/.test(text) && !Number.isNaN(Number(text));
    return this.emit(
      "number",
      end,
      hashOf(isFloat ? `${Number(text)}${this.rules.hasOneNumberType ? "" : "."}` : text),
    );
  }

  private mark(unit: number): number {
    const following = this.source.charCodeAt(this.at + 1);
    if (unit === BACKSLASH && following === NEWLINE) return this.at + 2;
    if (unit === DOT && isDigit(following) && !endsOperand(this.tokens.at(-1), this.rules)) return this.number();
    const regexEnd = unit === SLASH && this.rules.hasRegexLiterals && this.mayStartRegex() ? this.match(REGEX) : 0;
    if (regexEnd) return this.emit("string", regexEnd);
    if (unit === OPEN_BRACE) this.braces.push(false);
    if (unit === CLOSE_BRACE && this.braces.pop()) {
      this.at = this.emit("mark", this.at + 1);
      return this.template(this.at);
    }
    return this.emit("mark", (CONTINUES_OPERATOR[following] && this.match(OPERATOR)) || this.at + 1);
  }

  private mayStartRegex(): boolean {
    const [before, previous] = [this.tokens.at(-2), this.tokens.at(-1)];
    // A `!` right behind an operand is TypeScript's assertion, and a part of it.
    if (previous?.hash === BANG && before?.end === previous.start) return !endsOperand(before, this.rules);
    return !endsOperand(previous, this.rules) && !BEFORE_NO_REGEX.has(previous?.hash ?? 0);
  }

  private string(quote: number): number {
    const { source, rules } = this;
    if (quote === BACKTICK && rules.hasTemplates) return this.template(this.at + 1);
    const previous = this.tokens.at(-1);
    const glued = previous?.kind === "word" && previous.end === this.at ? previous : undefined;
    // An apostrophe in JSX text, or a lifetime.
    const isLone = rules.hasMarkup ? endsOperand(glued, rules) : rules.character && !this.match(rules.character);
    if (quote === APOSTROPHE && isLone) return this.emit("mark", this.at + 1);

    const isTripleAt = (at: number): boolean =>
      source.charCodeAt(at + 1) === quote && source.charCodeAt(at + 2) === quote;
    const width = !rules.hasTemplates && isTripleAt(this.at) ? 3 : 1;
    const spansLines = width === 3 || quote === BACKTICK || rules.hasMultilineStrings;
    const prefix = glued && rules.indentsBlocks ? source.slice(glued.start, glued.end) : "";
    const hasPrefix = prefix !== "" && STRING_PREFIX.test(prefix);
    let hash = hashOf(hasPrefix ? `${[...prefix.toLowerCase().replace("u", "")].sort().join("")}"` : '"');
    for (let at = this.at + width; at < this.end; at++) {
      let unit = source.charCodeAt(at);
      if (unit === quote && (width === 1 || isTripleAt(at))) {
        if (hasPrefix) this.at = this.tokens.pop()?.start ?? this.at;
        return this.emit("string", at + width, hash);
      }
      if (unit === NEWLINE && !spansLines) break;
      if (unit === BACKSLASH && quote !== BACKTICK) {
        unit = source.charCodeAt(++at);
        // Which quotes need a backslash depends on which ones enclose the string.
        if (unit !== QUOTE && unit !== APOSTROPHE) hash = extendHash(hash, BACKSLASH);
      }
      hash = extendHash(hash, unit);
    }
    return this.emit("mark", this.at + 1);
  }

  /** The text of a template up to its end or its next `${`, whose content is scanned as code. */
  private template(start: number): number {
    const { source } = this;
    for (let at = start; at < this.end; at++) {
      const unit = source.charCodeAt(at);
      const opensCode = unit === DOLLAR && source.charCodeAt(at + 1) === OPEN_BRACE;
      if (unit === BACKSLASH) at++;
      else if (unit === BACKTICK || opensCode) {
        this.emit("string", at + 1, extendHash(hashOf(source, start, at), BACKTICK));
        if (!opensCode) return at + 1;
        this.at = at + 1;
        this.braces.push(true);
        return this.emit("mark", at + 2);
      }
    }
    return this.emit("string", this.end);
  }
}

function dedented(block: string): string {
  const [first, ...lines] = block.split(/\r?\n/);
  const indentOf = (line: string): number => (line.trim() ? line.search(/\S/) : Infinity);
  const common = lines.reduce((least, line) => Math.min(least, indentOf(line)), Infinity);
  return [first, ...lines.map((line) => line.slice(common))].join("\n");
}

function firstEndingAfter(spans: readonly Span[], offset: number): number {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((spans[middle]?.end ?? 0) <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}
