// One non-recursive watch for each kept directory. A recursive one would take in all of `node_modules`.
import { type FSWatcher, utimesSync, watch } from "node:fs";
import { join } from "node:path";
import { errorCode } from "../../workspace/errors";
import { pathInside } from "../../workspace/paths";
import type { WatchPlan } from "./messages";

/** Opening or closing this many takes a few milliseconds, after which the socket gets its turn. */
const WATCHES_AT_A_TIME = 100;
const MAX_IGNORED = 10_000;
const PENDING_EVENTS_LIMIT_MS = 200;

export class Watches {
  /** How many directories the system's limit left unwatched at the last full pass, or since. */
  refused = 0;
  private readonly open = new Map<string, FSWatcher>();
  /** Logs and the like, which would otherwise cause a pass with every write. */
  private readonly ignored = new Set<string>();
  private isClosed = false;

  /** `onChange` gets no path when events have been lost. */
  constructor(private readonly onChange: (path?: string) => void) {}

  get count(): number {
    return this.open.size;
  }

  /** Resolves to the newly watched directories, in which something may have happened unseen. */
  async apply({ covered, directories, ignored }: WatchPlan): Promise<string[]> {
    // The rules have changed if the pass looked at a whole directory.
    if (!covered || directories.length > 0 || this.ignored.size > MAX_IGNORED) this.ignored.clear();
    for (const path of ignored) this.ignored.add(path);
    if (!covered) this.refused = 0;

    const wanted = new Set(directories);
    const looked = covered?.flatMap((path) => this.watchedUnder(path)) ?? [...this.open.keys()];
    const unwanted = looked.filter((directory) => !wanted.has(directory));
    await this.inBatches(unwanted, (directory) => this.remove(directory));
    const missing = directories.filter((directory) => !this.open.has(directory));
    await this.inBatches(missing, (directory) => this.add(directory));
    return missing.filter((directory) => this.open.has(directory));
  }

  close(): void {
    this.isClosed = true;
    for (const directory of this.open.keys()) this.remove(directory);
  }

  private async inBatches(directories: string[], handle: (directory: string) => void): Promise<void> {
    for (const [done, directory] of directories.entries()) {
      if (done % WATCHES_AT_A_TIME === WATCHES_AT_A_TIME - 1) await Bun.sleep(1);
      if (!this.isClosed) handle(directory);
    }
  }

  private add(directory: string): void {
    try {
      const watcher = watch(directory, (event, name) => this.onEvent(directory, event, name));
      watcher.on("error", () => this.onEvent(directory, "rename", ""));
      this.open.set(directory, watcher);
    } catch (error) {
      // Any other directory has gone or cannot be read, and its parent will tell when that changes.
      if (/^(ENOSPC|EMFILE|ENFILE|ENOMEM)$/.test(errorCode(error))) this.refused++;
    }
  }

  private remove(directory: string): void {
    this.open.get(directory)?.close();
    this.open.delete(directory);
  }

  private onEvent(directory: string, event: string, name: string | null | undefined): void {
    if (typeof name !== "string") {
      // The queue has overflowed, so any watch may be on a directory that has since been replaced.
      for (const watched of this.open.keys()) this.remove(watched);
      this.onChange();
      return;
    }
    const path = join(directory, name);
    if (event === "change" && (this.ignored.has(path) || this.open.has(path))) return;
    this.ignored.delete(path);
    // A watch stays with a directory that is moved or deleted, and not with its name.
    for (const watched of this.watchedUnder(path)) this.remove(watched);
    this.onChange(path);
  }

  private watchedUnder(path: string): string[] {
    if (!this.open.has(path)) return [];
    return [...this.open.keys()].filter(
      (directory) => directory.startsWith(path) && pathInside(path, directory) !== undefined,
    );
  }
}

/** Resolves once all that has happened so far has been reported: events come in order, so it waits for one of its own. */
export async function waitForPendingEvents(ownDirectory: string): Promise<void> {
  const { promise, resolve } = Promise.withResolvers<unknown>();
  const limit = setTimeout(resolve, PENDING_EVENTS_LIMIT_MS);
  let watcher: FSWatcher | undefined;
  try {
    watcher = watch(ownDirectory, resolve).on("error", resolve);
    utimesSync(ownDirectory, new Date(), new Date());
    await promise;
    // Those read in the same batch may be handed to their watchers later.
    await new Promise(setImmediate);
  } catch {
    // At the system's limit there is only the time that this took.
  } finally {
    clearTimeout(limit);
    watcher?.close();
  }
}
