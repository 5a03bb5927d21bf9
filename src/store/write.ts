// Write access, for whoever holds the database's write lock. Readers see all of a write or none of it.
import { constants, Database } from "bun:sqlite";
import { closeSync, fsyncSync, openSync, renameSync, rmSync } from "node:fs";
import type { Site } from "../workspace/site";
import { markComplete, seal } from "./health";
import { acquireLock, type Lock } from "./lock";
import { databasePath, type Schema } from "./schema";
import { Store } from "./store";

type Write<Result> = (store: Store) => Result | Promise<Result>;

export function lockForWriting(site: Site, schema: Schema, onWait?: () => void): Promise<Lock> {
  return acquireLock(site.stateDirectory, `${schema.name}-v${schema.version}`, onWait);
}

/** Changes an existing database in one transaction. */
export async function updateDatabase<Result>(site: Site, schema: Schema, write: Write<Result>): Promise<Result> {
  const path = databasePath(site, schema);
  const store = openLive(path);
  let result: Result;
  try {
    store.database.run("BEGIN IMMEDIATE");
    result = await write(store);
    store.database.run("COMMIT");
    // Keeps the log from growing. If a reader is in the way, the next write does it.
    store.database.run("PRAGMA busy_timeout = 50; PRAGMA wal_checkpoint(TRUNCATE)");
  } finally {
    store.close();
  }
  seal(path);
  return result;
}

/** Fills a new file, which replaces the old one only when it is whole. `write` creates the schema's indexes. */
export async function rebuildDatabase<Result>(site: Site, schema: Schema, write: Write<Result>): Promise<Result> {
  const path = databasePath(site, schema);
  const draft = `${path}.draft`;
  removeDatabase(draft);
  try {
    const store = new Store(new Database(draft));
    let result: Result;
    try {
      store.database.run("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -32000; BEGIN");
      store.database.run(schema.tables);
      result = await write(store);
      markComplete(store.database);
      store.database.run("COMMIT; PRAGMA journal_mode = WAL");
    } finally {
      store.close();
    }
    install(draft, path);
    return result;
  } finally {
    removeDatabase(draft);
  }
}

/** Puts a finished database file in the place of the live one. */
export function install(draft: string, path: string): void {
  const descriptor = openSync(draft, "r+");
  fsyncSync(descriptor);
  closeSync(descriptor);
  // The old log goes first, or it would be applied to the new file.
  removeDatabase(path);
  renameSync(draft, path);
  openLive(path).close();
  seal(path);
}

function openLive(path: string): Store {
  const database = new Database(path, { readwrite: true });
  // A reader that cannot write to the directory can open the database only while its log files exist.
  database.fileControl(constants.SQLITE_FCNTL_PERSIST_WAL, 1);
  database.run("PRAGMA busy_timeout = 5000; PRAGMA synchronous = NORMAL; PRAGMA user_version");
  return new Store(database);
}

function removeDatabase(path: string): void {
  for (const suffix of ["", "-wal", "-shm"]) rmSync(path + suffix, { force: true });
}
