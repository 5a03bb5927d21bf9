// Commands that rest on the index first bring it up to date, as far as each can afford to.
import { updateIndex } from "../indexer/update";
import { LockIsHeld } from "../store/lock";
import { databaseExists } from "../store/read";
import { CODE } from "../store/schema";
import { describeError, isDiskFull, isReadOnly } from "../workspace/errors";
import type { Workspace } from "../workspace/workspace";
import type { Call } from "./command";
import { warn } from "./output";
import { indexingProgress } from "./progress";

/** Where there is an index, only a review waits for another process's. A plain write does not build a first one. */
export type Purpose = "write" | "read" | "review";

export async function freshWorkspace(call: Call, purpose: Purpose): Promise<Workspace> {
  const workspace = call.workspace();
  if (purpose === "write" && !databaseExists(workspace, CODE)) return workspace;
  using progress = indexingProgress();
  try {
    await updateIndex(workspace, {
      onProgress: progress.onProgress,
      onWait(holder) {
        const canDoWithout = purpose !== "review" && databaseExists(workspace, CODE);
        if (canDoWithout) throw new LockIsHeld(`Another process is indexing. ${holder}`);
        progress.onWait(holder);
      },
    });
  } catch (error) {
    if (!(error instanceof LockIsHeld || isReadOnly(error) || isDiskFull(error))) throw error;
    if (purpose !== "write") warn(`This may be out of date, as the index was not updated. ${describeError(error)}`);
  }
  return workspace;
}
