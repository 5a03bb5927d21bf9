// MCP over stdin and stdout. Unlike the SDK's own transport, it knows when all that was asked has been answered, and it
// does without Node's streams, which take milliseconds to load.
import { deserializeMessage, serializeMessage } from "@modelcontextprotocol/sdk/shared/stdio.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { ErrorCode, type JSONRPCMessage } from "@modelcontextprotocol/sdk/types.js";

const MAX_REQUEST_CHARS = 10 << 20;

export class StdioTransport implements Transport {
  onmessage?: Transport["onmessage"];
  onclose?: () => void;
  private readonly unanswered = new Set<unknown>();
  private written: Promise<unknown> = Promise.resolve();
  private hasEnded = false;

  async start(): Promise<void> {
    this.read().catch(() => this.close());
  }

  async send(message: JSONRPCMessage): Promise<void> {
    const line = serializeMessage(message);
    const id = "method" in message ? undefined : message.id;
    // A failed write means that the host has gone.
    this.written = this.written.then(() => Bun.write(Bun.stdout, line)).catch(() => this.close());
    await this.written;
    this.settle(id);
  }

  async close(): Promise<void> {
    this.onclose?.();
  }

  private async read(): Promise<void> {
    const decoder = new TextDecoder();
    let rest = "";
    for await (const chunk of Bun.stdin.stream()) {
      const [first = "", ...others] = decoder.decode(chunk, { stream: true }).split("\n");
      // Once a line is too long, no more of it is kept.
      const lines = [rest.length > MAX_REQUEST_CHARS ? rest : rest + first, ...others];
      rest = lines.pop() ?? "";
      for (const line of lines) await this.receive(line);
    }
    await this.receive(rest);
    this.hasEnded = true;
    this.settle(undefined);
  }

  private async receive(line: string): Promise<void> {
    if (line.trim() === "") return;
    const message = line.length > MAX_REQUEST_CHARS ? undefined : parse(line);
    if (!message) {
      const problem = `A message must be one line of JSON-RPC 2.0, of at most ${MAX_REQUEST_CHARS >> 20} MB.`;
      return this.send({ jsonrpc: "2.0", error: { code: ErrorCode.ParseError, message: problem } });
    }
    if ("method" in message && "id" in message) this.unanswered.add(message.id);
    // A cancelled request gets no answer.
    if ("method" in message && message.method === "notifications/cancelled") this.settle(message.params?.requestId);
    this.onmessage?.(message);
  }

  private settle(id: unknown): void {
    this.unanswered.delete(id);
    if (this.hasEnded && this.unanswered.size === 0) this.written.then(() => this.close());
  }
}

function parse(line: string): JSONRPCMessage | undefined {
  try {
    return deserializeMessage(line);
  } catch {
    return undefined;
  }
}
