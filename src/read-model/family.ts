// What holds a symbol and what it holds, wherever those are written: a Go method, a Rust `impl`, a C++ source file and
// a partial class all add to a type from outside its lines.
import type { Store } from "../store/store";
import { qualifiedName, SELECT_SYMBOLS, type SymbolRow } from "../store/symbols";
import { type FullRef, withOwners } from "./ref";

/** Each is related to the type's first part. */
const ADDS_TO = "kind IN ('memberOf', 'partOf')";
const MAX_ADDITIONS = 2000;

/** The ids of all parts of a type, from that of its first. */
function partsOf(first: string): string {
  return `SELECT ${first} UNION SELECT symbol_id FROM relations WHERE target_id = ${first} AND kind = 'partOf'`;
}

/** By the qualified name of each symbol of a file that adds to a type: that type's parts, and what is around them. */
export function typesAddedTo(code: Store, path: string): Map<string, FullRef[]> {
  const sql = `SELECT ${qualifiedName("m")} AS addition, tf.path, ${qualifiedName("t")} AS qualified
    FROM relations r CROSS JOIN symbols m ON m.id = r.symbol_id CROSS JOIN symbols t ON t.id IN (${partsOf("r.target_id")})
    CROSS JOIN files tf ON tf.id = t.file_id
    WHERE r.file_id = (SELECT id FROM files WHERE path = ?) AND r.${ADDS_TO} LIMIT ${MAX_ADDITIONS}`;
  const types = new Map<string, FullRef[]>();
  for (const { addition, ...type } of code.all<FullRef & { addition: string }>(sql, path)) {
    types.getOrInsertComputed(addition, () => []).push(...withOwners(type));
  }
  return types;
}

/** The innermost first. */
export function holdersOf(code: Store, symbol: FullRef): FullRef[] {
  const types = typesAddedTo(code, symbol.path);
  return withOwners(symbol)
    .flatMap((each) => [each, ...(types.get(each.qualified) ?? [])])
    .slice(1);
}

/** Its own, and not those that it inherits. */
export function membersOf(code: Store, type: SymbolRow): SymbolRow[] {
  const first =
    "ifnull((SELECT target_id FROM relations WHERE file_id = ?1 AND symbol_id = ?2 AND kind = 'partOf'), ?2)";
  const sql = `${SELECT_SYMBOLS} WHERE s.id IN (
    SELECT m.id FROM symbols p CROSS JOIN symbols m ON m.file_id = p.file_id WHERE p.id IN (${partsOf(first)}) AND m.owner = ?3
    UNION SELECT symbol_id FROM relations WHERE target_id = ${first} AND kind = 'memberOf') ORDER BY s.file_id != ?1, f.path, s.line`;
  return code.all(sql, type.fileId, type.id, type.qualified);
}

/** The other files that add to a type of one of these. */
export function filesAddingTo(code: Store, paths: string[]): string[] {
  const sql = `SELECT DISTINCT af.path FROM json_each(?) j CROSS JOIN files f ON f.path = j.value
    CROSS JOIN symbols t ON t.file_id = f.id CROSS JOIN relations r ON r.target_id = t.id CROSS JOIN files af ON af.id = r.file_id
    WHERE t.kind NOT IN ('function', 'method') AND r.${ADDS_TO} LIMIT ${MAX_ADDITIONS}`;
  return code.column(sql, JSON.stringify(paths));
}

/** The symbols themselves and, since the index credits a class with the calls of its constructor, that class. */
export function calledAs(code: Store, symbols: SymbolRow[]): SymbolRow[] {
  const sql = `${SELECT_SYMBOLS} WHERE s.id IN
    (SELECT target_id FROM relations WHERE file_id = ? AND symbol_id = ? AND kind = 'constructs')`;
  return symbols.flatMap((symbol) =>
    symbol.kind === "method" ? [symbol, ...code.all<SymbolRow>(sql, symbol.fileId, symbol.id)] : symbol,
  );
}
