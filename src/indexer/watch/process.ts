// The server's end of its indexing process. Passes run there so that the socket is never kept waiting, a crash costs
// one pass, and the memory is given back.
import { join } from "node:path";
import { BUNDLE_ROOT } from "../../workspace/bundle";
import { UserError } from "../../workspace/errors";
import { ENGINE_SETTINGS } from "../engine";
import type { Order, PassOrder, Reply, Survey } from "./orders";

export class IndexerProcess {
  private child: Bun.Subprocess | undefined;
  private onReply: ((reply: Reply) => void) | undefined;

  /** Gets the start-up out of the way while the server waits for more changes. */
  prepare(path: string): void {
    try {
      if (!this.onReply) this.send({ prepare: path });
    } catch {
      // The pass will meet the same fault, and report it.
    }
  }

  /** One at a time. */
  async run(order: PassOrder): Promise<Survey> {
    const reply = await new Promise<Reply>((resolve) => {
      this.onReply = resolve;
      this.send(order);
    }).finally(() => {
      this.onReply = undefined;
    });
    if (reply.isSpent) this.end();
    if ("failure" in reply) throw new UserError(reply.failure);
    return reply.survey;
  }

  /** The index is whole at every moment, so there is nothing to wind down. */
  end(): void {
    this.child?.kill("SIGKILL");
    this.child = undefined;
    this.onReply?.({ failure: "Indexing was stopped.", isSpent: false });
  }

  private send(order: Order): void {
    this.child ??= Bun.spawn([...ownCommand(), "indexer"], {
      cwd: "/",
      // With this Bun has the system end the child when the server dies, even in the middle of a long query.
      env: { ...ENGINE_SETTINGS, ...process.env, BUN_FEATURE_FLAG_NO_ORPHANS: "1" },
      stdio: ["ignore", "ignore", "ignore"],
      serialization: "json",
      ipc: (reply: Reply, child) => child === this.child && this.onReply?.(reply),
      onExit: (child, status, signal) => {
        if (child !== this.child) return;
        this.child = undefined;
        const failure = `The indexing process died (${child.signalCode ?? signal ?? `status ${status}`}), perhaps for lack of memory. Run \`rag-rat index\` to see why.`;
        this.onReply?.({ failure, isSpent: true });
      },
    });
    this.child.send(order);
  }
}

function ownCommand(): string[] {
  if (!Bun.isStandaloneExecutable) return [process.execPath, join(BUNDLE_ROOT, "main.ts")];
  // This stays the running version after an upgrade has replaced or removed the file.
  return [process.platform === "linux" ? "/proc/self/exe" : process.execPath];
}
