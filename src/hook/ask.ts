// The client's end of the socket.
import { dirname } from "node:path";
import { type Message, parseMessage } from "../listener/message";
import { isPrivateDirectory, REPLY_BUDGET_MS, socketPaths } from "../listener/protocol";
import { statOf } from "../workspace/files";
import type { State } from "../workspace/site";

const MAX_REPLY_CHARS = 1 << 16;

/** Undefined unless a listener understands the request and replies in time. */
export async function askListener(
  site: State,
  request: Message,
): Promise<{ reply: Message; socket: string } | undefined> {
  for (const socket of socketPaths(site)) {
    if (!statOf(socket)?.isSocket() || !isPrivateDirectory(dirname(socket))) continue;
    try {
      const reply = parseMessage(await exchange(socket, `${JSON.stringify({ ...request, sent_at: Date.now() })}\n`));
      return reply && reply.kind === request.kind ? { reply, socket } : undefined;
    } catch {
      // A dead listener left this one behind.
    }
  }
  return undefined;
}

/** The first line that comes back, or "". Rejects if nothing listens. */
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
