// Keeps the HISTORY database in line with the commits that lead to HEAD, by their first parents.
import { join } from "node:path";
import { isSound } from "../store/health";
import { disconnect, readSnapshot } from "../store/read";
import { databasePath, HISTORY } from "../store/schema";
import type { Store } from "../store/store";
import { lockForWriting, rebuildDatabase, updateDatabase } from "../store/write";
import { isDamagedDatabase } from "../workspace/errors";
import { stampOf, statOf } from "../workspace/files";
import { askGit, type GitQuestion } from "../workspace/git";
import { comparablePath, pathInside } from "../workspace/paths";
import { type State, siblingsOf } from "../workspace/site";
import type { Workspace } from "../workspace/workspace";

/** Older ones say little about today's code, and each takes time. */
const MAX_COMMITS = 6000;
/** A larger commit is a sweep, which says nothing about any two of its files. */
const MAX_FILES = 30;
const TIMEOUT_MS = 60_000;

interface Commit {
  hash: string;
  /** Added or modified. */
  paths: string[];
  renames: [from: string, to: string][];
}

/** What must be the same for stored commits to be built on. */
interface Stored {
  head: string;
  settings: string;
}

export async function updateHistory(workspace: Workspace, isFull: boolean): Promise<void> {
  const { checkout, root } = workspace;
  if (!checkout) return;
  const head = (await ask(root, ["rev-parse", "--verify", "--quiet", "HEAD"])).trim();
  if (head === "" && !statOf(databasePath(workspace, HISTORY))) return;
  // A shallow clone gains older commits when it is deepened.
  const shallow = statOf(join(checkout.commonDirectory, "shallow"));
  const now: Stored = { head, settings: JSON.stringify([pathInside(checkout.top, root), shallow && stampOf(shallow)]) };
  if (!isFull && Bun.deepEquals(storedIn(workspace), now)) return;

  using _lock = await lockForWriting(workspace, HISTORY);
  const source = isFull
    ? undefined
    : [workspace, ...siblingsOf(workspace)].find((each) => storedIn(each)?.settings === now.settings);
  const shared = source && head !== "" ? await sharedWith(source, root, head) : undefined;
  const commits = head === "" ? [] : await readCommits(root, head, shared?.newer ?? MAX_COMMITS);
  const write = (store: Store): void => {
    store.run("DELETE FROM touches WHERE commit_id > ?", shared?.id ?? 0);
    store.run("DELETE FROM commits WHERE id > ?", shared?.id ?? 0);
    for (const commit of commits.toReversed()) insert(store, commit);
    store.run("REPLACE INTO meta VALUES ('state', ?)", JSON.stringify(now));
  };
  if (source) disconnect(source, HISTORY);
  if (shared && source === workspace) await updateDatabase(workspace, HISTORY, write);
  else await rebuildDatabase(workspace, HISTORY, write, shared && source && databasePath(source, HISTORY));
}

function storedIn(site: State): Stored | undefined {
  try {
    const read = (store: Store | undefined): string | undefined =>
      store?.value("SELECT value FROM meta WHERE key = 'state'");
    const state = isSound(databasePath(site, HISTORY)) ? readSnapshot(site, HISTORY, read) : undefined;
    return state === undefined ? undefined : JSON.parse(state);
  } catch (error) {
    if (isDamagedDatabase(error)) return undefined;
    throw error;
  } finally {
    disconnect(site, HISTORY);
  }
}

/** The latest stored commit that leads to `head`, and how many have come since. Undefined if all must be read anew. */
async function sharedWith(site: State, root: string, head: string): Promise<{ id: number; newer: number } | undefined> {
  const hashes = (await ask(root, ["rev-list", "--first-parent", `-${MAX_COMMITS}`, head, "--"])).split("\n");
  return readSnapshot(site, HISTORY, (store) => {
    for (const [newer, hash] of hashes.entries()) {
      const id = store?.value<number>("SELECT id FROM commits WHERE hash = ?", hash);
      if (id === undefined) continue;
      // A rename has been applied to the commits before it, and cannot be taken back.
      return store?.value("SELECT 1 FROM commits WHERE id > ? AND renames", id) ? undefined : { id, newer };
    }
    return undefined;
  });
}

/** The newest first. Only renames without a change are found, since the others would make a partial clone fetch. */
async function readCommits(root: string, head: string, count: number): Promise<Commit[]> {
  const options = ["--first-parent", "-m", "-M100%", "--relative", "--name-status", "-z", "--format=%x01%H %P"];
  const log = count > 0 ? await ask(root, ["log", ...options, `-${count}`, head, "--"]) : "";
  return `\0${log}`
    .split("\0\x01")
    .slice(1)
    .map((entry) => {
      const [heading = "", ...fields] = entry.split("\0");
      const [hash = "", parent] = heading.trim().split(" ");
      const commit: Commit = { hash, paths: [], renames: [] };
      const next = (): string => comparablePath(fields.shift() ?? "");
      let changed = 0;
      // A first commit, or the last of a shallow clone, only lists what there was.
      for (; parent && fields.length > 1; changed++) {
        const [status, path] = [next().trim(), next()];
        if (status.startsWith("R")) commit.renames.push([path, next()]);
        else if (status !== "D") commit.paths.push(path);
      }
      return changed > MAX_FILES ? { ...commit, paths: [] } : commit;
    });
}

function insert(store: Store, { hash, paths, renames }: Commit): void {
  const id = store.run("INSERT INTO commits (hash, renames) VALUES (?, ?)", hash, renames.length);
  for (const [from, to] of renames) store.run("UPDATE OR REPLACE touches SET path = ? WHERE path = ?", to, from);
  for (const path of paths) store.run("INSERT OR IGNORE INTO touches VALUES (?, ?)", id, path);
}

/** Empty if git has no answer, as in a clone that lacks its trees. */
async function ask(root: string, question: GitQuestion): Promise<string> {
  return new TextDecoder().decode(await askGit(root, question, TIMEOUT_MS));
}
