// The client's end of the socket.
import { type Digest, MAX_DIGEST_CHARS } from "../digest/event";
import { type Message, parseMessage } from "../listener/message";
import { REPLY_BUDGET_MS } from "../listener/protocol";

const MAX_REPLY_CHARS = 1 << 16;

export type Outcome = Pick<Digest, "context" | "reason">;

/** Undefined unless the listener understands the request and replies in time. Rejects if nothing listens. */
export async function askSocket(path: string, request: Message): Promise<Message | undefined> {
  const reply = parseMessage(await exchange(path, `${JSON.stringify({ ...request, sent_at: Date.now() })}\n`));
  return reply?.kind === request.kind ? reply : undefined;
}

export function outcomeIn({ context, reason }: Message = {}): Outcome | undefined {
  const isDigest = typeof context === "string" && context.length <= MAX_DIGEST_CHARS;
  return isDigest || context === null ? { context, reason: String(reason) } : undefined;
}

/** The first line that comes back, or "". */
function exchange(path: string, line: string): Promise<string> {
  return new Promise((resolve, reject) => {
    let unsent = new TextEncoder().encode(line);
    let received = "";
    const decoder = new TextDecoder();
    const timer = setTimeout(resolve, REPLY_BUDGET_MS, "");
    const finish = (text: string): void => {
      clearTimeout(timer);
      resolve(text);
    };
    const send = (socket: Bun.Socket): void => {
      if (unsent.length > 0) unsent = unsent.subarray(Math.max(0, socket.write(unsent)));
    };
    Bun.connect({
      unix: path,
      socket: {
        open: send,
        drain: send,
        data(socket, chunk) {
          received += decoder.decode(chunk, { stream: true });
          const end = received.indexOf("\n");
          if (end >= 0) finish(received.slice(0, end));
          else if (received.length > MAX_REPLY_CHARS) socket.terminate();
        },
        close: () => finish(""),
        error: () => finish(""),
      },
    }).catch(reject);
  });
}
