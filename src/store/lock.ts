// Locks between processes. SQLite holds them, so they end with their process however it dies.
// Never read or delete a lock's file: either would let a second process take the lock.
import { Database } from "bun:sqlite";
import { accessSync, constants } from "node:fs";
import { join } from "node:path";
import { errorCode } from "../workspace/errors";
import { statOf } from "../workspace/files";
import { makePrivateDirectory } from "../workspace/write";

export interface Lock extends Disposable {
  /** False once its file has been deleted all the same, as with the whole folder. */
  isHeld(): boolean;
}

/** A collected connection would release its lock. */
const held = new Set<Database>();

export function tryLock(directory: string, name: string): Lock | undefined {
  makePrivateDirectory(directory);
  const path = join(directory, `${name}.lock`);
  // On a file that it may only read, SQLite grants the transaction to everyone.
  accessSync(statOf(path) ? path : directory, constants.W_OK);
  const database = new Database(path);
  try {
    // Unlike an exclusive transaction, an immediate one always leaves one winner of a race.
    database.run("PRAGMA journal_mode = memory; BEGIN IMMEDIATE");
  } catch (error) {
    database.close();
    if (errorCode(error).startsWith("SQLITE_BUSY")) return undefined;
    throw error;
  }
  held.add(database);
  const inode = statOf(path)?.ino;
  return {
    isHeld: () => statOf(path)?.ino === inode,
    [Symbol.dispose]() {
      if (held.delete(database)) database.close();
    },
  };
}

export async function acquireLock(directory: string, name: string, onWait?: () => void): Promise<Lock> {
  for (let attempt = 0; ; attempt++) {
    const lock = tryLock(directory, name);
    if (lock) return lock;
    if (attempt === 50) onWait?.();
    await Bun.sleep(Math.min(2 + attempt, 25));
  }
}
