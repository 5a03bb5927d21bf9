// Keeps the MEMORIES database in line with the memory files and the code index.
import { Database } from "bun:sqlite";
import { isSound } from "../store/health";
import { LockIsHeld } from "../store/lock";
import { disconnect, readSnapshot } from "../store/read";
import { databasePath, MEMORIES } from "../store/schema";
import { Store } from "../store/store";
import { lockForWriting, rebuildDatabase, updateDatabase } from "../store/write";
import { isDamagedDatabase, isDiskFull, isReadOnly } from "../workspace/errors";
import type { Workspace } from "../workspace/workspace";
import { applyChanges, findChanges } from "./changes";
import { adoptFormerFolder } from "./former-folders";

export async function syncMemories(workspace: Workspace): Promise<void> {
  using _lock = await lockForWriting(workspace, MEMORIES);
  try {
    if (isSound(databasePath(workspace, MEMORIES))) return await update(workspace);
  } catch (error) {
    if (!isDamagedDatabase(error)) throw error;
  }
  disconnect(workspace, MEMORIES);
  // A config that has been moved has no database yet.
  adoptFormerFolder(workspace);
  await rebuildDatabase(workspace, MEMORIES, (store) => fill(workspace, store));
}

async function update(workspace: Workspace): Promise<void> {
  const changes = readSnapshot(workspace, MEMORIES, (store) => findChanges(workspace, store));
  if (changes) await updateDatabase(workspace, MEMORIES, (store) => applyChanges(store, changes));
}

function fill(workspace: Workspace, store: Store, mayAskGit = true): void {
  store.database.run(MEMORIES.indexes);
  const changes = findChanges(workspace, undefined, mayAskGit);
  if (changes) applyChanges(store, changes);
}

/** False where the database cannot be written, as with a read-only `.git`, a full disk or a stopped writer. */
async function trySyncMemories(workspace: Workspace): Promise<boolean> {
  try {
    await syncMemories(workspace);
    return true;
  } catch (error) {
    if (isReadOnly(error) || isDiskFull(error) || error instanceof LockIsHeld) return false;
    throw error;
  }
}

/** Lets `read` see the memories as their files are now, from a throwaway database if the real one cannot be written. */
export async function readMemories<Result>(
  workspace: Workspace,
  read: (store: Store, isIndexed: boolean) => Result,
): Promise<Result> {
  if (await trySyncMemories(workspace)) {
    const found = readSnapshot(workspace, MEMORIES, (store) => store && { result: read(store, true) });
    if (found) return found.result;
  }
  return readUncached(workspace, (store) => read(store, false), true);
}

/** Reads every memory file into a throwaway database, and writes nothing. The hook may not ask git. */
export function readUncached<Result>(workspace: Workspace, read: (store: Store) => Result, mayAskGit = false): Result {
  const store = new Store(new Database(":memory:"));
  try {
    store.database.run(MEMORIES.tables);
    fill(workspace, store, mayAskGit);
    return read(store);
  } finally {
    store.close();
  }
}
