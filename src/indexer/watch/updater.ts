// Keeps one site's index fresh for a server. Code and memories have a scheduler each, so an edited memory never
// waits for a long pass over the code.
import type { Site } from "../../workspace/site";
import { PASS_KINDS } from "./messages";
import { PassScheduler, type SchedulerOptions } from "./scheduler";
import { type Watcher, waitForPendingEvents, watcherFor } from "./watcher";

const TICK_MS = 200;

export interface UpdaterStatus {
  /** Undefined when the watcher is off. */
  watches?: { open: number; refused: number };
  /** Why the last pass failed, if it did. */
  failure?: string;
}

export class IndexUpdater {
  private readonly watcher: Watcher;
  private readonly schedulers: PassScheduler[];
  private readonly timer: Timer;
  private lastCatchUp: { sinceMs: number; done: Promise<void> } | undefined;

  /** It starts with a full pass. */
  constructor(site: Site, options: SchedulerOptions) {
    this.watcher = watcherFor(site);
    this.schedulers = PASS_KINDS.map((kind) => new PassScheduler(site, kind, this.watcher, options));
    this.timer = setInterval(() => {
      for (const scheduler of this.schedulers) scheduler.tick();
    }, TICK_MS);
  }

  /** Resolves when all that was saved before `sinceMs` is in the index, or a pass has failed. */
  catchUp(sinceMs: number): Promise<void> {
    if (!this.lastCatchUp || this.lastCatchUp.sinceMs <= sinceMs) {
      this.lastCatchUp = { sinceMs: Date.now(), done: this.catchUpNow() };
    }
    return this.lastCatchUp.done;
  }

  status(): UpdaterStatus {
    const total = (count: (scheduler: PassScheduler) => number): number =>
      this.schedulers.reduce((sum, scheduler) => sum + count(scheduler), 0);
    const watches = { open: total(({ watches }) => watches.count), refused: total(({ watches }) => watches.refused) };
    return {
      watches: this.schedulers.some((scheduler) => scheduler.isWatching) ? watches : undefined,
      failure: this.schedulers.find((scheduler) => scheduler.failure)?.failure,
    };
  }

  stop(): void {
    clearInterval(this.timer);
    for (const scheduler of this.schedulers) scheduler.stop();
    this.watcher.close();
  }

  private async catchUpNow(): Promise<void> {
    if (this.schedulers.some((scheduler) => scheduler.isWatching)) await waitForPendingEvents(this.watcher);
    await Promise.all(this.schedulers.map((scheduler) => scheduler.catchUp()));
  }
}
