// One server per worktree listens and keeps the index fresh. The others wait to take over.
import { Keeper } from "../indexer/watch/keeper";
import { type Lock, tryLock } from "../store/lock";
import { disconnect } from "../store/read";
import { CODE, MEMORIES } from "../store/schema";
import type { Site } from "../workspace/site";
import { VERSION } from "../workspace/version";
import { Answers, type Duties } from "./answers";
import { debug } from "./debug";
import { asMessage, type Message, textIn } from "./message";
import { PROTOCOL_VERSION, REPLY_BUDGET_MS } from "./protocol";
import { type BoundSocket, bindSocket } from "./socket";
import { Tally } from "./tally";

/** How a server reaches the listener of another. Undefined stands for no reply. */
export type Ask = (site: Site, request: Message) => Promise<{ reply: Message } | undefined>;

/** Undefined while a pass is still running. */
export type CatchUp = { failure?: string } | undefined;

export class Candidate {
  usedAtMs = performance.now();
  private office: { lock: Lock; socket: BoundSocket; tally: Tally } | undefined;
  /** Out of office there is one only if a tool has needed what no listener could do. It watches nothing. */
  private keeper: Keeper | undefined;
  private hasWithdrawn = false;

  constructor(
    readonly site: Site,
    private readonly ask: Ask,
    /** Requests that its listener answers on behalf of the whole server. */
    private readonly duties: Duties,
  ) {}

  stand(): void {
    try {
      if (this.office?.lock.isHeld() && this.office.socket.isReachable()) return;
      if (this.office) this.resign();
      const lock = tryLock(this.site.stateDirectory, "listener");
      if (lock) this.takeOffice(lock);
    } catch (error) {
      debug("cannot listen", error);
    }
  }

  withdraw(): void {
    this.hasWithdrawn = true;
    this.resign();
  }

  private resign(): void {
    // Closing a socket removes its file, so that comes before a successor can have bound the path.
    this.office?.socket.close();
    this.office?.tally.save();
    this.dismissKeeper();
    this.office?.lock[Symbol.dispose]();
    this.office = undefined;
    for (const schema of [CODE, MEMORIES]) disconnect(this.site, schema);
  }

  /** Gets what was saved before `sinceMs` into the index, whoever is elected. It waits only briefly: ask again. */
  async catchUp(sinceMs: number): Promise<CatchUp> {
    this.usedAtMs = performance.now();
    if (!this.office) {
      const request = { v: PROTOCOL_VERSION, kind: "catch_up", since: sinceMs };
      const reply = (await this.ask(this.site, request))?.reply;
      if (this.hasWithdrawn) return undefined;
      // Another version may keep another index.
      if (!this.office && reply?.version === VERSION) {
        this.dismissKeeper();
        const done = asMessage(reply.done);
        return done && { failure: textIn(done.failure) };
      }
    }
    this.keeper ??= this.newKeeper(false);
    const { keeper } = this;
    const done = keeper.catchUp(sinceMs).then(() => (keeper === this.keeper ? keeper.status() : undefined));
    const status = await Promise.race([done, Bun.sleep(REPLY_BUDGET_MS / 2)]);
    return status ? { failure: status.failure } : undefined;
  }

  private takeOffice(lock: Lock): void {
    const tally = new Tally(this.site);
    const duties: Duties = {
      ...this.duties,
      status: () => ({ version: VERSION, pid: process.pid, ...this.keeper?.status() }),
      stats: () => ({ stats: tally.stats }),
      catch_up: async ({ since }) => ({ version: VERSION, done: await this.catchUp(Number(since) || Date.now()) }),
    };
    const answers = new Answers(this.site, duties, tally);
    try {
      const socket = bindSocket(this.site, (line) => {
        this.usedAtMs = performance.now();
        return answers.answer(line);
      });
      this.office = { lock, socket, tally };
    } catch (error) {
      lock[Symbol.dispose]();
      throw error;
    }
    this.dismissKeeper();
    this.keeper = this.newKeeper(true);
  }

  private dismissKeeper(): void {
    this.keeper?.stop();
    this.keeper = undefined;
  }

  private newKeeper(mayWatch: boolean): Keeper {
    return new Keeper(this.site, mayWatch, (error) => debug("indexing failed", error));
  }
}
