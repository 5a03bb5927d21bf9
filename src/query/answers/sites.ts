// Call sites, gathered by the function that holds them.

import { symbolsById } from "../../read-model/graph";
import type { Store, Value } from "../../store/store";
import type { FileVersion, SymbolRow } from "../../store/symbols";
import type { Role } from "../../workspace/config";
import type { Inquiry, Listing } from "./answer";

export interface SiteRow extends FileVersion {
  role: Role;
  /** Null at a file's top level. */
  callerId: number | null;
  /** A JSON array. */
  lines: string;
  /** The number of such rows, beyond the limit too. */
  total: number;
}

export interface Caller {
  /** Null at a file's top level. */
  caller: string | null;
  path: string;
  lines: number[];
  /** The first of those lines. */
  code: string;
}

/** Rows read beyond the limit, to stand in for those whose files have changed. */
const SPARE_ROWS = 500;
const MAX_LINES_SHOWN = 8;

export const CALLING = "c.target_id IN (SELECT value FROM json_each(?))";
export const POSSIBLY_CALLING = "c.possible_name IN (SELECT value FROM json_each(?))";

/** `condition` is one of the two above, with the ids or the names for it. Source comes before tests. */
export function siteRows(code: Store, condition: string, targets: Value[], limit: number): SiteRow[] {
  const sql = `SELECT f.path, f.stamp, f.hash, f.role, c.caller_id AS callerId, json_group_array(DISTINCT c.line) AS lines,
    count(*) OVER () AS total FROM calls c CROSS JOIN files f ON f.id = c.file_id WHERE ${condition}
    GROUP BY c.file_id, c.caller_id ORDER BY f.role != 'source', f.path, min(c.line) LIMIT ?`;
  return code.all(sql, JSON.stringify(targets), Math.min(limit + SPARE_ROWS, Number.MAX_SAFE_INTEGER));
}

export function callerOf(code: Store, { callerId }: SiteRow): SymbolRow | undefined {
  return callerId === null ? undefined : symbolsById(code, [callerId])[0];
}

/** Where the calls are now. In a changed file they are known only if their function has merely moved. */
export function linesNow(inquiry: Inquiry, row: SiteRow, caller: SymbolRow | undefined): number[] | undefined {
  const lines = (JSON.parse(row.lines) as number[]).sort((a, b) => a - b);
  if (!caller) return inquiry.disk.isUnchanged(row) ? lines : inquiry.leaveOut(row);
  const located = inquiry.locate(caller);
  return located && lines.map((line) => line + located.line - caller.line);
}

export function listCallers(inquiry: Inquiry, condition: string, targets: Value[]): Listing<Caller> {
  const rows = siteRows(inquiry.code, condition, targets, inquiry.limit);
  const cite = (row: SiteRow): Caller | undefined => {
    const caller = callerOf(inquiry.code, row);
    const lines = linesNow(inquiry, row, caller);
    const { path } = row;
    return lines && { caller: caller?.qualified ?? null, path, lines, code: inquiry.excerpt(path, lines[0] ?? 0) };
  };
  return inquiry.list(rows, cite, rows[0]?.total ?? 0);
}

export function describeCaller({ caller, path, lines, code }: Caller): string {
  return `${caller ?? "(top level)"} ${path}:${describeLines(lines)}${code && `: ${code}`}`;
}

export function describeLines(lines: number[]): string {
  const more = lines.length - MAX_LINES_SHOWN;
  return lines.slice(0, MAX_LINES_SHOWN).join(",") + (more > 0 ? ` and ${more} more` : "");
}
