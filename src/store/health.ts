// Tells a sound database from a damaged one. Checking reads the whole file, so a writer leaves a seal: the file's stamp
// as it left it. Only a file that changed behind our back is checked.
import { Database } from "bun:sqlite";
import { writeFileSync } from "node:fs";
import { isDamagedDatabase } from "../workspace/errors";
import { stampOf, statOf, textOf } from "../workspace/files";

export function seal(path: string): void {
  const stat = statOf(path);
  if (stat) writeFileSync(`${path}.seal`, stampOf(stat));
}

export function isSound(path: string): boolean {
  const stat = statOf(path);
  if (!stat) return false;
  if (textOf(`${path}.seal`) === stampOf(stat)) return true;
  if (findDamage(path) !== undefined) return false;
  seal(path);
  return true;
}

/** Set by a finished build. Dropping or adding a table moves SQLite's own counter away from it. */
export function markComplete(database: Database): void {
  database.run(`PRAGMA user_version = ${pragma(database, "schema_version")}`);
}

/** What is wrong with an existing database, if anything. */
export function findDamage(path: string): string | undefined {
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
