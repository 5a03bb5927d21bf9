// Calls and uses, gathered by the definition that holds them.
import type { Store } from "../store/store";
import type { FileVersion, SymbolRow } from "../store/symbols";
import type { Role } from "../workspace/config";
import type { Disk } from "./disk";
import { symbolsById } from "./graph";

/** A table, the column by which its rows are wanted, and the ids of targets whose rows are not. */
export type Edges = readonly [table: "calls" | "uses", column: "target_id" | "possible_name", except?: number[]];

export const CALLS: Edges = ["calls", "target_id"];
export const USES: Edges = ["uses", "target_id"];
/** An edge to one platform's definition is a possible one for the others', but not for that one again. */
export const possibleEdges = (table: Edges[0], resolvedTo: number[]): Edges => [table, "possible_name", resolvedTo];

export interface SiteRow extends FileVersion {
  role: Role;
  /** Null at a file's top level. */
  callerId: number | null;
  /** A JSON array. */
  lines: string;
  /** The number of such rows, beyond the limit too. */
  total: number;
}

/** `targets` are ids or names. Source comes before tests. The hook bounds the edges that are looked at. */
export function siteRows(
  code: Store,
  [table, column, except = []]: Edges,
  targets: (number | string)[],
  limit: number,
  maxEdges = -1,
): SiteRow[] {
  const sql = `SELECT f.path, f.stamp, f.hash, f.role, c.caller_id AS callerId, json_group_array(DISTINCT c.line) AS lines,
    count(*) OVER () AS total
    FROM (SELECT file_id, caller_id, line FROM ${table} WHERE ${column} IN (SELECT value FROM json_each(?))
      AND coalesce(target_id, 0) NOT IN (SELECT value FROM json_each(?)) LIMIT ?) c
    CROSS JOIN files f ON f.id = c.file_id
    GROUP BY c.file_id, c.caller_id ORDER BY f.role != 'source', f.path, min(c.line) LIMIT ?`;
  return code.all(
    sql,
    JSON.stringify(targets),
    JSON.stringify(except),
    maxEdges,
    Math.min(limit, Number.MAX_SAFE_INTEGER),
  );
}

export function callerOf(code: Store, { callerId }: SiteRow): SymbolRow | undefined {
  return callerId === null ? undefined : symbolsById(code, [callerId])[0];
}

/** Where the sites are now. In a changed file they are known only if their function has merely moved. */
export function linesOnDisk(disk: Disk, row: SiteRow, caller: SymbolRow | undefined): number[] | undefined {
  const lines = (JSON.parse(row.lines) as number[]).sort((a, b) => a - b);
  if (!caller) return disk.isUnchanged(row) ? lines : undefined;
  const located = disk.locate(caller);
  return located && lines.map((line) => line + located.line - caller.line);
}
