// Brings the index up to date. Any process may; the write lock makes them take turns.
import { syncMemories } from "../memory/cache";
import { isSound } from "../store/health";
import type { OnWait } from "../store/lock";
import { disconnect, readSnapshot } from "../store/read";
import { CODE, databasePath } from "../store/schema";
import type { Store } from "../store/store";
import { lockForWriting, rebuildDatabase, updateDatabase } from "../store/write";
import { isDamagedDatabase } from "../workspace/errors";
import { pathInside } from "../workspace/paths";
import { type State, siblingsOf } from "../workspace/site";
import type { Workspace } from "../workspace/workspace";
import { type Changes, findChanges } from "./changes";
import { updateHistory } from "./history";
import { type FileListing, listFiles, type Scopes, WHOLE_TREE } from "./list-files";
import type { OnProgress, Work } from "./passes";
import { noteUncommitted } from "./uncommitted";

export interface UpdateOptions {
  full?: boolean;
  /** Looks at nothing else, unless the index has to be built anew. */
  scopes?: Scopes;
  onProgress?: OnProgress;
  /** Called once if another process keeps the lock for a while. Without it the wait is limited. */
  onWait?: OnWait;
  /** The last listing is the one that the index agrees with. */
  onListed?: (listing: FileListing) => void;
}

export interface Update extends Work {
  files: number;
  removed: number;
  /** From nothing, as opposed to this worktree's index or a sibling's. */
  rebuilt: boolean;
}

/** Replaced chunks leave their words behind. This many are tolerated in any index, and twice its live ones. */
const MIN_DEAD_CHUNKS = 20_000;
/** When more files than this have changed, and they are most of the tree, building anew is quicker. */
const MANY_FILES = 500;

export async function updateIndex(workspace: Workspace, options: UpdateOptions = {}): Promise<Update> {
  const note = (): Promise<void> => noteUncommitted(workspace, options.scopes ?? WHOLE_TREE);
  // Git's look at the whole tree and at its history is slow enough to run beside ours. After a save, nothing may delay the index.
  const noting =
    options.scopes?.includes("") === false
      ? undefined
      : Promise.all([note(), updateHistory(workspace, options.full === true)]);
  // Its failure is thrown below, unless ours comes first.
  noting?.catch(() => {});
  const update = await updateCode(workspace, options);
  await Promise.all([noting ?? note(), syncMemories(workspace)]);
  return update;
}

async function updateCode(workspace: Workspace, options: UpdateOptions): Promise<Update> {
  const { full, scopes = WHOLE_TREE, onProgress, onWait, onListed } = options;
  using _lock = await lockForWriting(workspace, CODE, onWait);
  const list = async (within: Scopes): Promise<FileListing> => {
    const listing = await listFiles(workspace, within);
    onListed?.(listing);
    return listing;
  };
  const settings = settingsOf(workspace);
  for (const source of full ? [] : [workspace, ...siblingsOf(workspace)]) {
    try {
      if (!isUsable(source, settings)) continue;
      if (source !== workspace) return await adopt(workspace, source, await list(WHOLE_TREE), onProgress);
      const update = await patch(workspace, await list(scopes), onProgress);
      if (update) return update;
      break;
    } catch (error) {
      // A sibling may also be unreadable, or removed under our hands.
      if (source === workspace && !isDamagedDatabase(error)) throw error;
    } finally {
      disconnect(source, CODE);
    }
  }
  return await rebuild(workspace, await list(WHOLE_TREE), onProgress);
}

/** Undefined where a rebuild is the better way. */
async function patch(workspace: Workspace, listing: FileListing, onProgress?: OnProgress): Promise<Update | undefined> {
  const changes = readSnapshot(workspace, CODE, (code) => findChanges(workspace, listing, code));
  if (!changes.isWorthWriting) return summary(changes, { parsed: 0, resolved: 0 });
  if (listing.scopes.includes("") && isWornOut(workspace, changes)) return undefined;
  return await updateDatabase(workspace, CODE, (code) => apply(code, workspace, changes, onProgress));
}

/** Starts from a copy of another worktree's index, which no reader sees until it describes this one. */
function adopt(workspace: Workspace, sibling: State, listing: FileListing, onProgress?: OnProgress): Promise<Update> {
  const write = (code: Store): Promise<Update> =>
    apply(code, workspace, findChanges(workspace, listing, code), onProgress);
  return rebuildDatabase(workspace, CODE, write, databasePath(sibling, CODE));
}

async function apply(code: Store, { root }: Workspace, changes: Changes, onProgress?: OnProgress): Promise<Update> {
  const { applyChanges } = await import("./passes");
  return summary(changes, await applyChanges(code, root, changes, onProgress));
}

async function rebuild(workspace: Workspace, listing: FileListing, onProgress?: OnProgress): Promise<Update> {
  const { buildAll } = await import("./passes");
  const changes = findChanges(workspace, listing, undefined);
  const work = await rebuildDatabase(workspace, CODE, (code) => {
    code.run("INSERT INTO meta VALUES ('settings', ?)", settingsOf(workspace));
    return buildAll(code, workspace.root, changes, onProgress);
  });
  return { ...summary(changes, work), rebuilt: true };
}

function summary({ files, removed }: Changes, work: Work): Update {
  return { files, ...work, removed: removed.length, rebuilt: false };
}

/** The settings that decide what an unchanged file is stored as. */
function settingsOf({ boundary, root, config }: Workspace): string {
  return JSON.stringify([pathInside(boundary, root), config.targets]);
}

function isUsable(site: State, settings: string): boolean {
  const stored = (code: Store | undefined): unknown => code?.value("SELECT value FROM meta WHERE key = 'settings'");
  return isSound(databasePath(site, CODE)) && readSnapshot(site, CODE, stored) === settings;
}

function isWornOut(workspace: Workspace, { files, jobs }: Changes): boolean {
  if (jobs.length > Math.max(MANY_FILES, files * 0.6)) return true;
  return readSnapshot(workspace, CODE, (code) => {
    const ever = code?.value<number>("SELECT seq FROM sqlite_sequence WHERE name = 'chunks'") ?? 0;
    const live = (): number => code?.value<number>("SELECT count(*) FROM chunks") ?? 0;
    return ever > MIN_DEAD_CHUNKS && ever > MIN_DEAD_CHUNKS + 3 * live();
  });
}
