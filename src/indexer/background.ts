// Indexes for a server, in a process of its own: the socket is never kept waiting, and the memory is given back.
import type { Site } from "../workspace/site";

export class BackgroundIndexer {
  private child: Bun.Subprocess<"ignore", "ignore", "pipe"> | undefined;
  private running: Promise<void> | undefined;
  private isRequested = false;

  constructor(
    private readonly site: Site,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** Requests made during a pass are served by one more. */
  request(): void {
    this.isRequested = true;
    this.running ??= this.run();
  }

  async settled(): Promise<void> {
    await this.running;
  }

  stop(): void {
    this.isRequested = false;
    this.child?.kill();
  }

  private async run(): Promise<void> {
    while (this.isRequested) {
      this.isRequested = false;
      await this.pass().catch(this.onError);
    }
    this.running = undefined;
  }

  private async pass(): Promise<void> {
    const command = [process.execPath, "index", "--config", this.site.configPath];
    this.child = Bun.spawn(command, { stdin: "ignore", stdout: "ignore", stderr: "pipe" });
    const [message, status] = await Promise.all([this.child.stderr.text(), this.child.exited]);
    if (status !== 0) throw new Error(message.trim());
  }
}
