// What lets a definition be recognised after it has moved, been renamed or been edited. Memory files hold these
// values, so for a given text they must never change.
import type { Definition } from "./facts";
import { hashOf, type SourceFile, type Token, tokenize } from "./tokens";

export interface Fingerprint {
  tokens: number;
  /** Of the tokens, without the name where it is declared. */
  bodyHash: number;
  /** Likewise, without any mention of its own name or its owners'. */
  maskedHash: number;
  /** A one-permutation MinHash of the pairs of neighbouring tokens, with 0 for an empty bin. Null if it is trivial. */
  sketch: Uint8Array | null;
}

export const SKETCH_BINS = 32;
/** A shorter definition, such as `retries = 3`, is as likely to be written anew as to be renamed. */
export const MIN_DISTINCT_TOKENS = 10;

const [OWN_NAME, OWNER_NAME] = [1, 2];
const [EXPORT, DEFAULT, PUB] = [hashOf("export"), hashOf("default"), hashOf("pub")];
const [PAREN, CLOSE_PAREN] = [hashOf("("), hashOf(")")];
const least = new Uint32Array(SKETCH_BINS);

export function fingerprintOf(
  file: SourceFile,
  definition: Definition,
  tokens = tokenize(file, definition),
): Fingerprint {
  const name = hashOf(definition.name.replace(/^[#~]/, ""));
  const owners = definition.qualified
    .split(".")
    .slice(0, -1)
    .map((owner) => hashOf(owner));
  // A decorator above the name's line may mention the name too.
  let nameLineStart = definition.start;
  for (let line = definition.startLine; line < definition.line; line++) {
    nameLineStart = file.source.indexOf("\n", nameLineStart) + 1;
  }
  const declaration = tokens.find((token) => token.hash === name && token.start >= nameLineStart);

  least.fill(0xffffffff);
  let [count, bodyHash, maskedHash, previous] = [0, 0, 0, 0];
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    const skipped = declaration && token.start < declaration.start ? visibilityLength(tokens, at) : 0;
    if (skipped > 0) {
      at += skipped - 1;
      continue;
    }
    const masked = token.hash === name ? OWN_NAME : owners.includes(token.hash) ? OWNER_NAME : token.hash;
    count++;
    bodyHash = mix(bodyHash, token === declaration ? OWN_NAME : token.hash);
    maskedHash = mix(maskedHash, masked);
    const pair = mix(previous, masked) >>> 0;
    if (pair < (least[pair % SKETCH_BINS] as number)) least[pair % SKETCH_BINS] = pair;
    previous = masked;
  }
  return { tokens: count, bodyHash, maskedHash, sketch: count < MIN_DISTINCT_TOKENS ? null : takeSketch() };
}

/** Code that moves to another file gains `export` or `pub(crate)`, and is still the same code. */
function visibilityLength(tokens: Token[], at: number): number {
  const hash = tokens[at]?.hash;
  if (hash === EXPORT) return tokens[at + 1]?.hash === DEFAULT ? 2 : 1;
  if (hash !== PUB) return 0;
  return tokens[at + 1]?.hash === PAREN && tokens[at + 3]?.hash === CLOSE_PAREN ? 4 : 1;
}

function takeSketch(): Uint8Array {
  const sketch = new Uint8Array(SKETCH_BINS);
  for (let bin = 0; bin < SKETCH_BINS; bin++) {
    const pair = least[bin] as number;
    if (pair !== 0xffffffff) sketch[bin] = 1 + ((pair >>> 5) % 255);
  }
  return sketch;
}

/** MurmurHash3's finaliser, over an ordered pair. */
export function mix(first: number, second: number): number {
  let hash = (Math.imul(first, 0x9e3779b1) + second) | 0;
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return hash ^ (hash >>> 16);
}

/** Whether only names, formatting and comments differ. */
export function isSameCode(a: Fingerprint, b: Fingerprint): boolean {
  return a.tokens === b.tokens && (a.bodyHash === b.bodyHash || a.maskedHash === b.maskedHash);
}

/** The estimated share of token pairs that both have, from 0 to 1. */
export function resemblance({ sketch: a }: Fingerprint, { sketch: b }: Fingerprint): number {
  if (!a || !b) return 0;
  let [shared, used] = [0, 0];
  for (let bin = 0; bin < SKETCH_BINS; bin++) {
    if (a[bin] || b[bin]) used++;
    if (a[bin] && a[bin] === b[bin]) shared++;
  }
  return shared / used;
}
