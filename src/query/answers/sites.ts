// Calls and uses as answers list them.
import { callerOf, type Edges, linesOnDisk, type SiteRow, siteRows } from "../../read-model/sites";
import type { SymbolRow } from "../../store/symbols";
import type { Inquiry, Listing } from "./answer";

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

export function linesNow(inquiry: Inquiry, row: SiteRow, caller: SymbolRow | undefined): number[] | undefined {
  return linesOnDisk(inquiry.disk, row, caller) ?? inquiry.leaveOut(row);
}

export function listCallers(inquiry: Inquiry, edges: Edges, targets: (number | string)[]): Listing<Caller> {
  const rows = siteRows(inquiry.code, edges, targets, inquiry.limit + SPARE_ROWS);
  return inquiry.list(rows, (row) => citeCaller(inquiry, row), rows[0]?.total ?? 0);
}

export function citeCaller(inquiry: Inquiry, row: SiteRow): Caller | undefined {
  const caller = callerOf(inquiry.code, row);
  const lines = linesNow(inquiry, row, caller);
  const { path } = row;
  return lines && { caller: caller?.qualified ?? null, path, lines, code: inquiry.excerpt(path, lines[0] ?? 0) };
}

export function describeCaller({ caller, path, lines, code }: Caller): string {
  return `${caller ?? "(top level)"} ${path}:${describeLines(lines)}${code && `: ${code}`}`;
}

export function describeLines(lines: number[]): string {
  const more = lines.length - MAX_LINES_SHOWN;
  return lines.slice(0, MAX_LINES_SHOWN).join(",") + (more > 0 ? ` and ${more} more` : "");
}
