// The two ways to hear of changes in directories, and which of them a platform gets.
import { isSwitchSet } from "../../workspace/environment";
import type { Site } from "../../workspace/site";
import { PerDirectoryWatcher } from "./per-directory";
import { RecursiveWatcher } from "./recursive";

/** "rename" also means created or deleted. After "missed" the watches still work, and after "broken" they may not. */
export type WatchEvent = { type: "change" | "rename"; path: string } | { type: "missed" } | { type: "broken" };
export type OnEvent = (event: WatchEvent) => void;

export interface Watch {
  close(): void;
}

export interface Watcher {
  /** For the entries directly in a directory. Undefined if that has gone or cannot be read. */
  watch(directory: string, onEvent: OnEvent): Watch | "refused" | undefined;
  /** Causes an event. Since events come in order, all earlier ones have been reported when `onSeen` is called. */
  causeEvent(onSeen: () => void): Watch;
  close(): void;
}

/**
 * On Linux a recursive watch is one for every directory, `node_modules` included, and those are limited. Elsewhere it
 * costs nothing, whereas many watches do harm: macOS loses events when one is added, and Windows will not rename a
 * folder above one. The switch lets the tests run both kinds on Linux.
 */
export function watcherFor(site: Site): Watcher {
  const isRecursive = process.platform !== "linux" || isSwitchSet("RAG_RAT_RECURSIVE_WATCH");
  return isRecursive ? new RecursiveWatcher(site) : new PerDirectoryWatcher(site);
}

const PENDING_EVENTS_LIMIT_MS = 200;

/** Resolves once all that has happened so far has been reported. */
export async function waitForPendingEvents(watcher: Watcher): Promise<void> {
  const { promise, resolve } = Promise.withResolvers<void>();
  const limit = setTimeout(resolve, PENDING_EVENTS_LIMIT_MS);
  try {
    const watch = watcher.causeEvent(resolve);
    await promise;
    // Those read in the same batch may be handed to their watches later.
    await new Promise(setImmediate);
    watch.close();
  } catch {
    // At the system's limit, or on a full disk, there is only the time that this took.
  } finally {
    clearTimeout(limit);
  }
}
