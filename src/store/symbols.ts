// Symbols as they are stored, and how a person names one.
import type { Role } from "../workspace/config";
import { typedPath } from "../workspace/paths";
import { contentHash } from "../workspace/text";
import type { Store } from "./store";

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
}

/** The qualified name of the symbol `s`. */
export const QUALIFIED = "iif(s.owner = '', s.name, s.owner || '.' || s.name)";

export const SYMBOL_COLUMNS = `s.id, s.file_id AS fileId, s.name, s.owner, s.kind, s.line, s.start_line AS startLine,
  s.end_line AS endLine, s.signature, s.lines_hash AS linesHash, s.callers, f.path, f.stamp, f.hash, f.language, f.role,
  ${QUALIFIED} AS qualified`;

/** Continue with a join or a condition on the symbol `s` and its file `f`. */
export const SELECT_SYMBOLS = `SELECT ${SYMBOL_COLUMNS} FROM symbols s CROSS JOIN files f ON f.id = s.file_id`;

/** The condition that the file `f` is at or under the path in a parameter, such as `?1`. It cannot be the root. */
export function isUnder(parameter: string): string {
  // A range can use the index on paths, and `0` follows `/`.
  return `(f.path = ${parameter} OR (f.path > ${parameter} || '/' AND f.path < ${parameter} || '0'))`;
}

export function refOf(symbol: { path: string; qualified: string }): string {
  return `${symbol.path}::${symbol.qualified}`;
}

export function nameOf({ qualified }: { qualified: string }): string {
  return qualified.slice(qualified.lastIndexOf(".") + 1);
}

/** Whether a dotted name ends in these whole parts. */
export function endsInName(qualified: string, last: string): boolean {
  return `.${qualified}`.endsWith(`.${last}`);
}

/** The qualified names of all that holds it, the innermost first. */
export function ownersOf({ owner }: { owner: string }): string[] {
  return owner === "" ? [] : owner.split(".").map((_, outer, parts) => parts.slice(0, parts.length - outer).join("."));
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

export interface Selector {
  path: string | undefined;
  /** Dotted, possibly without its outer owners. */
  qualified: string;
}

/** Reads `name`, `Type.name`, `Type::name` or `path::Type.name`. */
export function parseSelector(text: string): Selector {
  const [first = "", ...rest] = text.trim().split("::");
  const hasPath = rest.length > 0 && /[./\\]/.test(first);
  return {
    path: hasPath ? (typedPath(first) ?? first) : undefined,
    qualified: (hasPath ? rest : [first, ...rest]).join(".").replace(/(?<!\boperator)\(\)$/, ""),
  };
}

/** All that a selector can mean, source before tests and the most called first. */
export function selectSymbols(code: Store, selector: Selector): SymbolRow[] {
  const { path } = selector;
  const sql = `${SELECT_SYMBOLS} WHERE s.name = ?1 COLLATE NOCASE AND s.name = ?1 AND (?2 IS NULL OR f.path IN (?2, ?3))
    ORDER BY f.role != 'source', s.callers DESC, f.path, s.line`;
  return meantBy(
    selector,
    code.all<SymbolRow>(sql, nameOf(selector), path ?? null, path?.replaceAll("/", "\\") ?? null),
  );
}

/** Those of the symbols at a selector's path that its name can mean. With a path, a full name is exact. */
export function meantBy<Named extends { qualified: string }>({ path, qualified }: Selector, symbols: Named[]): Named[] {
  const matches = symbols.filter((symbol) => endsInName(symbol.qualified, qualified));
  const exact = path === undefined ? [] : matches.filter((symbol) => symbol.qualified === qualified);
  return exact.length > 0 ? exact : matches;
}
