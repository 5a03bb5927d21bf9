// Read-only access. A reader sees one whole, committed state, and follows the file when it is replaced.
import { Database } from "bun:sqlite";
import { errorCode } from "../workspace/errors";
import { statOf } from "../workspace/files";
import type { State } from "../workspace/site";
import { databasePath, type Schema } from "./schema";
import { Store } from "./store";

/** Writers block readers only for moments, and the hook cannot wait long. */
const BUSY_TIMEOUT_MS = 100;

const connections = new Map<string, { store: Store; inode: number }>();

// Bun checkpoints every connection that is still open when it exits, even a read-only one, and a reader must not write.
process.once("exit", () => {
  for (const path of connections.keys()) close(path);
});

let lastError: unknown;
let onCorrupt: ((path: string) => void) | undefined;

/** For a process that can have a database rebuilt. The hook, which changes no data, is not one. */
export function reportCorruptionTo(report: (path: string) => void): void {
  onCorrupt = report;
}

/** `read` gets undefined when the database does not exist yet. It must not be asynchronous. */
export function readSnapshot<Result>(site: State, schema: Schema, read: (store: Store | undefined) => Result): Result {
  const path = databasePath(site, schema);
  const store = connect(path);
  if (!store || store.database.inTransaction) return read(store);
  try {
    store.run("BEGIN");
    const result = read(store);
    store.run("COMMIT");
    return result;
  } catch (error) {
    const isLive = connections.get(path)?.inode === statOf(path)?.ino;
    // A fresh connection has no open transaction, and no cached pages of a damaged file.
    close(path);
    // Reads of the two databases nest, and only the innermost has met the damage.
    if (isLive && error !== lastError && /^SQLITE_(CORRUPT|NOTADB)/.test(errorCode(error))) onCorrupt?.(path);
    lastError = error;
    throw error;
  } finally {
    // Windows will not let a rebuild replace a file that is open.
    if (process.platform === "win32") close(path);
  }
}

export function databaseExists(site: State, schema: Schema): boolean {
  return statOf(databasePath(site, schema)) !== undefined;
}

export function disconnect(site: State, schema: Schema): void {
  close(databasePath(site, schema));
}

function connect(path: string): Store | undefined {
  const open = connections.get(path);
  if (open?.store.database.inTransaction) return open.store;
  const inode = statOf(path)?.ino;
  if (open && open.inode === inode) return open.store;
  close(path);
  if (inode === undefined) return undefined;
  const store = new Store(new Database(path, { readonly: true }));
  connections.set(path, { store, inode });
  store.database.run(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
  return store;
}

function close(path: string): void {
  connections.get(path)?.store.close();
  connections.delete(path);
}
