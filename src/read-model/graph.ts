// A symbol's place in the call graph, in bounded time however much it is called.
import type { Store } from "../store/store";
import { SYMBOL_COLUMNS, type SymbolRow } from "../store/symbols";
import { ftsQuery, isTerm, placeTerm } from "../store/words";

const MAX_NEIGHBOURS = 24;
const MAX_CALLERS_RANKED = 200;

/** The condition on `relations` that leaves out those within a family. */
export const INHERITS = "kind IN ('extends', 'overrides')";

/** What it calls itself, in the order of the first call. */
export function calleeIds(code: Store, { id, fileId }: SymbolRow): number[] {
  // The lines narrow the scan. They are read here because the row's own may have been shifted to match the disk.
  const sql = `SELECT DISTINCT target_id FROM symbols s CROSS JOIN calls c
    WHERE s.id = ?1 AND c.file_id = ?2 AND c.line BETWEEN s.start_line AND s.end_line AND caller_id = ?1 AND +target_id NOT NULL`;
  return code.column(sql, id, fileId);
}

/** Those in source first: tests often outnumber them. */
export function callerIds(code: Store, { id, callers }: SymbolRow): number[] {
  const some = "SELECT DISTINCT caller_id FROM calls WHERE target_id = ? AND caller_id NOT NULL LIMIT";
  if (callers <= MAX_NEIGHBOURS) return code.column(`${some} ${MAX_NEIGHBOURS}`, id);
  const sql = `SELECT s.id FROM (${some} ${MAX_CALLERS_RANKED}) CROSS JOIN symbols s ON s.id = caller_id
    CROSS JOIN files f ON f.id = s.file_id ORDER BY f.role != 'source', s.id LIMIT ${MAX_NEIGHBOURS}`;
  return code.column(sql, id);
}

/** A type's bases, or what a method overrides. */
export function baseIds(code: Store, { id, fileId }: SymbolRow): number[] {
  return code.column(`SELECT target_id FROM relations WHERE file_id = ? AND symbol_id = ? AND ${INHERITS}`, fileId, id);
}

export function symbolsById(code: Store, ids: number[]): SymbolRow[] {
  const sql = `SELECT ${SYMBOL_COLUMNS} FROM json_each(?) j CROSS JOIN symbols s ON s.id = j.value
    CROSS JOIN files f ON f.id = s.file_id`;
  return ids.length === 0 ? [] : code.all(sql, `[${ids.slice(0, MAX_NEIGHBOURS)}]`);
}

/** A type's larger and more used methods. */
export function methodIds(code: Store, { id, qualified }: SymbolRow): number[] {
  const sql = `SELECT m.id FROM symbols t CROSS JOIN symbols m WHERE t.id = ? AND m.file_id = t.file_id
    AND m.position BETWEEN t.position AND t.position + 400 AND m.owner = ? AND m.kind = 'method'
    ORDER BY (m.callers + 1) * (m.end_line - m.line + 10) DESC LIMIT 12`;
  return code.column(sql, id, qualified);
}

/** The types that extend it. */
export function heirIds(code: Store, { id }: SymbolRow): number[] {
  return code.column(`SELECT symbol_id FROM relations WHERE target_id = ? AND ${INHERITS} LIMIT 8`, id);
}

/** The functions of its own file whose text may hold its name. */
export function mentionerIds(code: Store, { name, path }: SymbolRow): number[] {
  const sql = `SELECT DISTINCT s.id FROM chunk_words CROSS JOIN chunks c ON c.id = chunk_words.rowid CROSS JOIN symbols s
    WHERE chunk_words MATCH ? AND s.file_id = c.file_id AND s.start_line = c.label_start
    AND s.kind IN ('function', 'method') LIMIT 8`;
  return isTerm(name) ? code.column(sql, ftsQuery([name, placeTerm(path)], "AND")) : [];
}
