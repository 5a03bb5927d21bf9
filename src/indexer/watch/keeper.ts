// Keeps one site's index fresh for a server. Code and memories have a lane each, so an edited memory never waits for
// a long pass over the code.
import type { Site } from "../../workspace/site";
import { Lane } from "./lane";
import { drainEvents } from "./watches";

const TICK_MS = 200;

export interface KeeperStatus {
  /** Undefined when the watcher is off. */
  watches?: { open: number; refused: number };
  /** Why the last pass failed, if it did. */
  failure?: string;
}

export class Keeper {
  private readonly lanes: Lane[];
  private readonly timer: Timer;
  private catching: { sinceMs: number; done: Promise<void> } | undefined;

  /** It starts with a sweep. */
  constructor(
    private readonly site: Site,
    mayWatch: boolean,
    onFailure: (error: unknown) => void,
  ) {
    this.lanes = [new Lane(site, "code", mayWatch, onFailure), new Lane(site, "memories", mayWatch, onFailure)];
    this.timer = setInterval(() => {
      for (const lane of this.lanes) lane.tick();
    }, TICK_MS);
  }

  /** Resolves when all that was saved before `sinceMs` is in the index, or a pass has failed. */
  catchUp(sinceMs: number): Promise<void> {
    if (!this.catching || this.catching.sinceMs <= sinceMs) {
      this.catching = { sinceMs: Date.now(), done: this.catchUpNow() };
    }
    return this.catching.done;
  }

  status(): KeeperStatus {
    const total = (count: (lane: Lane) => number): number => this.lanes.reduce((sum, lane) => sum + count(lane), 0);
    const watches = { open: total(({ watches }) => watches.count), refused: total(({ watches }) => watches.refused) };
    return {
      watches: this.lanes.some((lane) => lane.isWatching) ? watches : undefined,
      failure: this.lanes.find((lane) => lane.failure)?.failure,
    };
  }

  stop(): void {
    clearInterval(this.timer);
    for (const lane of this.lanes) lane.stop();
  }

  private async catchUpNow(): Promise<void> {
    if (this.lanes.some((lane) => lane.isWatching)) await drainEvents(this.site.stateDirectory);
    await Promise.all(this.lanes.map((lane) => lane.catchUp()));
  }
}
