// Changing memory files: one writer at a time, whole files only, and visible to searches before it is acknowledged.
import { rmSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Lock } from "../store/lock";
import { makeDirectoryInside } from "../workspace/boundary";
import { errorCode, isReadOnly, UserError } from "../workspace/errors";
import type { Workspace } from "../workspace/workspace";
import { makePrivateDirectory, writeAtomically } from "../workspace/write";
import { readMemories } from "./cache";
import { absolutePath, boundaryOf, type MemoryFile } from "./files";
import type { Anchor, StoredMemory } from "./memory";
import { selectMemories } from "./stored";
import { writersDirectory } from "./writers";

export interface Saved {
  memory: StoredMemory;
  /** False if the index could not be written, as in a sandbox. The server then picks the file up. */
  isIndexed: boolean;
}

export function writeMemoryFile(workspace: Workspace, lock: Lock, place: MemoryFile, text: string | Uint8Array): void {
  if (!lock.isHeld())
    throw new UserError("Another writer took over while this one was held up. Nothing was changed; try again.");
  const absolute = absolutePath(workspace, place);
  makeDirectoryInside(boundaryOf(workspace, place.scope), dirname(absolute));
  try {
    // What a killed writer leaves behind must not lie where `git add` would take it.
    const drafts = join(writersDirectory(workspace), "drafts");
    rmSync(drafts, { recursive: true, force: true });
    makePrivateDirectory(drafts);
    writeAtomically(absolute, text, 0o644, drafts);
  } catch (error) {
    if (!isReadOnly(error) && errorCode(error) !== "EXDEV") throw error;
    writeAtomically(absolute, text);
  }
}

/** `bound` are the symbols that were just read from disk: they are current, though the index may still be behind. */
export function readBack(workspace: Workspace, place: MemoryFile, bound: string[]): Promise<Saved> {
  const asBound = (anchor: Anchor): Anchor =>
    anchor.state === "current" || !bound.includes(anchor.recorded)
      ? anchor
      : { ...anchor, target: anchor.recorded, state: "current", line: undefined };
  return readMemories(workspace, (store, isIndexed) => {
    const [memory] = selectMemories(workspace, store, "scope = ? AND file = ?", place.scope, place.file);
    if (memory) return { memory: { ...memory, anchors: memory.anchors.map(asBound) }, isIndexed };
    throw new UserError(
      `${absolutePath(workspace, place)} was written but cannot be read. Run \`rag-rat memory doctor\`.`,
    );
  });
}
