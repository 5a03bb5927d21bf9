// Ranks chunks against a query: BM25, weighed by the name that a chunk stands under and by its file's role.
import type { Store } from "../store/store";
import { isFiller, storedTerms, termsIn } from "../store/words";
import type { Role } from "../workspace/config";
import { CHUNK_COLUMNS, type ChunkRow, withinPaths } from "./chunks";

export interface QueryTerm {
  word: string;
  /** What the word's other forms start with. */
  stem: string;
}

export interface RankedChunk extends ChunkRow {
  score: number;
}

const MAX_TERMS = 24;
/** Scoring visits every match, so it stops at this many. Words that are this common only count if all are. */
const MAX_SCORED = 30_000;
const MIN_REWEIGHED = 200;
const ROLE_WEIGHTS: Record<Role, number> = { source: 1, docs: 1, tests: 0.7, generated: 0.5 };

const RANKED = `SELECT ${CHUNK_COLUMNS}, m.score
  FROM (SELECT rowid, -rank AS score FROM chunk_words WHERE chunk_words MATCH ? LIMIT ${MAX_SCORED}) m
  CROSS JOIN chunks c ON c.id = m.rowid CROSS JOIN files f ON f.id = c.file_id
  ORDER BY m.score DESC, f.path, c.start_line LIMIT ?`;

const COUNT = `SELECT count(*) FROM (SELECT 1 FROM chunk_words WHERE chunk_words MATCH ? LIMIT ${MAX_SCORED})`;

/** Each word and the parts of each identifier, without filler unless that is all there is. */
export function searchTerms(query: string): QueryTerm[] {
  const words = termsIn(query);
  const telling = words.filter((word) => !isFiller(word));
  return (telling.length > 0 ? telling : words)
    .slice(0, MAX_TERMS)
    .map((word) => ({ word, stem: word.replace(/(?<=^[a-z]{4,}?)(?:ies|ied|ing|ions?|ed|es|s|e|y)$/, "") }));
}

/** The best chunk of each symbol or heading under `place`, best first. `isCut` says that more would match. */
export function rankChunks(
  code: Store,
  terms: QueryTerm[],
  place: string,
  limit: number,
): { chunks: RankedChunk[]; isCut: boolean } {
  const within = withinPaths([place]);
  const all = terms.map(formsOf);
  const counts = all.map((forms) => code.value<number>(COUNT, forms + within) ?? 0);
  const isTelling = counts.map((count) => count > 0 && count < MAX_SCORED);
  const used = isTelling.includes(true) ? all.filter((_, at) => isTelling[at]) : all;
  const most = Math.min(Math.max(MIN_REWEIGHED, 4 * limit), MAX_SCORED);
  const rows = code.all<RankedChunk>(RANKED, `(${used.join(" OR ")})${within}`, most);
  const ranked = rows.map((chunk) => ({ ...chunk, score: reweigh(chunk, terms) })).sort((a, b) => b.score - a.score);
  const sections = Map.groupBy(ranked, ({ path, labelStart, label }) => `${path} ${labelStart} ${label}`);
  return { chunks: [...sections.values()].map(([best]) => best as RankedChunk), isCut: rows.length === most };
}

/** The word as typed matches twice, and so outweighs its other forms. */
function formsOf({ word, stem }: QueryTerm): string {
  return word.length < 4 ? `"${word}"` : `("${word}" OR "${stem}"*)`;
}

/** A word counts fully in a symbol's own name, and half in that of what holds it. */
function reweigh({ score, label, role }: RankedChunk, terms: QueryTerm[]): number {
  const shareIn = (text: string): number => {
    const words = storedTerms(text).split(" ");
    return terms.filter(({ stem }) => words.some((word) => word.startsWith(stem))).length / terms.length;
  };
  const named = label === null ? 0 : (shareIn(label) + shareIn(label.replace(/^\S*\.(?=\S+$)/, ""))) / 2;
  return score * (1 + named) * ROLE_WEIGHTS[role];
}
