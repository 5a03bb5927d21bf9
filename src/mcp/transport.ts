// MCP over stdin and stdout. Unlike the SDK's own transport, it knows when all that was asked has been answered, and it
// does without Node's streams, which take milliseconds to load.
import { serializeMessage } from "@modelcontextprotocol/sdk/shared/stdio.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import {
  ErrorCode,
  type JSONRPCMessage,
  JSONRPCMessageSchema,
  RequestIdSchema,
} from "@modelcontextprotocol/sdk/types.js";
import { asMessage } from "../listener/message";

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
    await this.write(message);
    this.settle("method" in message ? undefined : message.id);
  }

  async close(): Promise<void> {
    this.onclose?.();
  }

  private async write(message: JSONRPCMessage): Promise<void> {
    const line = serializeMessage(message);
    // A failed write means that the host has gone.
    this.written = this.written.then(() => Bun.write(Bun.stdout, line)).catch(() => this.close());
    await this.written;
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
    const json = line.length > MAX_REQUEST_CHARS ? undefined : parseJson(line);
    const message = JSONRPCMessageSchema.safeParse(json).data;
    if (!message) return this.write(refusalOf(json));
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

/** Undefined, which no JSON stands for, if it is not JSON. */
function parseJson(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

/** With the id of what was meant as a request, since its sender is waiting for an answer. */
function refusalOf(json: unknown): JSONRPCMessage {
  const { id, result, error } = asMessage(json) ?? {};
  const isResponse = result !== undefined || error !== undefined;
  return {
    jsonrpc: "2.0",
    id: isResponse ? undefined : RequestIdSchema.safeParse(id).data,
    error: {
      code: json === undefined ? ErrorCode.ParseError : ErrorCode.InvalidRequest,
      message: `A message must be one JSON-RPC 2.0 object on one line of at most ${MAX_REQUEST_CHARS >> 20} MB, like {"jsonrpc":"2.0","id":1,"method":"ping"}.`,
    },
  };
}
