// The worktrees for which a server stands: its own, and as guests those that its agents have entered since.
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { condemn } from "../store/health";
import { databaseExists, reportCorruptionTo } from "../store/read";
import { CODE } from "../store/schema";
import { statOf, textOf } from "../workspace/files";
import { realPath } from "../workspace/paths";
import { findSiteFor, mainStateOf, type Site } from "../workspace/site";
import { debug } from "./debug";
import { type Ask, Candidate } from "./election";
import { textIn } from "./message";

const RETRY_MS = 400;
const GUEST_IDLE_MS = 900_000;
const MAX_GUESTS = 16;
/** Well inside the hosts' time-out for a tool call. */
const FIRST_INDEX_WAIT_MS = 20_000;
/** An index that is behind still says nothing false, so it is worth less of a wait. */
const CATCH_UP_WAIT_MS = 5000;

export class Worktrees {
  /** By state directory. */
  private readonly candidates = new Map<string, Candidate>();
  private home: Candidate | undefined;
  private readonly timer = setInterval(() => this.review(), RETRY_MS);

  /** `findHome` is asked again and again, because the config may appear or go while the server runs. */
  constructor(
    private readonly findHome: () => Site | undefined,
    private readonly ask: Ask,
    private readonly guestIdleMs = GUEST_IDLE_MS,
  ) {
    reportCorruptionTo(condemn);
    this.review();
  }

  /**
   * Resolves when the site is served and its index holds all that was saved before the call. If that fails or takes
   * too long, it resolves to a sentence that says why the index is behind.
   */
  async ready(site: Site): Promise<string | undefined> {
    const sinceMs = Date.now();
    const hasIndex = databaseExists(site, CODE);
    const candidate = this.admit(site);
    while (Date.now() - sinceMs < (hasIndex ? CATCH_UP_WAIT_MS : FIRST_INDEX_WAIT_MS)) {
      if (this.candidates.get(site.stateDirectory) !== candidate) return `${site.configPath} has been removed.`;
      const done = await candidate.catchUp(sinceMs);
      if (done) return done.failure && `The index could not be brought up to date. ${done.failure}`;
    }
    return hasIndex
      ? "Indexing is under way, so the latest changes may be missing."
      : "The first index is still being built. Try again in a moment.";
  }

  stop(): void {
    clearInterval(this.timer);
    for (const candidate of this.candidates.values()) this.release(candidate);
  }

  private review(): void {
    try {
      for (const candidate of this.candidates.values()) {
        const isIdle = candidate !== this.home && performance.now() - candidate.usedAtMs > this.guestIdleMs;
        if (isIdle || !isPresent(candidate.site)) this.release(candidate);
        else candidate.stand();
      }
      const site = this.findHome();
      if (site && site.stateDirectory !== this.home?.site.stateDirectory && isPresent(site))
        this.home = this.admit(site);
    } catch (error) {
      debug("cannot listen", error);
    }
  }

  private admit(site: Site): Candidate {
    const candidate = this.candidates.getOrInsertComputed(site.stateDirectory, () => {
      const { configPath, checkout, boundary, stateDirectory, sharedMemories, privateMemories } = site;
      // A workspace is a site too, but its config must not be kept or sent along.
      const bare = { configPath, checkout, boundary, stateDirectory, sharedMemories, privateMemories };
      return new Candidate(bare, this.ask, { worktree: ({ config }) => this.invite(bare, textIn(config) ?? "") });
    });
    candidate.usedAtMs = performance.now();
    const guests = [...this.candidates.values()].filter((other) => other !== this.home);
    for (const guest of guests.sort((a, b) => b.usedAtMs - a.usedAtMs).slice(MAX_GUESTS)) this.release(guest);
    candidate.stand();
    return candidate;
  }

  /** A hook has found no listener in the worktree of that config. */
  private invite(main: Site, configPath: string): undefined {
    const site = isAbsolute(configPath) ? findSiteFor(dirname(configPath), basename(configPath)) : undefined;
    if (!site || mainStateOf(site)?.stateDirectory !== main.stateDirectory || !isRegistered(site) || !isPresent(site)) {
      throw new Error("that is not this config in a worktree of this repository");
    }
    // The hook is waiting for the reply.
    setImmediate(() => this.admit(site));
  }

  private release(candidate: Candidate): void {
    candidate.withdraw();
    this.candidates.delete(candidate.site.stateDirectory);
    if (candidate === this.home) this.home = undefined;
  }
}

function isPresent({ configPath, checkout }: Site): boolean {
  return statOf(configPath) !== undefined && (!checkout || statOf(join(checkout.gitDirectory, "HEAD")) !== undefined);
}

/** Any folder can claim to be a worktree. For a real one the repository says so too. */
function isRegistered({ checkout }: Site): boolean {
  if (!checkout || dirname(checkout.gitDirectory) !== join(checkout.commonDirectory, "worktrees")) return false;
  const entry = textOf(join(checkout.gitDirectory, "gitdir"))?.trim();
  return entry !== undefined && realPath(resolve(checkout.gitDirectory, entry)) === join(checkout.top, ".git");
}
