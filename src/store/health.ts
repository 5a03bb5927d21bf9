// Tells a sound database from a damaged one. Checking reads the whole file, so a writer leaves a seal: the file's stamp
// as it left it. Only a file that changed behind our back is checked.
import { Database } from "bun:sqlite";
import { writeFileSync } from "node:fs";
import { isDamagedDatabase } from "../workspace/errors";
import { stampOf, statOf, textOf } from "../workspace/files";

const CONDEMNED = "condemned";

export function seal(path: string, state = stateOf(path)): void {
  if (state) writeFileSync(`${path}.seal`, state);
}

export function isSealed(path: string): boolean {
  const state = stateOf(path);
  return state !== undefined && textOf(`${path}.seal`) === state;
}

/** Has the next writer rebuild it, whatever a check would say. */
export function condemn(path: string): void {
  try {
    seal(path, CONDEMNED);
  } catch {
    // Then nothing can be rebuilt here either.
  }
}

export function isSound(path: string): boolean {
  if (isSealed(path)) return true;
  const checked = stateOf(path);
  if (checked === undefined || findDamage(path) !== undefined) return false;
  seal(path, checked);
  return true;
}

/** Whether its write-ahead log holds anything. */
export function hasLog(path: string): boolean {
  return (statOf(`${path}-wal`)?.size ?? 0) > 0;
}

function stateOf(path: string): string | undefined {
  const [file, log] = [statOf(path), statOf(`${path}-wal`)];
  // Readers touch the log's change time, but not these.
  return file && `${stampOf(file)} ${log?.size ? `${log.size}:${log.mtimeMs}` : ""}`;
}

/** Set by a finished build. Dropping or adding a table moves SQLite's own counter away from it. */
export function markComplete(database: Database): void {
  database.run(`PRAGMA user_version = ${pragma(database, "schema_version")}`);
}

/** What is wrong with an existing database, if anything. */
export function findDamage(path: string): string | undefined {
  if (textOf(`${path}.seal`) === CONDEMNED) return "a reader found it corrupt";
  try {
    using database = new Database(path, { readonly: true });
    database.run("PRAGMA busy_timeout = 2000");
    const version = pragma(database, "user_version");
    if (version === 0 || version !== pragma(database, "schema_version")) return "its tables are missing or altered";
    const verdict = pragma(database, "quick_check(1)");
    return verdict === "ok" ? undefined : String(verdict);
  } catch (error) {
    if (isDamagedDatabase(error)) return (error as Error).message;
    throw error;
  }
}

function pragma(database: Database, name: string): unknown {
  using statement = database.prepare(`PRAGMA ${name}`);
  return statement.values()[0]?.[0];
}
