// Makes the writers of memory files take turns, also those that may not write to the git directory.
import { mkdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { acquireLock, type Lock } from "../store/lock";
import { confinedPath } from "../workspace/boundary";
import { isReadOnly } from "../workspace/errors";
import { entriesOf, statOf } from "../workspace/files";
import type { Workspace } from "../workspace/workspace";

const CLAIM = ".writer-";
/** Marks the claim of a writer that also holds the lock in the git directory. */
const LOCKED = "locked-";
/** A writer that takes longer loses its claim, and is then refused. */
const CLAIM_LASTS_MS = 10_000;

/** Common to all worktrees, as the private memories are. */
export function writersDirectory({ privateMemories, stateDirectory }: Workspace): string {
  return privateMemories ? dirname(privateMemories) : stateDirectory;
}

/** Check `isHeld` just before writing. A folder for the shared memories that is needed must exist already. */
export async function lockMemoryFiles(workspace: Workspace): Promise<Lock> {
  using held = new DisposableStack();
  const lock = held.use(await unlessReadOnly(acquireLock(writersDirectory(workspace), "memory-files")));
  const folder = dirname(workspace.sharedMemories);
  const isShared = statOf(folder)?.isDirectory() && confinedPath(workspace.boundary, folder) !== undefined;
  const claim = isShared ? held.use(await unlessReadOnly(claimFolder(folder, lock !== undefined))) : undefined;
  const kept = held.move();
  return { isHeld: () => claim?.isHeld() ?? true, [Symbol.dispose]: () => kept.dispose() };
}

function unlessReadOnly(locking: Promise<Lock>): Promise<Lock | undefined> {
  return locking.catch((error) => (isReadOnly(error) ? undefined : Promise.reject(error)));
}

/**
 * Only the checkout can be written from both sides of a sandbox, and a lock's file would stay there for good. A claim is
 * an empty folder, which git does not see, and it holds if no other is there once it has been made.
 */
async function claimFolder(folder: string, hasLock: boolean): Promise<Lock> {
  const own = join(folder, `${CLAIM}${hasLock ? LOCKED : ""}${crypto.randomUUID().slice(0, 8)}`);
  for (let attempt = 1; ; attempt++) {
    mkdirSync(own);
    const rivals = claimsIn(folder).filter((claim) => claim !== own);
    if (rivals.length === 0) return { isHeld: () => statOf(own) !== undefined, [Symbol.dispose]: () => remove(own) };
    remove(own);
    for (const rival of rivals) {
      const isDead = hasLock && rival.startsWith(join(folder, CLAIM + LOCKED));
      const ageMs = Math.abs(Date.now() - (statOf(rival)?.mtimeMs ?? Date.now()));
      if (isDead || ageMs > CLAIM_LASTS_MS) remove(rival);
    }
    await Bun.sleep(Math.random() * Math.min(5 * attempt, 50));
  }
}

/** A folder of that name that holds something, or a link, came with the checkout. */
function claimsIn(folder: string): string[] {
  return entriesOf(folder)
    .flatMap((entry) => (entry.name.startsWith(CLAIM) && entry.isDirectory() ? join(folder, entry.name) : []))
    .filter((claim) => entriesOf(claim).length === 0);
}

function remove(claim: string): void {
  rmSync(claim, { recursive: true, force: true });
}
