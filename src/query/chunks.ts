// The chunks that hold given words, in bounded time however common the words are.
import type { Store } from "../store/store";
import type { FileVersion } from "../store/symbols";
import { ftsQuery, isTerm, partsOf, placeTerm } from "../store/words";
import type { Role } from "../workspace/config";

export interface ChunkRow extends FileVersion {
  role: Role;
  startLine: number;
  endLine: number;
  /** The enclosing symbol or heading, whose range may be wider than the chunk's. */
  label: string | null;
  labelStart: number;
  labelEnd: number;
}

const MIN_BEGINNING_CHARS = 5;

/** Of the chunk `c` and its file `f`. */
export const CHUNK_COLUMNS = `f.path, f.stamp, f.hash, f.role, c.start_line AS startLine, c.end_line AS endLine, c.label,
  coalesce(c.label_start, c.start_line) AS labelStart, coalesce(c.label_end, c.end_line) AS labelEnd`;
const SELECT_CHUNKS = `SELECT ${CHUNK_COLUMNS}
  FROM chunk_words CROSS JOIN chunks c ON c.id = chunk_words.rowid CROSS JOIN files f ON f.id = c.file_id`;

/**
 * Those that hold all the words. Failing that, a word may be only a piece of a longer name, so its parts are tried, and
 * the last one as a beginning. Unranked, because ranking would visit every match.
 */
export function chunksNear(code: Store, words: string[], paths: string[], limit: number): ChunkRow[] {
  const find = (query: string): ChunkRow[] =>
    code.all(`${SELECT_CHUNKS} WHERE chunk_words MATCH ? LIMIT ?`, query + withinPaths(paths), limit);
  const whole = find(ftsQuery(words, "AND"));
  const parts = words.flatMap(partsOf).filter(isTerm);
  if (whole.length > 0 || parts.length === 0) return whole;
  // A short beginning stands for a good part of the index.
  const isBeginning = (parts.at(-1)?.length ?? 0) >= MIN_BEGINNING_CHARS;
  return find(ftsQuery(parts, "AND").replace(/\)$/, isBeginning ? "*)" : ")"));
}

/** What to append to a full-text query to confine it to files or directories. The root is "". */
export function withinPaths(paths: string[]): string {
  return paths.includes("") ? "" : ` AND ${ftsQuery(paths.map(placeTerm), "OR")}`;
}
