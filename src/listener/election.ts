// One server per worktree listens and keeps the index fresh. The others wait to take over.
import { IndexUpdater } from "../indexer/watch/updater";
import { type Lock, tryLock } from "../store/lock";
import { disconnect } from "../store/read";
import { CODE, HISTORY, MEMORIES } from "../store/schema";
import type { Site } from "../workspace/site";
import { VERSION } from "../workspace/version";
import { type RequestHandlers, Responder } from "./answers";
import { debug } from "./debug";
import { OwnFolders } from "./folders";
import { asMessage, type Message, textIn } from "./message";
import { PROTOCOL_VERSION, REPLY_BUDGET_MS } from "./protocol";
import { type BoundSocket, bindSocket } from "./socket";
import { Tally } from "./tally";

/** How a server reaches the listener of another. Undefined means no reply. */
export type AskListener = (site: Site, request: Message) => Promise<{ reply: Message } | undefined>;

/** Undefined while a pass is still running. */
export type CatchUpResult = { failure?: string } | undefined;

/** One server's part in one site: it listens there if it holds the lock, and otherwise asks the server that does. */
export class ServedSite {
  usedAtMs = performance.now();
  private listener: { lock: Lock; socket: BoundSocket; tally: Tally } | undefined;
  /** Without a listener there is one only if a tool has needed what no listener could do. It watches nothing. */
  private updater: IndexUpdater | undefined;
  private isStopped = false;
  private readonly folders: OwnFolders;

  constructor(
    readonly site: Site,
    private readonly ask: AskListener,
    /** Requests that its listener answers on behalf of the whole server. */
    private readonly handlers: RequestHandlers,
  ) {
    this.folders = new OwnFolders(site);
  }

  /** To be called again and again: it takes over from a listener that has ended, and replaces a deleted socket. */
  tryToListen(): void {
    try {
      if (this.listener && !(this.listener.lock.isHeld() && this.listener.socket.isReachable())) this.stopListening();
      if (!this.folders.restore() || this.listener) return;
      const lock = tryLock(this.site.stateDirectory, "listener");
      if (lock) this.startListening(lock);
    } catch (error) {
      debug("cannot listen", error);
    }
  }

  stop(): void {
    this.isStopped = true;
    this.stopListening();
  }

  private stopListening(): void {
    // Closing a socket removes its file, so that comes before the next listener can have bound the path.
    this.listener?.socket.close();
    this.listener?.tally.save();
    this.stopUpdater();
    this.listener?.lock[Symbol.dispose]();
    this.listener = undefined;
    for (const schema of [CODE, HISTORY, MEMORIES]) disconnect(this.site, schema);
  }

  /** Gets what was saved before `sinceMs` into the index, whoever is elected. It waits only briefly: ask again. */
  async catchUp(sinceMs: number): Promise<CatchUpResult> {
    this.usedAtMs = performance.now();
    if (!this.listener) {
      const request = { v: PROTOCOL_VERSION, kind: "catch_up", since: sinceMs };
      const reply = (await this.ask(this.site, request))?.reply;
      if (this.isStopped) return undefined;
      // Another version may keep another index.
      if (!this.listener && reply?.version === VERSION) {
        this.stopUpdater();
        const done = asMessage(reply.done);
        return done && { failure: textIn(done.failure) };
      }
    }
    this.folders.create();
    this.updater ??= this.newUpdater(false);
    const { updater } = this;
    const done = updater.catchUp(sinceMs).then(() => (updater === this.updater ? updater.status() : undefined));
    const status = await Promise.race([done, Bun.sleep(REPLY_BUDGET_MS / 2)]);
    return status ? { failure: status.failure } : undefined;
  }

  private startListening(lock: Lock): void {
    const tally = new Tally(this.site);
    const handlers: RequestHandlers = {
      ...this.handlers,
      status: () => ({ version: VERSION, pid: process.pid, ...this.updater?.status() }),
      stats: () => ({ stats: tally.stats }),
      catch_up: async ({ since }) => ({ version: VERSION, done: await this.catchUp(Number(since) || Date.now()) }),
    };
    const responder = new Responder(this.site, handlers, tally);
    try {
      const socket = bindSocket(this.site, (line) => {
        this.usedAtMs = performance.now();
        return responder.answer(line);
      });
      this.listener = { lock, socket, tally };
    } catch (error) {
      lock[Symbol.dispose]();
      throw error;
    }
    this.stopUpdater();
    this.updater = this.newUpdater(true);
  }

  private stopUpdater(): void {
    this.updater?.stop();
    this.updater = undefined;
  }

  private newUpdater(mayWatch: boolean): IndexUpdater {
    return new IndexUpdater(this.site, {
      mayWatch,
      onFailure: (error) => debug("indexing failed", error),
      // Git may be removing the worktree. It fails if a pass adds a file, and on Windows if one is still open.
      onConfigRemoved: () => this.stopListening(),
    });
  }
}
