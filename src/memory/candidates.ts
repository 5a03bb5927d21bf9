// What an anchor that is gone may have become. These are guesses for someone to choose from, and are never followed.
import { distance } from "fastest-levenshtein";
import { nameOf, parseRef, refOf } from "../read-model/ref";
import type { Store } from "../store/store";
import { baseNameOf, lineage, parentOf, typedPath } from "../workspace/paths";
import { type Defined, IndexedDefinitions } from "./definitions";
import { imprintsOf, likeness } from "./imprint";
import type { Anchor, StoredMemory } from "./memory";

export interface Candidate {
  target: string;
  line?: number;
  /** From 0 to 100, where the memory has a fingerprint to compare with. */
  likeness?: number;
}

const MAX_CANDIDATES = 5;
const MAX_SIMILAR_IN_SIZE = 4000;
const MIN_SCORE = 45;

/** The likeliest first. */
export function candidatesFor(code: Store, memory: StoredMemory, { type, recorded }: Anchor): Candidate[] {
  const all = type === "symbol" ? symbolsLike(code, recorded, memory.fingerprints) : pathsLike(code, recorded);
  return all.slice(0, MAX_CANDIDATES);
}

function symbolsLike(code: Store, recorded: string, fingerprints: string[]): Candidate[] {
  const old = parseRef(recorded);
  const [imprint] = imprintsOf(recorded, fingerprints);
  const definitions = new IndexedDefinitions(code);
  const scoreOf = (symbol: Defined): number =>
    (imprint ? likeness(imprint, symbol) : 0) +
    50 * spelledAlike(nameOf(old), nameOf(symbol)) ** 2 +
    (symbol.path === old.path ? 15 : 0) +
    (symbol.qualified === old.qualified ? 10 + 10 * spelledAlike(old.path ?? "", symbol.path) : 0);
  const ranked = [
    ...definitions.named(nameOf(old)),
    ...definitions.inFile(old.path ?? ""),
    ...(imprint?.sketch ? definitions.sizedLike(imprint, MAX_SIMILAR_IN_SIZE) : []),
  ]
    .map((symbol) => ({ symbol, score: scoreOf(symbol) }))
    .filter(({ score }) => score >= MIN_SCORE)
    .sort((a, b) => b.score - a.score);
  return [...Map.groupBy(ranked, ({ symbol }) => refOf(symbol))].flatMap(([target, [best]]) =>
    best ? { target, line: best.symbol.line, likeness: imprint && likeness(imprint, best.symbol) } : [],
  );
}

/** Files and folders of the same name elsewhere, then those of a similar name beside it. */
function pathsLike(code: Store, recorded: string): Candidate[] {
  const old = typedPath(recorded) ?? "";
  const name = baseNameOf(old);
  const files = code.column<string>("SELECT path FROM files");
  const isLike = (path: string): boolean =>
    baseNameOf(path) === name || (parentOf(path) === parentOf(old) && spelledAlike(name, baseNameOf(path)) >= 0.5);
  const scoreOf = (path: string): number => Number(baseNameOf(path) === name) + spelledAlike(old, path);
  return [...new Set(files.flatMap(lineage))]
    .filter(isLike)
    .sort((a, b) => scoreOf(b) - scoreOf(a))
    .map((target) => ({ target }));
}

/** From 0 to 1. */
function spelledAlike(a: string, b: string): number {
  return 1 - distance(a.toLowerCase(), b.toLowerCase()) / Math.max(1, a.length, b.length);
}
