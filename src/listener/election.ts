// One server per worktree listens and keeps the index fresh. The others wait to take over.
import { BackgroundIndexer } from "../indexer/background";
import { type Lock, tryLock } from "../store/lock";
import type { Site } from "../workspace/site";
import { Answers } from "./answers";
import { debug } from "./debug";
import { type BoundSocket, bindSocket } from "./socket";

const RETRY_MS = 400;

interface Office {
  lock: Lock;
  socket: BoundSocket;
  indexer: BackgroundIndexer;
}

export class Candidate {
  private office: Office | undefined;
  private readonly timer = setInterval(() => this.stand(), RETRY_MS);

  /** `findSite` is asked until it answers, because the config may appear while the server runs. */
  constructor(private readonly findSite: () => Site | undefined) {
    this.stand();
  }

  /** Resolves when this server has no indexing under way. */
  async settled(): Promise<void> {
    this.stand();
    await this.office?.indexer.settled();
  }

  stop(): void {
    clearInterval(this.timer);
    this.resign();
  }

  private stand(): void {
    try {
      if (this.office?.socket.isReachable()) return;
      this.resign();
      const site = this.findSite();
      const lock = site && tryLock(site.stateDirectory, "listener");
      if (site && lock) this.office = takeOffice(site, lock);
    } catch (error) {
      debug("cannot listen", error);
    }
  }

  private resign(): void {
    // Closing a socket removes its file, so that comes before a successor can have bound the path.
    this.office?.socket.close();
    this.office?.indexer.stop();
    this.office?.lock[Symbol.dispose]();
    this.office = undefined;
  }
}

function takeOffice(site: Site, lock: Lock): Office {
  try {
    const answers = new Answers(site);
    const socket = bindSocket(site, (line) => answers.answer(line));
    const indexer = new BackgroundIndexer(site, (error) => debug("indexing failed", error));
    indexer.request();
    return { lock, socket, indexer };
  } catch (error) {
    lock[Symbol.dispose]();
    throw error;
  }
}
