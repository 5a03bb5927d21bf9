// The worktrees that a server serves: its own, and the others that its agents have entered since.
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { markCorrupt } from "../store/health";
import { databaseExists, reportCorruptionTo } from "../store/read";
import { CODE } from "../store/schema";
import { describeError } from "../workspace/errors";
import { textOf } from "../workspace/files";
import { realPath } from "../workspace/paths";
import { findSiteFor, mainStateOf, type Site } from "../workspace/site";
import { debug } from "./debug";
import { type AskListener, ServedSite } from "./election";
import { DELETION_PAUSE_MS, isPresent } from "./folders";
import { textIn } from "./message";

const RETRY_MS = 400;
const OTHER_WORKTREE_IDLE_MS = 900_000;
const MAX_OTHER_WORKTREES = 16;
/** Well inside the hosts' time-out for a tool call. */
const FIRST_INDEX_WAIT_MS = 20_000;
/** An index that is behind still says nothing false, so it is worth less of a wait. */
const CATCH_UP_WAIT_MS = 5000;

export class Worktrees {
  /** By state directory. */
  private readonly sites = new Map<string, ServedSite>();
  private own: ServedSite | undefined;
  private isStopped = false;
  private ownGoneAtMs = Number.NEGATIVE_INFINITY;
  private readonly timer = setInterval(() => this.refresh(), RETRY_MS);

  /** `findOwnSite` is asked again and again, because the config may appear or go while the server runs. */
  constructor(
    private readonly findOwnSite: () => Site | undefined,
    private readonly ask: AskListener,
    private readonly idleMs = OTHER_WORKTREE_IDLE_MS,
  ) {
    reportCorruptionTo(markCorrupt);
    this.refresh();
  }

  /**
   * Resolves when the site is served and its index holds all that was saved before the call. If that fails or takes
   * too long, it resolves to a sentence that says why the index is behind.
   */
  async ready(site: Site): Promise<string | undefined> {
    const sinceMs = Date.now();
    const hasIndex = databaseExists(site, CODE);
    while (Date.now() - sinceMs < (hasIndex ? CATCH_UP_WAIT_MS : FIRST_INDEX_WAIT_MS)) {
      if (this.isStopped) return "The server is shutting down.";
      if (!isPresent(site)) return `${site.configPath} has been removed.`;
      const done = await this.serve(site)
        .catchUp(sinceMs)
        .catch((error) => ({ failure: describeError(error) }));
      if (done) return done.failure && `The index could not be brought up to date. ${done.failure}`;
    }
    return hasIndex
      ? "Indexing is under way, so the latest changes may be missing."
      : "The first index is still being built. Try again in a moment.";
  }

  stop(): void {
    this.isStopped = true;
    clearInterval(this.timer);
    for (const served of this.sites.values()) this.stopServing(served);
  }

  private refresh(): void {
    try {
      for (const served of this.sites.values()) {
        const isIdle = served !== this.own && performance.now() - served.usedAtMs > this.idleMs;
        if (isIdle || !isPresent(served.site)) this.stopServing(served);
        else served.tryToListen();
      }
      // A checkout that is being deleted may lose its git directory first, and would then pass for a plain folder.
      const site = performance.now() - this.ownGoneAtMs > DELETION_PAUSE_MS ? this.findOwnSite() : undefined;
      if (site && site.stateDirectory !== this.own?.site.stateDirectory && isPresent(site)) this.own = this.serve(site);
    } catch (error) {
      debug("cannot listen", error);
    }
  }

  private serve(site: Site): ServedSite {
    const served = this.sites.getOrInsertComputed(site.stateDirectory, () => {
      const { configPath, checkout, boundary, stateDirectory, sharedMemories, privateMemories } = site;
      // A workspace is a site too, but its config must not be kept or sent along.
      const bare = { configPath, checkout, boundary, stateDirectory, sharedMemories, privateMemories };
      return new ServedSite(bare, this.ask, {
        worktree: ({ config }) => this.serveWorktree(bare, textIn(config) ?? ""),
      });
    });
    served.usedAtMs = performance.now();
    const others = [...this.sites.values()].filter((each) => each !== this.own);
    for (const other of others.sort((a, b) => b.usedAtMs - a.usedAtMs).slice(MAX_OTHER_WORKTREES))
      this.stopServing(other);
    served.tryToListen();
    return served;
  }

  /** A hook has found no listener in the worktree of that config. */
  private serveWorktree(main: Site, configPath: string): undefined {
    const site = isAbsolute(configPath) ? findSiteFor(dirname(configPath), basename(configPath)) : undefined;
    if (!site || mainStateOf(site)?.stateDirectory !== main.stateDirectory || !isRegistered(site) || !isPresent(site)) {
      throw new Error("that is not this config in a worktree of this repository");
    }
    // The hook is waiting for the reply.
    setImmediate(() => this.serve(site));
  }

  private stopServing(served: ServedSite): void {
    served.stop();
    this.sites.delete(served.site.stateDirectory);
    if (served !== this.own) return;
    this.own = undefined;
    this.ownGoneAtMs = performance.now();
  }
}

/** Any folder can claim to be a worktree. For a real one the repository says so too. */
function isRegistered({ checkout }: Site): boolean {
  if (!checkout || dirname(checkout.gitDirectory) !== join(checkout.commonDirectory, "worktrees")) return false;
  const entry = textOf(join(checkout.gitDirectory, "gitdir"))?.trim();
  return entry !== undefined && realPath(resolve(checkout.gitDirectory, entry)) === join(checkout.top, ".git");
}
