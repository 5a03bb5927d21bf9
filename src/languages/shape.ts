// What a function's body is like, whatever its variables are called. The clone check compares these.
import { mix } from "./fingerprint";
import { hashOf, type Token } from "./tokens";
import { hashesOf } from "./tokens/token";

export interface Shape {
  /** The distinct runs of three tokens, sorted. All variables count as one token. */
  runs: Int32Array;
  /** Of the tokens as they are, and with the variables numbered in the order of their first use. */
  exactHash: number;
  renamedHash: number;
}

/** From here on, one function is a copy of the other. */
export const MIN_SIMILARITY = 0.7;
/** A body with fewer runs, like a getter, a delegation or a row of assignments, is as soon written anew as copied. */
const MIN_RUNS = 24;
const BANDS = 7;

const KEYWORDS = hashesOf(
  `if else elif for while do switch case match when loop break continue return yield await throw raise try catch except
  finally with defer go select goto guard new delete del in of is as not and or typeof instanceof sizeof lambda assert
  range function def true false null nil undefined this self super`,
);
const BEFORE_MEMBER = hashesOf(". ?. -> ::");
const PAREN = hashOf("(");
const VARIABLE = 1;

/** `tokens` are the whole function's, since its head declares variables too. Undefined for a trivial body. */
export function shapeOf(source: string, tokens: Token[], bodyStart: number, name: string): Shape | undefined {
  const first = tokens.findIndex(({ start }) => start >= bodyStart);
  if (first < 0 || tokens.length - first < MIN_RUNS) return undefined;
  const isMember = (at: number): boolean => at > 0 && BEFORE_MEMBER.has((tokens[at - 1] as Token).hash);
  // Members, types, constants and what is only ever called say what the code does, so they keep their names.
  const variables = new Map([[hashOf(name), 0]]);
  for (let at = 0; at < tokens.length; at++) {
    const { kind, hash, start } = tokens[at] as Token;
    if (kind !== "word" || KEYWORDS.has(hash) || isMember(at) || tokens[at + 1]?.hash === PAREN) continue;
    const initial = source.charCodeAt(start);
    if (initial < 65 || initial > 90) variables.set(hash, 0);
  }

  const runs = new Int32Array(tokens.length - first);
  let [exactHash, renamedHash, numbered, last, lastTwo] = [0, 0, 0, 0, 0];
  for (let at = first; at < tokens.length; at++) {
    const { kind, hash } = tokens[at] as Token;
    let number = kind === "word" && !isMember(at) ? variables.get(hash) : undefined;
    if (number === 0) {
      number = ++numbered;
      variables.set(hash, number);
    }
    const token = number ? VARIABLE : hash;
    exactHash = mix(exactHash, hash);
    renamedHash = mix(renamedHash, number ?? hash);
    runs[at - first] = mix(lastTwo, token);
    lastTwo = mix(last, token);
    last = token;
  }
  runs.sort();
  let distinct = 1;
  for (let at = 1; at < runs.length; at++) if (runs[at] !== runs[at - 1]) runs[distinct++] = runs[at] as number;
  return distinct < MIN_RUNS ? undefined : { runs: runs.subarray(0, distinct), exactHash, renamedHash };
}

/** The share of their runs that both have (Dice's coefficient), from 0 to 1. */
export function similarity({ runs: a }: Shape, { runs: b }: Shape): number {
  let shared = 0;
  for (let inA = 0, inB = 0; inA < a.length && inB < b.length; ) {
    const difference = (a[inA] as number) - (b[inB] as number);
    if (difference === 0) shared++;
    if (difference <= 0) inA++;
    if (difference >= 0) inB++;
  }
  return (2 * shared) / (a.length + b.length);
}

/** How one body relates to another, in words. */
export function likeness(a: Shape, b: Shape): string {
  if (a.exactHash === b.exactHash) return "the same body";
  if (a.renamedHash === b.renamedHash) return "the same body but for names";
  return `${Math.min(99, Math.round(100 * similarity(a, b)))}% alike`;
}

/**
 * Similar shapes very likely share one of these: the bands of a MinHash sketch. The last covers the whole sketch, so
 * that a true copy is found even where the others are crowded.
 */
export function cloneKeysOf({ runs }: Shape): Int32Array {
  const keys = new Int32Array(BANDS + 1);
  let whole = 0;
  for (let row = 0; row < 2 * BANDS; row++) {
    const factor = mix(row, 1) | 1;
    let least = 0x7fffffff;
    for (let at = 0; at < runs.length; at++) least = Math.min(least, Math.imul(runs[at] as number, factor));
    keys[row >> 1] = mix(keys[row >> 1] as number, least);
    whole = mix(whole, least);
  }
  keys[BANDS] = whole;
  return keys;
}
