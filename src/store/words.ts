// How text becomes full-text terms. Writers and readers both come through here, so no user text is ever FTS syntax.
import { shortHash } from "../workspace/text";

// A range, because a Unicode property class takes a millisecond to compile.
const WORD = /[\w$\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u1fff\u3040-\ud7ff]+/g;
const PART_BOUNDARY = /[_$]+|(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/;
const MAX_TERM_CHARS = 64;
/** BM25 barely tells more repeats apart, and each one takes room. */
const MAX_REPEATS = 3;

/** Identifiers and words, as written. */
export function wordsIn(text: string): string[] {
  return text.match(WORD) ?? [];
}

/** `parseHTTPHeader` has the parts `parse`, `HTTP` and `Header`. */
export function partsOf(word: string): string[] {
  return word.split(PART_BOUNDARY).filter((part) => part !== "");
}

/** Numbers and single letters say little, and would fill the index. */
export function isTerm(word: string): boolean {
  const first = word.charCodeAt(0);
  return word.length > 1 && word.length <= MAX_TERM_CHARS && !(first >= 48 && first <= 57);
}

/** What to store for a text: each word, and the parts of compound ones. */
export function storedTerms(text: string): string {
  const words = new Map<string, number>();
  for (const word of wordsIn(text)) if (isTerm(word)) words.set(word, (words.get(word) ?? 0) + 1);
  const terms = new Map<string, number>();
  for (const [word, count] of words) {
    for (const term of termsOf(word)) terms.set(term, (terms.get(term) ?? 0) + count);
  }
  let stored = "";
  for (const [term, count] of terms) stored += `${term} `.repeat(Math.min(count, MAX_REPEATS));
  return stored;
}

function termsOf(word: string): string[] {
  const whole = word.toLowerCase();
  if (whole === word && !word.includes("_")) return [whole];
  const parts = partsOf(word).map((part) => part.toLowerCase());
  return parts[0] === whole ? parts : [whole, ...parts.filter(isTerm)];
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
