// Brings the index up to date. Any process may; the write lock makes them take turns.
import { syncMemories } from "../memory/cache";
import { isSound } from "../store/health";
import { readSnapshot } from "../store/read";
import { CODE, databasePath } from "../store/schema";
import type { Store } from "../store/store";
import { lockForWriting, rebuildDatabase, updateDatabase } from "../store/write";
import { isDamagedDatabase } from "../workspace/errors";
import { pathInside } from "../workspace/paths";
import type { Workspace } from "../workspace/workspace";
import { type FoundFile, findChanges, findFiles } from "./changes";
import type { OnProgress, Work } from "./passes";

export interface UpdateOptions {
  full?: boolean;
  onProgress?: OnProgress;
  /** Called once if another process keeps the lock for a while. */
  onWait?: () => void;
}

export interface Update extends Work {
  files: number;
  removed: number;
  rebuilt: boolean;
}

/** Replaced chunks leave their words behind. This many are tolerated in any index, and as many as it has live ones. */
const MIN_DEAD_CHUNKS = 20_000;

export async function updateIndex(workspace: Workspace, options: UpdateOptions = {}): Promise<Update> {
  const update = await updateCode(workspace, options);
  await syncMemories(workspace);
  return update;
}

async function updateCode(workspace: Workspace, { full, onProgress, onWait }: UpdateOptions): Promise<Update> {
  using _lock = await lockForWriting(workspace, CODE, onWait);
  const found = await findFiles(workspace);
  try {
    const isUsable = !full && isSound(databasePath(workspace, CODE)) && !isOutdated(workspace);
    if (isUsable) return await patch(workspace, found, onProgress);
  } catch (error) {
    if (!isDamagedDatabase(error)) throw error;
  }
  return await rebuild(workspace, found, onProgress);
}

async function patch(workspace: Workspace, found: FoundFile[], onProgress?: OnProgress): Promise<Update> {
  const changes = readSnapshot(workspace, CODE, (code) => findChanges(workspace.root, found, code));
  const update = { files: found.length, parsed: 0, resolved: 0, removed: changes.removed.length, rebuilt: false };
  if (changes.jobs.length + changes.removed.length === 0) return update;
  const { applyChanges } = await import("./passes");
  const work = await updateDatabase(workspace, CODE, (code) => applyChanges(code, workspace.root, changes, onProgress));
  return { ...update, ...work };
}

async function rebuild(workspace: Workspace, found: FoundFile[], onProgress?: OnProgress): Promise<Update> {
  const { buildAll } = await import("./passes");
  const work = await rebuildDatabase(workspace, CODE, (code) => {
    code.run("INSERT INTO meta VALUES ('settings', ?)", settingsOf(workspace));
    return buildAll(code, workspace.root, findChanges(workspace.root, found, undefined), onProgress);
  });
  return { ...work, files: found.length, removed: 0, rebuilt: true };
}

/** The settings that decide what an unchanged file is stored as. */
function settingsOf({ boundary, root, config }: Workspace): string {
  return JSON.stringify([pathInside(boundary, root), config.targets]);
}

function isOutdated(workspace: Workspace): boolean {
  return readSnapshot(workspace, CODE, (code) => {
    const settings = code?.value<string>("SELECT value FROM meta WHERE key = 'settings'");
    return !code || settings !== settingsOf(workspace) || hasTooManyDeadChunks(code);
  });
}

function hasTooManyDeadChunks(code: Store): boolean {
  const ever = code.value<number>("SELECT seq FROM sqlite_sequence WHERE name = 'chunks'") ?? 0;
  return (
    ever > MIN_DEAD_CHUNKS && ever > MIN_DEAD_CHUNKS + 2 * (code.value<number>("SELECT count(*) FROM chunks") ?? 0)
  );
}
