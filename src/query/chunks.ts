// The chunks that hold given words, in bounded time however common the words are.

import { type Index, isBehind } from "../read-model/index";
import type { Store } from "../store/store";
import { type FileVersion, QUALIFIED } from "../store/symbols";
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

/** A symbol, or a heading with the text under it. */
export interface Enclosure {
  label: string;
  /** The line of its name. */
  line: number;
  startLine: number;
  endLine: number;
}

/** An outer one before those inside it. None if the file has changed since it was indexed. */
export function enclosuresOf(index: Index, path: string): Enclosure[] {
  if (isBehind(index, path)) return [];
  const file = "(SELECT id FROM files WHERE path = ?1)";
  // A short value is no place of its own. A file has either symbols or headings.
  const sql = `SELECT ${QUALIFIED} AS label, line, start_line AS startLine, end_line AS endLine FROM symbols s WHERE file_id = ${file}
      AND (end_line - start_line >= 2 OR kind NOT IN ('constant', 'variable', 'field', 'macro'))
    UNION SELECT label, label_start, label_start, label_end FROM chunks WHERE file_id = ${file} AND label NOT NULL
      AND NOT EXISTS (SELECT 1 FROM symbols WHERE file_id = ${file})
    ORDER BY startLine, endLine DESC`;
  return index.code.all(sql, path);
}
