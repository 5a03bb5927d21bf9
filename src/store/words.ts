// How text becomes full-text terms. Writers and readers both come through here, so no user text is ever FTS syntax.
import { shortHash } from "../workspace/text";
import { TermList } from "./term-list";

// A range, because a Unicode property class takes a millisecond to compile.
const WORD = /[\w$\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u1fff\u3040-\ud7ff]+/g;
const MAX_TERM_CHARS = 64;

const isDigit = (unit: number): boolean => unit >= 48 && unit <= 57;
const isUpper = (unit: number): boolean => unit >= 65 && unit <= 90;
const isLower = (unit: number): boolean => unit >= 97 && unit <= 122;
const isJoiner = (unit: number): boolean => unit === 95 || unit === 36;

/** Identifiers and words, as written. */
export function wordsIn(text: string): string[] {
  return text.match(WORD) ?? [];
}

/** `parseHTTPHeader` has the parts `parse`, `HTTP` and `Header`. */
export function partsOf(word: string): string[] {
  const parts: string[] = [];
  for (let start = 0, end = 0; start < word.length; start = Math.max(end, start + 1)) {
    end = endOfPart(word, start, word.length);
    if (end > start) parts.push(word.slice(start, end));
  }
  return parts;
}

/** A part ends at `_` or `$`, and before a capital that follows a small letter or a digit, or that starts a word. */
function endOfPart(text: string, start: number, limit: number): number {
  for (let at = start, before = 0; at < limit; at++) {
    const unit = text.charCodeAt(at);
    if (isJoiner(unit)) return at;
    if (isUpper(unit)) {
      if (isLower(before) || isDigit(before)) return at;
      const startsWord = at + 2 < limit && isLower(text.charCodeAt(at + 1)) && isLower(text.charCodeAt(at + 2));
      if (startsWord && isUpper(before)) return at;
    }
    before = unit;
  }
  return limit;
}

/** Numbers and single letters say little, and would fill the index. */
export function isTerm(word: string): boolean {
  return isTermAt(word, 0, word.length);
}

function isTermAt(text: string, start: number, end: number): boolean {
  return end - start > 1 && end - start <= MAX_TERM_CHARS && !isDigit(text.charCodeAt(start));
}

/** What to store for a text: each word, and the parts of compound ones. */
export function storedTerms(text: string): string {
  const terms = new TermList(text.length);
  for (let start = 0, end = 0; start < text.length; start = ++end) {
    while (end < text.length && isInWord(text.charCodeAt(end))) end++;
    if (!isTermAt(text, start, end)) continue;
    terms.add(text, start, end);
    for (let from = start, to = start; from < end; from = Math.max(to, from + 1)) {
      to = endOfPart(text, from, end);
      if (to - from < end - start && isTermAt(text, from, to)) terms.add(text, from, to);
    }
  }
  return terms.toString();
}

export function isInWord(unit: number): boolean {
  if (unit < 128) return isLower(unit | 32) || isDigit(unit) || isJoiner(unit);
  return wordsIn(String.fromCharCode(unit)).length > 0;
}

/** The distinct terms of a query. */
export function termsIn(query: string): string[] {
  return [...new Set(storedTerms(query).split(" "))].filter(Boolean);
}

/** Stored with the text under a file or directory, so that a search is narrowed to it inside the full-text index. */
export function placeTerm(path: string): string {
  // No other term starts with a digit.
  return `0${shortHash(path)}`;
}

export function ftsQuery(words: readonly string[], operator: "AND" | "OR"): string {
  return `(${words.map((word) => `"${word.toLowerCase().replaceAll('"', "")}"`).join(` ${operator} `)})`;
}

/** Equal for phrases that differ only in letter case, spacing and punctuation. */
export function phraseKey(phrase: string): string {
  const words = wordsIn(phrase).join(" ");
  // Without its punctuation, `C++` would be any `c`.
  return (words.length > 1 ? words : phrase.trim()).toLowerCase();
}

/** English and keywords that any text holds. */
const FILLER = `an and are as at be but by can do does for from has have how if in into is it its no not of on or that the
  then this to was we what when where which why will with you async await class const def export fn func function import
  let new pub return self var`;

export function isFiller(word: string): boolean {
  return lists(FILLER, word);
}

/** Whether a list of words, separated by spaces, holds this one. */
export function lists(list: string, word: string): boolean {
  return ` ${list} `.replaceAll("\n", "").includes(` ${word.toLowerCase()} `);
}
