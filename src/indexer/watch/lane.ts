// Decides when one database gets a pass, and over what. Events are only hints: a sweep of everything runs at the
// start, after a failure or lost events, when a sentinel changes, and now and then.
import { isSealed } from "../../store/health";
import { CODE, databasePath, MEMORIES } from "../../store/schema";
import { describeError } from "../../workspace/errors";
import { stampOf, statOf } from "../../workspace/files";
import type { Site } from "../../workspace/site";
import type { Subject, Survey } from "./orders";
import { IndexerProcess } from "./process";
import { Watches } from "./watches";

const SWEEP_EVERY_MS = 300_000;
/** While some directories have no watch. */
const POLL_EVERY_MS = 2000;
/** Sweeps that no edit has asked for take at most a tenth of the time. */
const REST_PER_SWEEP = 10;
const MAX_REST_MS = 30_000;
const MAX_RETRY_MS = 60_000;
/** Edits come in runs, so after one the process is kept for this long. */
const WARM_MS = 15_000;
const MAX_HINTS = 5000;

export class Lane {
  readonly watches = new Watches((path) => this.hint(path));
  /** Why the last pass failed, if it did. */
  failure: string | undefined;
  private readonly process = new IndexerProcess();
  private survey: Pick<Survey, "watch" | "sentinels"> | undefined;
  private readonly hints = new Set<string>();
  private needsSweep = true;
  private running: Promise<void> | undefined;
  private debounce: Timer | undefined;
  private lastSweep = { config: "", sentinels: "", endedAtMs: 0, tookMs: 0 };
  private retryAfterMs = 0;
  private warmUntilMs = 0;
  private isStopped = false;

  constructor(
    private readonly site: Site,
    private readonly subject: Subject,
    private readonly mayWatch: boolean,
    private readonly onFailure: (error: unknown) => void,
  ) {
    this.start();
  }

  get isWatching(): boolean {
    return this.survey?.watch.enabled === true;
  }

  /** To be called a few times a second. */
  tick(): void {
    if (this.running || this.debounce) return;
    const { endedAtMs, tookMs } = this.lastSweep;
    const sinceMs = performance.now() - endedAtMs;
    const isRested = sinceMs > Math.min(MAX_REST_MS, tookMs * REST_PER_SWEEP);
    const intervalMs = this.watches.refused > 0 ? POLL_EVERY_MS : SWEEP_EVERY_MS;
    const isDue = this.failure
      ? sinceMs > this.retryAfterMs
      : this.isWatching && isRested && (sinceMs > intervalMs || this.haveSentinelsChanged());
    this.needsSweep ||= isDue || this.isUndermined();
    if (this.needsSweep) this.start();
    else if (performance.now() > this.warmUntilMs) this.process.end();
  }

  /** Resolves when all that has been reported so far is in the index, or a pass has failed. */
  async catchUp(): Promise<void> {
    const hasGaps = !this.isWatching || this.watches.refused > 0 || this.failure !== undefined;
    // Until the first pass has said whether to watch, there is no telling what it has missed.
    this.needsSweep ||= hasGaps || this.haveSentinelsChanged() || this.isUndermined();
    this.start();
    // The pass under way, the one that waits, and the one for the directories that it finds. Later ones are news.
    for (let passes = 0; passes < 3 && this.running; passes++) await this.running;
  }

  stop(): void {
    this.isStopped = true;
    clearTimeout(this.debounce);
    this.watches.close();
    this.process.end();
  }

  private hint(path: string | undefined): void {
    // The worktree may be being removed, and a pass must not put files in git's way.
    if (path === this.site.configPath && !statOf(path)) this.process.end();
    if (path === undefined || this.hints.size >= MAX_HINTS) this.needsSweep = true;
    else this.hints.add(path);
    this.warmUntilMs = performance.now() + WARM_MS;
    if (this.debounce) return;
    // Counted from the first change, so that a steady trickle of them cannot put the pass off.
    this.debounce = setTimeout(() => this.start(), Math.min(this.survey?.watch.debounceMs ?? 0, SWEEP_EVERY_MS));
    if (path !== undefined && this.subject === "code") this.process.prepare(path);
  }

  private start(): void {
    clearTimeout(this.debounce);
    this.debounce = undefined;
    if (this.running || this.isStopped || !(this.needsSweep || this.hints.size > 0)) return;
    this.running = this.pass().then(() => {
      this.running = undefined;
      if (!this.debounce) this.start();
    });
  }

  private async pass(): Promise<void> {
    const { site, subject } = this;
    // A failed pass has lost its hints. Memories are few, and always all compared.
    const isSweep = this.needsSweep || this.failure !== undefined || subject === "memories";
    const hints = isSweep ? undefined : [...this.hints];
    const seen = { config: stampsOf([site.configPath]), sentinels: stampsOf(this.survey?.sentinels ?? []) };
    const startedAtMs = performance.now();
    this.needsSweep = false;
    this.hints.clear();
    try {
      const survey = await this.process.run({ site, subject, hints, mayWatch: this.mayWatch });
      // Like a new directory, a new sentinel may have changed before anyone looked.
      this.needsSweep ||= !Bun.deepEquals(survey.sentinels, this.survey?.sentinels ?? []);
      this.survey = { watch: survey.watch, sentinels: survey.sentinels };
      this.failure = undefined;
      this.retryAfterMs = 0;
      const unseen = await this.watches.follow(survey);
      if (survey.covered) for (const directory of unseen) this.hints.add(directory);
      else this.needsSweep ||= unseen.length > 0;
    } catch (error) {
      if (this.isStopped) return;
      this.failure = describeError(error);
      this.retryAfterMs = Math.min(MAX_RETRY_MS, 2 * this.retryAfterMs + 500);
      this.onFailure(error);
    }
    const endedAtMs = performance.now();
    if (isSweep || this.failure) this.lastSweep = { ...seen, endedAtMs, tookMs: endedAtMs - startedAtMs };
  }

  private haveSentinelsChanged(): boolean {
    return stampsOf(this.survey?.sentinels ?? []) !== this.lastSweep.sentinels;
  }

  /** The config has changed, or the database is not as its last writer left it: deleted, perhaps, or damaged. */
  private isUndermined(): boolean {
    if (stampsOf([this.site.configPath]) !== this.lastSweep.config) return true;
    const database = databasePath(this.site, this.subject === "code" ? CODE : MEMORIES);
    return !this.failure && !this.running && !isSealed(database);
  }
}

function stampsOf(paths: string[]): string {
  return paths
    .map((path) => statOf(path))
    .map((stat) => (stat ? stampOf(stat) : "none"))
    .join(" ");
}
