// The memories that may say the same as a new one in other words.
import type { Store } from "../store/store";
import { ftsQuery, isFiller, isTerm, lists, partsOf, termsIn, wordsIn } from "../store/words";
import type { Site } from "../workspace/site";
import type { Memory, StoredMemory } from "./memory";
import { selectRows } from "./stored";

const MAX_SIMILAR = 3;
const MAX_COMPARED = 40;
const MAX_TERMS = 64;
/** The least overlap of words. Less will do for two memories on the same code. */
const MIN_OVERLAP = { elsewhere: 0.7, sameAnchor: 0.5 };
/** Words that start alike count as one: `rounds` and `rounding`. */
const STEM_CHARS = 5;

/** Any rule may be put with these. */
const RULE_WORDS = "always must never only should";

/** The most alike first. */
export function similarMemories(site: Site, store: Store, memory: Memory): StoredMemory[] {
  const anchors = [...memory.symbols, ...memory.paths];
  const terms = termsIn(`${memory.title}\n${memory.body}`).slice(0, MAX_TERMS);
  const byWords = `SELECT row FROM memory_words CROSS JOIN memories ON row = memory_words.rowid
    WHERE memory_words MATCH ? AND is_recalled ORDER BY rank LIMIT ${MAX_COMPARED}`;
  const rows = terms.length === 0 ? [] : store.column<number>(byWords, ftsQuery(terms, "OR"));
  return selectRows(site, store, rows)
    .map((other) => {
      const isSameAnchor = other.anchors.some(({ target }) => anchors.includes(target));
      const shared = Math.max(
        overlap(memory.title, other.title),
        overlap(`${memory.title} ${memory.body}`, `${other.title} ${other.body}`),
      );
      return { other, margin: shared - (isSameAnchor ? MIN_OVERLAP.sameAnchor : MIN_OVERLAP.elsewhere) };
    })
    .filter(({ margin }) => margin >= 0)
    .sort((a, b) => b.margin - a.margin)
    .slice(0, MAX_SIMILAR)
    .map(({ other }) => other);
}

/** Dice's coefficient, from 0 to 1. One word in common is chance, unless it is all that both say. */
function overlap(first: string, second: string): number {
  const [a, b] = [stemsOf(first), stemsOf(second)];
  const shared = a.intersection(b).size;
  return shared >= 2 || (shared === 1 && a.size + b.size === 2) ? (2 * shared) / (a.size + b.size) : 0;
}

function stemsOf(text: string): Set<string> {
  const words = wordsIn(text).flatMap(partsOf);
  const telling = words.filter((word) => isTerm(word) && !isFiller(word) && !lists(RULE_WORDS, word));
  return new Set(telling.map((word) => word.toLowerCase().replace(/s$/, "").replace(/y$/, "i").slice(0, STEM_CHARS)));
}
