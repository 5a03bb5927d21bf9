// Decides when one database gets a pass, and over what. Events can be lost, so a full pass runs at the start,
// after a failure or an overflow, when a polled path changes, and now and then.
import { hasRecordedStamp } from "../../store/health";
import { CODE, databasePath, MEMORIES } from "../../store/schema";
import { describeError } from "../../workspace/errors";
import { stampsOf, statOf } from "../../workspace/files";
import { comparablePath } from "../../workspace/paths";
import type { Site } from "../../workspace/site";
import type { PassKind, WatchPlan } from "./messages";
import { IndexerProcess } from "./process";
import type { Watcher } from "./watcher";
import { Watches } from "./watches";

const FULL_PASS_EVERY_MS = 300_000;
/** While some directories have no watch. */
const POLL_EVERY_MS = 2000;
/** Full passes that no edit has asked for take at most a tenth of the time. */
const PAUSE_PER_FULL_PASS = 10;
const MAX_PAUSE_MS = 30_000;
const MAX_RETRY_MS = 60_000;
/** Edits come in runs, so after one the process is kept for this long. */
const KEEP_PROCESS_MS = 15_000;
const MAX_CHANGED_PATHS = 5000;

export interface SchedulerOptions {
  mayWatch: boolean;
  onFailure(error: unknown): void;
  onConfigRemoved(): void;
}

export class PassScheduler {
  readonly watches: Watches;
  /** Why the last pass failed, if it did. */
  failure: string | undefined;
  private readonly process = new IndexerProcess();
  private plan: Pick<WatchPlan, "watch" | "polled"> | undefined;
  private readonly changedPaths = new Set<string>();
  private needsFullPass = true;
  private running: Promise<void> | undefined;
  private debounce: Timer | undefined;
  private lastFullPass = { config: "", polled: "", endedAtMs: 0, tookMs: 0 };
  private retryAfterMs = 0;
  private keepProcessUntilMs = 0;
  private isStopped = false;

  constructor(
    private readonly site: Site,
    private readonly kind: PassKind,
    watcher: Watcher,
    private readonly options: SchedulerOptions,
  ) {
    this.watches = new Watches(watcher, (path) => this.noteChange(path));
    this.start();
  }

  get isWatching(): boolean {
    return this.plan?.watch.enabled === true;
  }

  /** To be called a few times a second. */
  tick(): void {
    if (this.running || this.debounce) return;
    const { endedAtMs, tookMs } = this.lastFullPass;
    const sinceMs = performance.now() - endedAtMs;
    const hasPaused = sinceMs > Math.min(MAX_PAUSE_MS, tookMs * PAUSE_PER_FULL_PASS);
    const intervalMs = this.watches.refused > 0 ? POLL_EVERY_MS : FULL_PASS_EVERY_MS;
    const isDue = this.failure
      ? sinceMs > this.retryAfterMs
      : this.isWatching && hasPaused && (sinceMs > intervalMs || this.mayHaveUnreportedChanges());
    this.needsFullPass ||= isDue || this.hasConfigOrDatabaseChanged();
    if (this.needsFullPass) this.start();
    else if (performance.now() > this.keepProcessUntilMs) this.process.end();
  }

  /** Resolves when all that has been reported so far is in the index, or a pass has failed. */
  async catchUp(): Promise<void> {
    const hasGaps = !this.isWatching || this.watches.refused > 0 || this.failure !== undefined;
    // Until the first pass has said whether to watch, there is no telling what it has missed.
    this.needsFullPass ||= hasGaps || this.mayHaveUnreportedChanges() || this.hasConfigOrDatabaseChanged();
    this.start();
    // The pass under way, the one that waits, and the one for the directories that it finds. No later one is needed.
    for (let passes = 0; passes < 3 && this.running; passes++) await this.running;
  }

  stop(): void {
    this.isStopped = true;
    clearTimeout(this.debounce);
    this.watches.close();
    this.process.end();
  }

  private noteChange(path: string | undefined): void {
    if (path === comparablePath(this.site.configPath) && !statOf(path)) this.options.onConfigRemoved();
    if (this.isStopped) return;
    if (path === undefined || this.changedPaths.size >= MAX_CHANGED_PATHS) this.needsFullPass = true;
    else this.changedPaths.add(path);
    this.keepProcessUntilMs = performance.now() + KEEP_PROCESS_MS;
    if (this.debounce) return;
    // Counted from the first change, so that a steady trickle of them cannot put the pass off.
    this.debounce = setTimeout(() => this.start(), Math.min(this.plan?.watch.debounceMs ?? 0, FULL_PASS_EVERY_MS));
    if (path !== undefined && this.kind === "code") this.process.prepare(path);
  }

  private start(): void {
    clearTimeout(this.debounce);
    this.debounce = undefined;
    if (this.running || this.isStopped || !(this.needsFullPass || this.changedPaths.size > 0)) return;
    this.running = this.pass().then(() => {
      this.running = undefined;
      if (!this.debounce) this.start();
    });
  }

  private async pass(): Promise<void> {
    const { site, kind } = this;
    // A failed pass has lost its changed paths. Memories are few, and always all compared.
    const isFull = this.needsFullPass || this.failure !== undefined || kind === "memories";
    const changedPaths = isFull ? undefined : [...this.changedPaths];
    const seen = { config: stampsOf([site.configPath]), polled: stampsOf(this.plan?.polled ?? []) };
    const startedAtMs = performance.now();
    this.needsFullPass = false;
    this.changedPaths.clear();
    if (isFull) this.watches.hasMissedEvents = false;
    try {
      const plan = await this.process.run({ site, kind, changedPaths, mayWatch: this.options.mayWatch });
      // Like a new directory, a newly polled path may have changed before anyone looked.
      this.needsFullPass ||= !Bun.deepEquals(plan.polled, this.plan?.polled ?? []);
      this.plan = { watch: plan.watch, polled: plan.polled };
      this.failure = undefined;
      this.retryAfterMs = 0;
      const unseen = await this.watches.apply(plan);
      if (plan.covered) for (const directory of unseen) this.changedPaths.add(directory);
      else this.needsFullPass ||= unseen.length > 0;
    } catch (error) {
      if (this.isStopped) return;
      this.failure = describeError(error);
      this.retryAfterMs = Math.min(MAX_RETRY_MS, 2 * this.retryAfterMs + 500);
      this.options.onFailure(error);
    }
    const endedAtMs = performance.now();
    if (isFull || this.failure) this.lastFullPass = { ...seen, endedAtMs, tookMs: endedAtMs - startedAtMs };
  }

  private mayHaveUnreportedChanges(): boolean {
    return this.watches.hasMissedEvents || stampsOf(this.plan?.polled ?? []) !== this.lastFullPass.polled;
  }

  /** The config has changed, or the database is not as its last writer left it: deleted, perhaps, or damaged. */
  private hasConfigOrDatabaseChanged(): boolean {
    if (stampsOf([this.site.configPath]) !== this.lastFullPass.config) return true;
    const database = databasePath(this.site, this.kind === "code" ? CODE : MEMORIES);
    return !this.failure && !this.running && !hasRecordedStamp(database);
  }
}
