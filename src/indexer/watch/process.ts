// The server's end of its indexing process. Passes run there so that the socket is never kept waiting, a crash costs
// one pass, and the memory is given back.
import { join } from "node:path";
import { BUNDLE_ROOT } from "../../workspace/bundle";
import { UserError } from "../../workspace/errors";
import { ENGINE_SETTINGS } from "../engine";
import type { IndexerRequest, PassReply, PassRequest, WatchPlan } from "./messages";

export class IndexerProcess {
  private child: Bun.Subprocess | undefined;
  private onReply: ((reply: PassReply) => void) | undefined;

  /** Gets the start-up out of the way while the server waits for more changes. */
  prepare(path: string): void {
    try {
      if (!this.onReply) this.send({ prepare: path });
    } catch {
      // The pass will meet the same fault, and report it.
    }
  }

  /** One at a time. */
  async run(request: PassRequest): Promise<WatchPlan> {
    const reply = await new Promise<PassReply>((resolve) => {
      this.onReply = resolve;
      this.send(request);
    }).finally(() => {
      this.onReply = undefined;
    });
    if (reply.needsRestart) this.end();
    if ("failure" in reply) throw new UserError(reply.failure);
    return reply.plan;
  }

  /** The index is whole at every moment, so the process can simply be killed. */
  end(): void {
    this.child?.kill("SIGKILL");
    this.child = undefined;
    this.onReply?.({ failure: "Indexing was stopped.", needsRestart: false });
  }

  private send(request: IndexerRequest): void {
    this.child ??= Bun.spawn([...ownCommand(), "indexer"], {
      cwd: "/",
      // With this Bun has the system end the child when the server dies, even in the middle of a long query.
      env: { ...ENGINE_SETTINGS, ...process.env, BUN_FEATURE_FLAG_NO_ORPHANS: "1" },
      stdio: ["ignore", "ignore", "ignore"],
      serialization: "json",
      ipc: (reply: PassReply, child) => child === this.child && this.onReply?.(reply),
      onExit: (child, status, signal) => {
        if (child !== this.child) return;
        this.child = undefined;
        const failure = `The indexing process died (${child.signalCode ?? signal ?? `status ${status}`}), perhaps for lack of memory. Run \`rag-rat index\` to see why.`;
        this.onReply?.({ failure, needsRestart: true });
      },
    });
    this.child.send(request);
  }
}

function ownCommand(): string[] {
  if (!Bun.isStandaloneExecutable) return [process.execPath, join(BUNDLE_ROOT, "main.ts")];
  // This stays the running version after an upgrade has replaced or removed the file.
  return [process.platform === "linux" ? "/proc/self/exe" : process.execPath];
}
