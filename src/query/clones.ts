// Finds the indexed functions that resemble a shape. The index proposes them, and their text on disk decides.
import { familyOf, languageNamed } from "../languages";
import { findShapes } from "../languages/functions";
import { cloneKeysOf, type Shape } from "../languages/shape";
import type { Disk } from "../read-model/disk";
import type { Store } from "../store/store";
import { SYMBOL_COLUMNS, type SymbolRow } from "../store/symbols";

/** A key that more functions share says little, and would take long to follow. */
export const MAX_PER_KEY = 64;

/** Those that share the most keys come first. */
export function cloneCandidates(code: Store, shape: Shape, limit: number): SymbolRow[] {
  const keys = cloneKeysOf(shape);
  const sharing = `SELECT * FROM (SELECT symbol_id FROM clone_keys WHERE key = ? LIMIT ${MAX_PER_KEY})`;
  const sql = `SELECT ${SYMBOL_COLUMNS} FROM (${Array(keys.length).fill(sharing).join(" UNION ALL ")}) k
    CROSS JOIN symbols s ON s.id = k.symbol_id CROSS JOIN files f ON f.id = s.file_id
    GROUP BY s.id ORDER BY count(*) DESC, s.callers DESC, f.path, s.line LIMIT ?`;
  return code.all(sql, ...keys, limit);
}

export interface ShapedSymbol extends SymbolRow {
  shape: Shape;
}

/** With the lines that it has now. Undefined if it is no longer what was indexed. */
export function withShape(disk: Disk, indexed: SymbolRow): ShapedSymbol | undefined {
  const symbol = disk.locate(indexed);
  if (!symbol) return undefined;
  const lines = disk.lines(symbol.path).slice(symbol.startLine - 1, symbol.endLine);
  const found = findShapes(symbol.language, lines.join("\n"));
  // A constructor or a default export may be indexed under another name than it is written with.
  const shape = (found.find(({ name }) => name === symbol.name) ?? found[0])?.shape;
  return shape && { ...symbol, shape };
}

/** Only a function of the same family can be called in place of a copy. */
export function isSameFamily(a: { language: string }, b: { language: string }): boolean {
  return familyOf(languageNamed(a.language)) === familyOf(languageNamed(b.language));
}
