// The index as sorted JSON lines, without row ids or times, so that two indexes can be compared.
import type { Store } from "../store/store";
import { QUALIFIED } from "../store/symbols";
import { inertJson } from "../workspace/visible";

const SYMBOLS = `SELECT 'symbol' AS type, name, ${QUALIFIED} AS qualified, kind, path, line, end_line
  FROM files f CROSS JOIN symbols s ON file_id = f.id ORDER BY path, line, qualified, kind, end_line`;

const edges = (
  type: string,
): string => `SELECT '${type}' AS type, t.name, f.path, c.line, tf.path AS to_path, t.line AS to_line
  FROM files f CROSS JOIN ${type}s c ON c.file_id = f.id CROSS JOIN symbols t ON t.id = c.target_id
  CROSS JOIN files tf ON tf.id = t.file_id ORDER BY f.path, c.line, t.name, to_path, to_line`;

export function* dumpLines(code: Store): Generator<string> {
  for (const sql of [SYMBOLS, edges("call"), edges("use")]) for (const row of code.each(sql)) yield inertJson(row);
}
