// Locks between processes. SQLite holds them, so they end with their process however it dies.
// Never read or delete a lock's file: either would let a second process take the lock.
import { Database } from "bun:sqlite";
import { accessSync, constants } from "node:fs";
import { join } from "node:path";
import { errorCode, UserError } from "../workspace/errors";
import { statOf, textOf } from "../workspace/files";
import { shortEnough } from "../workspace/site";
import { makePrivateDirectory } from "../workspace/write";

export interface Lock extends Disposable {
  /** False once its file has been deleted all the same, as with the whole folder. */
  isHeld(): boolean;
}

/** A collected connection would release its lock. */
const held = new Set<Database>();

const SILENT_WAIT_LIMIT_MS = 10_000;

let mayCreateFolders = true;

/** For a process that works unasked. It could otherwise put a folder back into a checkout that is being deleted. */
export function neverCreateFolders(): void {
  mayCreateFolders = false;
}

export function tryLock(folder: string, name: string): Lock | undefined {
  const directory = shortEnough(folder);
  if (mayCreateFolders) makePrivateDirectory(directory);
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

/** The holder has kept a lock for longer than its work takes. */
export class LockIsHeld extends UserError {}

/** Gets a sentence on who holds the lock. It is called once, after about a second, and may throw to give up. */
export type OnWait = (holder: string) => void;

/** Without `onWait` nobody is told of the wait, so it is limited. */
export async function acquireLock(
  directory: string,
  name: string,
  onWait?: OnWait,
  limitMs = SILENT_WAIT_LIMIT_MS,
): Promise<Lock> {
  let holder = { pid: 0, sinceMs: performance.now() };
  for (let attempt = 0; ; attempt++) {
    const lock = tryLock(directory, name);
    if (lock) return lock;
    // Many writers that each take their turn are no reason to give up.
    const pid = attempt % 10 === 0 ? holderOf(join(shortEnough(directory), `${name}.lock`)) : holder.pid;
    if (pid !== holder.pid) holder = { pid, sinceMs: performance.now() };
    if (!onWait && performance.now() - holder.sinceMs > limitMs) throw new LockIsHeld(describeHolder(pid, name));
    if (attempt === 50) onWait?.(describeHolder(pid, name));
    await Bun.sleep(Math.min(2 + attempt, 25));
  }
}

/** 0 where the system does not list its locks. Noting the holder in a file would be a write even when nothing changes. */
function holderOf(path: string): number {
  const entry = new RegExp(`WRITE (\\d+) \\w+:\\w+:${statOf(path)?.ino} `);
  return Number(entry.exec(textOf("/proc/locks") ?? "")?.[1] ?? 0);
}

function describeHolder(pid: number, name: string): string {
  return `${pid ? `Process ${pid}` : "Another process"} holds the lock ${name}. If it has been stopped, resume it or end it; nothing is lost either way.`;
}
