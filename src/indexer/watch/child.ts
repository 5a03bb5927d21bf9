// A server's indexing process: it makes one pass for each request, and says what to watch.
import { dirname, join } from "node:path";
import { syncMemories } from "../../memory/cache";
import { folderOf, leadsOutside, memoryScopesOf } from "../../memory/files";
import { neverCreateFolders } from "../../store/lock";
import { isSwitchSet } from "../../workspace/environment";
import { describeError } from "../../workspace/errors";
import { entriesOf, statOf } from "../../workspace/files";
import { baseNameOf, comparablePath, isGarbled, lineage, parentOf, pathInside, realPath } from "../../workspace/paths";
import { loadWorkspace, type Workspace } from "../../workspace/workspace";
import { classifier, directoryFilter } from "../classify";
import { type FileListing, type Scopes, WHOLE_TREE } from "../list-files";
import { pool } from "../pool";
import { updateIndex } from "../update";
import type { IndexerRequest, PassReply, PassRequest, WatchPlan } from "./messages";

/** Beyond this many separate places, one full pass is quicker. */
const MAX_SCOPES = 500;
const MAX_KEPT_PROCESS_BYTES = 250 << 20;
/** These decide what is indexed of the directory that holds them. */
const RULE_NAMES = [".gitignore", ".gitmodules", ".git"];

/** Resolves when the server has gone. */
export function answerServer(): Promise<void> {
  neverCreateFolders();
  process.on("message", async (request: IndexerRequest) => {
    if ("prepare" in request) return pool.prepare(request.prepare);
    const outcome = await pass(request).then(
      (plan) => ({ plan }),
      (error) => ({ failure: describeError(error) }),
    );
    const needsRestart =
      "failure" in outcome || pool.hasHungWorker || process.memoryUsage.rss() > MAX_KEPT_PROCESS_BYTES;
    process.send?.({ ...outcome, needsRestart } satisfies PassReply);
  });
  return new Promise((resolve) => process.once("disconnect", resolve));
}

async function pass({ site, kind, changedPaths, mayWatch }: PassRequest): Promise<WatchPlan> {
  const workspace = loadWorkspace(site);
  const enabled = mayWatch && workspace.config.watch.enabled && !isSwitchSet("RAG_RAT_NO_WATCH");
  const findPlaces = await (kind === "code" ? codePass(workspace, changedPaths) : memoryPass(workspace));
  const watch = { ...workspace.config.watch, enabled };
  return { watch, ...(enabled ? findPlaces() : { directories: [], ignored: [], polled: [] }) };
}

/** Finding the directories takes time, so it is put off until it is known that they are to be watched. */
type FindPlaces = () => Omit<WatchPlan, "watch">;

async function codePass(workspace: Workspace, changedPaths: string[] | undefined): Promise<FindPlaces> {
  const { root, config } = workspace;
  const listings: FileListing[] = [];
  const scopes = changedPaths ? scopesOf(root, changedPaths) : WHOLE_TREE;
  // Another writer may take long, and meanwhile tools say that indexing is under way.
  await updateIndex(workspace, { scopes, onWait() {}, onListed: (listing) => listings.push(listing) });
  return () => {
    const listing = listings.at(-1) as FileListing;
    const absolute = (path: string): string => join(root, path);
    const classify = classifier(config);
    const isIgnored = (path: string): boolean =>
      statOf(absolute(path), "keep")?.isFile() === true && !(listing.files.includes(path) && classify(path));
    return {
      covered: listing.scopes.includes("") ? undefined : listing.scopes.map(absolute),
      directories: listing.directories(directoryFilter(config)).map(absolute),
      ignored: listing.scopes.filter(isIgnored).map(absolute),
      polled: gitFilesToPoll(workspace),
    };
  };
}

export function scopesOf(root: string, changedPaths: string[]): Scopes {
  const paths = new Set(
    changedPaths
      .map((absolute) => pathInside(root, absolute) ?? "")
      .map((path) => (RULE_NAMES.includes(baseNameOf(path)) ? parentOf(path) : path))
      .map((path) => lineage(path).find(hasOneSpelling) ?? ""),
  );
  const outermost = [...paths].filter((path) => !lineage(parentOf(path)).some((above) => paths.has(above)));
  return paths.has("") || outermost.length > MAX_SCOPES ? WHOLE_TREE : outermost;
}

/** Git finds a path only by the bytes that it knows it by. */
function hasOneSpelling(path: string): boolean {
  const decomposed = path.normalize("NFD");
  return !isGarbled(path) && comparablePath(decomposed) === decomposed;
}

/** The ignore rules above the root, and git's own index: a tracked file is never ignored. */
function gitFilesToPoll({ checkout, root }: Workspace): string[] {
  if (!checkout) return [];
  const above = lineage(pathInside(checkout.top, root) ?? "").map((path) => dirname(join(checkout.top, path)));
  return [
    join(checkout.gitDirectory, "index"),
    // It grows with every commit.
    join(checkout.gitDirectory, "logs", "HEAD"),
    join(checkout.commonDirectory, "info", "exclude"),
    ...above.map((directory) => join(directory, ".gitignore")),
  ];
}

async function memoryPass(workspace: Workspace): Promise<FindPlaces> {
  await syncMemories(workspace);
  const scopes = memoryScopesOf(workspace);
  const folders = scopes.map((scope) => folderOf(workspace, scope));
  const withSubfolders = (folder: string): string[] => [
    folder,
    ...entriesOf(folder).flatMap((entry) => (entry.isDirectory() ? withSubfolders(join(folder, entry.name)) : [])),
  ];
  const existing = scopes.flatMap((scope) => {
    const folder = realPath(folderOf(workspace, scope));
    return statOf(folder) && !leadsOutside(workspace, scope) ? folder : [];
  });
  // Polling notices them when they first appear.
  return () => ({ directories: existing.flatMap(withSubfolders), ignored: [], polled: folders });
}
