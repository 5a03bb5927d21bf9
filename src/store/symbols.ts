// Symbols as they are stored.
import type { Role } from "../workspace/config";
import { contentHash } from "../workspace/text";

/** What is needed to tell whether a file on disk is still the indexed one. */
export interface FileVersion {
  path: string;
  stamp: string;
  hash: number;
}

export interface SymbolRow extends FileVersion {
  id: number;
  fileId: number;
  language: string;
  role: Role;
  name: string;
  /** The qualified name of what holds it; empty at the top level. */
  owner: string;
  qualified: string;
  kind: string;
  /** The line of the name. */
  line: number;
  startLine: number;
  endLine: number;
  signature: string;
  linesHash: number;
  /** How many functions, types and file top levels are known to call it. */
  callers: number;
  /** How many lines are known to use it without a call. Null if its uses are not recorded. */
  uses: number | null;
}

/** The qualified name of the symbol with this alias. */
export function qualifiedName(alias: string): string {
  return `iif(${alias}.owner = '', ${alias}.name, ${alias}.owner || '.' || ${alias}.name)`;
}

export const QUALIFIED = qualifiedName("s");

export const SYMBOL_COLUMNS = `s.id, s.file_id AS fileId, s.name, s.owner, s.kind, s.line, s.start_line AS startLine,
  s.end_line AS endLine, s.signature, s.lines_hash AS linesHash, s.callers, s.uses, f.path, f.stamp, f.hash, f.language, f.role,
  ${QUALIFIED} AS qualified`;

/** Continue with a join or a condition on the symbol `s` and its file `f`. */
export const SELECT_SYMBOLS = `SELECT ${SYMBOL_COLUMNS} FROM symbols s CROSS JOIN files f ON f.id = s.file_id`;

/** The condition that the file `f` is at or under the path in a parameter, such as `?1`. It cannot be the root. */
export function isUnder(parameter: string): string {
  // A range can use the index on paths, and `0` follows `/`.
  return `(f.path = ${parameter} OR (f.path > ${parameter} || '/' AND f.path < ${parameter} || '0'))`;
}

export function isFunction({ kind }: { kind: string }): boolean {
  return kind === "function" || kind === "method";
}

export function isValue({ kind }: { kind: string }): boolean {
  return kind === "constant" || kind === "variable" || kind === "field";
}

/** Also a module: anything that may have members. */
export function isType(symbol: { kind: string }): boolean {
  return !isFunction(symbol) && !isValue(symbol);
}

/** Recognises a definition's unchanged lines, wherever in the file they have moved. Lines count from 1. */
export function linesHash(lines: readonly string[], startLine: number, endLine: number): number {
  let next = endLine;
  while (lines[next]?.trim() === "") next++;
  // Where indentation ends a body, a deeper line after these would have become part of it.
  const continues = (lines[next] ?? "").search(/\S/) > (lines[startLine - 1] ?? "").search(/\S/);
  const text = startLine === endLine ? lines[startLine - 1] : lines.slice(startLine - 1, endLine).join("\n");
  return contentHash(`${text}${continues ? "+" : ""}`) | 0;
}
