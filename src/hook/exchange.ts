// The client's end of the socket.
import { type Digest, MAX_DIGEST_CHARS } from "../digest/event";
import { type Message, parseMessage } from "../listener/message";
import { REPLY_BUDGET_MS } from "../listener/protocol";

const MAX_REPLY_CHARS = 1 << 16;

export type Outcome = Pick<Digest, "context" | "reason" | "verdicts">;

/**
 * Undefined unless the listener understands the request and replies in time. Rejects if nothing listens.
 * `vetting` runs while it connects. Nothing is sent before that has passed, and if it rejects, so does this.
 */
export async function askSocket(path: string, request: Message, vetting?: Promise<void>): Promise<Message | undefined> {
  const line = `${JSON.stringify({ ...request, sent_at: Date.now() })}\n`;
  const [text] = await Promise.all([exchange(path, line, vetting), vetting]);
  const reply = parseMessage(text);
  return reply?.kind === request.kind ? reply : undefined;
}

export function outcomeIn({ context, reason, verdicts }: Message = {}): Outcome | undefined {
  const isDigest = typeof context === "string" && context.length <= MAX_DIGEST_CHARS;
  return isDigest || context === null
    ? { context, reason: String(reason), verdicts: Array.isArray(verdicts) ? verdicts : [] }
    : undefined;
}

/** The first line that comes back, or "". */
function exchange(path: string, line: string, vetting: Promise<void> | undefined): Promise<string> {
  return new Promise((resolve, reject) => {
    let unsent = new Uint8Array();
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
    const connecting = Bun.connect({
      unix: path,
      socket: {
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
    });
    Promise.all([connecting, vetting]).then(([socket]) => {
      unsent = new TextEncoder().encode(line);
      send(socket);
    }, reject);
  });
}
