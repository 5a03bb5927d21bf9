import type { Span } from "../facts";

export interface Token extends Span {
  /** Keywords are words too. A regular expression is a string. */
  kind: "word" | "number" | "string" | "mark";
  /** Equal for tokens that mean the same: `'a'` and `"a"`, `1.50` and `1.5`. For words and marks it is `hashOf`. */
  hash: number;
}

/** What sets a language apart. */
export interface TokenRules {
  /** The words after which an operand starts: a parenthesis opens no call, and a slash is no division. */
  beforeOperand: Set<number>;
  /** Indentation ends blocks, commas make tuples, and a string on a line of its own is a comment. */
  indentsBlocks?: true;
  /** Backticks make templates, which hold code. No string has three quotes. */
  hasTemplates?: true;
  hasRegexLiterals?: true;
  /** Text and tags stand among the code, as in JSX. */
  hasMarkup?: true;
  /** `1.0` is `1`. */
  hasOneNumberType?: true;
  hasOptionalKeyQuotes?: true;
  hasMultilineStrings?: true;
  /** The list of a `where` clause ends at a brace. */
  hasWhereClauses?: true;
  /** The marks after which braces may be left out. */
  beforeOptionalBrace?: Set<number>;
  /** Sticky. Where this is given, any other apostrophe stands alone, as a lifetime's does. */
  character?: RegExp;
  /** Sticky. A raw string with its prefix of one or two letters. */
  rawString?: RegExp;
  /** Sticky. Text blocks, whose common indentation means nothing, and strings whose quotes change what they mean. */
  textBlock?: RegExp;
}

const EMPTY_HASH = 0x811c9dc5 | 0;

/** One step of FNV-1a, over UTF-16 code units. */
export function extendHash(hash: number, code: number): number {
  return Math.imul(hash ^ code, 0x01000193);
}

export function hashOf(text: string, start = 0, end = text.length): number {
  let hash = EMPTY_HASH;
  for (let at = start; at < end; at++) hash = extendHash(hash, text.charCodeAt(at));
  return hash;
}

export function hashesOf(words: string): Set<number> {
  return new Set(words.split(/\s+/).map((word) => hashOf(word)));
}

/** Marks that stand for no text. */
export const LINE_END = hashOf("\n");
export const BLOCK_END = hashOf("\n\n");

const CLOSERS = hashesOf(") ]");

export function endsOperand(token: Token | undefined, rules: TokenRules): boolean {
  if (!token) return false;
  return token.kind === "mark" ? CLOSERS.has(token.hash) : !rules.beforeOperand.has(token.hash);
}
