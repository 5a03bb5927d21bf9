// Write access, for whoever holds the database's write lock. Readers see all of a write or none of it.
import { constants, Database } from "bun:sqlite";
import { closeSync, fsyncSync, openSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { errorCode, UserError } from "../workspace/errors";
import { entriesOf, statOf } from "../workspace/files";
import { indexDirectoryOf, type Site } from "../workspace/site";
import { hasLog, markComplete, recordStamp, stampFileOf } from "./health";
import { acquireLock, type Lock, type OnWait } from "./lock";
import { databasePath, type Schema } from "./schema";
import { Store } from "./store";

type Write<Result> = (store: Store) => Result | Promise<Result>;

const DRAFT = ".draft-";
const IN_USE_LIMIT_MS = 10_000;
/** Another version of the executable may still be using its database, until it has left it alone for this long. */
const ABANDONED_AFTER_MS = 30 * 24 * 3600_000;

export async function lockForWriting(site: Site, schema: Schema, onWait?: OnWait): Promise<Lock> {
  refuseIfRemoved(site);
  const lock = await acquireLock(indexDirectoryOf(site), `${schema.name}-v${schema.version}`, onWait);
  const { drafts, otherVersions } = leftoversOf(site, schema);
  const isAbandoned = (path: string): boolean => Date.now() - (statOf(path)?.mtimeMs ?? 0) > ABANDONED_AFTER_MS;
  try {
    for (const path of [...drafts, ...otherVersions.filter(isAbandoned)]) removeDatabase(path);
    if (!statOf(databasePath(site, schema))) removeFormerIndex(site, schema);
  } catch {
    // They only take room.
  }
  return lock;
}

/** The first release kept it near the private memories, where it would invite deleting them both. */
function removeFormerIndex(site: Site, schema: Schema): void {
  if (site.stateDirectory === indexDirectoryOf(site)) return;
  for (const { name } of entriesOf(site.stateDirectory)) {
    if (name.startsWith(`${schema.name}-v`) && name.endsWith(".sqlite"))
      removeDatabase(join(site.stateDirectory, name));
  }
}

/** Git removes a worktree's files and then its git directory, and fails if a file appears there in the meantime. */
function refuseIfRemoved({ configPath }: Site): void {
  if (!statOf(configPath)) throw new UserError(`${configPath} has been removed. Restore it, or run \`rag-rat init\`.`);
}

/** To whoever holds the lock, a draft is a killed writer's. */
export function leftoversOf(site: Site, schema: Schema): { drafts: string[]; otherVersions: string[] } {
  const own = databasePath(site, schema);
  const paths = entriesOf(indexDirectoryOf(site))
    .filter(({ name }) => name.startsWith(`${schema.name}-v`))
    .map(({ name }) => join(indexDirectoryOf(site), name));
  return {
    drafts: paths.filter((path) => path.startsWith(own + DRAFT)),
    otherVersions: paths.filter((path) => path !== own && path.endsWith(".sqlite")),
  };
}

/** Changes an existing database in one transaction. */
export async function updateDatabase<Result>(site: Site, schema: Schema, write: Write<Result>): Promise<Result> {
  const path = databasePath(site, schema);
  const store = openLive(path);
  let result: Result;
  try {
    store.database.run("PRAGMA cache_size = -32000; BEGIN IMMEDIATE");
    result = await write(store);
    store.database.run("COMMIT");
  } finally {
    emptyLog(store.database);
    store.close();
  }
  refuseIfRemoved(site);
  recordStamp(path);
  return result;
}

/** Keeps the log from growing, and gives back the room that a failed write took. */
function emptyLog(database: Database): void {
  try {
    if (database.inTransaction) database.run("ROLLBACK");
    database.run("PRAGMA busy_timeout = 50; PRAGMA wal_checkpoint(TRUNCATE)");
  } catch {
    // As when a reader is in the way, the log stays valid and the next write tries again.
  }
}

/**
 * Fills a new file, which replaces the old one only when it is whole. It starts as a copy of the database at `seed`,
 * or else with empty tables, and `write` then creates the schema's indexes.
 */
export async function rebuildDatabase<Result>(
  site: Site,
  schema: Schema,
  write: Write<Result>,
  seed?: string,
): Promise<Result> {
  const path = databasePath(site, schema);
  // If the folder is deleted, and the lock with it, a second writer starts. Neither may install the other's half.
  const draft = path + DRAFT + process.pid;
  try {
    if (seed) copyDatabase(seed, draft);
    const store = new Store(new Database(draft));
    let result: Result;
    try {
      store.database.run("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -128000; BEGIN");
      if (!seed) store.database.run(schema.tables);
      result = await write(store);
      markComplete(store.database);
      store.database.run("COMMIT");
      store.database.run("PRAGMA journal_mode = WAL");
    } finally {
      store.close();
    }
    await install(site, draft, path);
    return result;
  } finally {
    removeDatabase(draft);
  }
}

/** One committed state of it, whatever its own writer is doing. */
function copyDatabase(from: string, to: string): void {
  using database = new Database(from, { readonly: true });
  database.run("PRAGMA busy_timeout = 2000; PRAGMA synchronous = OFF");
  database.run("VACUUM INTO ?", [to]);
}

async function install(site: Site, draft: string, path: string): Promise<void> {
  const descriptor = openSync(draft, "r+");
  fsyncSync(descriptor);
  closeSync(descriptor);
  refuseIfRemoved(site);
  await onceUnused(path, () => {
    // The old log must not be applied to the new file. The old file answers to the last moment, unless it needs that log.
    if (hasLog(path)) removeDatabase(path);
    else for (const suffix of ["-wal", "-shm"]) rmSync(path + suffix, { force: true });
    renameSync(draft, path);
  });
  openLive(path).close();
  recordStamp(path);
}

/** Windows neither deletes nor replaces a file that a reader, or a virus scanner, has open. */
async function onceUnused(path: string, replace: () => void): Promise<void> {
  for (const endMs = performance.now() + IN_USE_LIMIT_MS; performance.now() < endMs; await Bun.sleep(10)) {
    try {
      return replace();
    } catch (error) {
      if (process.platform !== "win32" || !/^(EBUSY|EPERM|EACCES)$/.test(errorCode(error))) throw error;
    }
  }
  throw new UserError(`${path} cannot be replaced, as another program keeps it open. Close that, and try again.`);
}

function openLive(path: string): Store {
  const database = new Database(path, { readwrite: true });
  try {
    // A reader that cannot write to the directory can open the database only while its log files exist.
    database.fileControl(constants.SQLITE_FCNTL_PERSIST_WAL, 1);
    database.run("PRAGMA busy_timeout = 5000; PRAGMA synchronous = NORMAL; PRAGMA user_version");
  } catch (error) {
    database.close();
    throw error;
  }
  return new Store(database);
}

function removeDatabase(path: string): void {
  for (const file of [path, `${path}-wal`, `${path}-shm`, stampFileOf(path)]) rmSync(file, { force: true });
}
