// Tells a sound database from a damaged one. Checking reads the whole file, so a writer records the file's stamp
// beside it. Only a file that something else has changed since is checked.
import { Database } from "bun:sqlite";
import { writeFileSync } from "node:fs";
import { isDamagedDatabase } from "../workspace/errors";
import { stampOf, statOf, textOf } from "../workspace/files";

const CORRUPT = "corrupt";

export function stampFileOf(path: string): string {
  return `${path}.seal`;
}

export function recordStamp(path: string, state = stateOf(path)): void {
  if (state) writeFileSync(stampFileOf(path), state);
}

/** Whether it is as its last writer left it. */
export function hasRecordedStamp(path: string): boolean {
  const state = stateOf(path);
  return state !== undefined && textOf(stampFileOf(path)) === state;
}

/** Has the next writer rebuild it, whatever a check would say. */
export function markCorrupt(path: string): void {
  try {
    recordStamp(path, CORRUPT);
  } catch {
    // Then nothing can be rebuilt here either.
  }
}

export function isSound(path: string): boolean {
  if (hasRecordedStamp(path)) return true;
  const checked = stateOf(path);
  if (checked === undefined || findDamage(path) !== undefined) return false;
  recordStamp(path, checked);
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
  if (textOf(stampFileOf(path)) === CORRUPT) return "a reader found it corrupt";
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
