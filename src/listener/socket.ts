// The listener's end of the socket. No client can delay another.
import { chmodSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { Socket, UnixSocketListener } from "bun";
import { describeError } from "../workspace/errors";
import { statOf, textOf } from "../workspace/files";
import type { Site } from "../workspace/site";
import { makePrivateDirectory } from "../workspace/write";
import { pipeFile, pipeNamed, socketPaths, USES_PIPE } from "./address";
import type { ListenerAnswer } from "./answers";
import { debug } from "./debug";
import { isPrivate, MAX_REQUEST_BYTES, PROTOCOL_VERSION, REPLY_BUDGET_MS } from "./protocol";

/** A client that has not finished its line by then is dropped. */
const STALL_MS = 2000;
/** What a client may need to wake up and read the reply. */
const DELIVERY_MS = 20;

type Respond = (line: string) => Promise<ListenerAnswer>;

interface Connection {
  /** Undefined once the request is whole. */
  chunks: Uint8Array[] | undefined;
  bytes: number;
  openedAtMs: number;
  stall: Timer;
}

export interface BoundSocket {
  /** False once its file has been removed or replaced. */
  isReachable(): boolean;
  close(): void;
}

/** Only the election's winner may call this, since it removes what a dead listener left. Throws if no path can be bound. */
export function bindSocket(site: Site, respond: Respond): BoundSocket {
  if (USES_PIPE) return bindPipe(site, respond);
  const failures: string[] = [];
  for (const path of socketPaths(site)) {
    try {
      makePrivateDirectory(dirname(path));
      if (dirname(path) === site.stateDirectory) chmodSync(site.stateDirectory, 0o700);
      if (!isPrivate(statOf(dirname(path), "keep"))) throw new Error("its folder is not private to this user");
      rmSync(path, { force: true });
      const listener = listen(path, respond);
      const inode = statOf(path)?.ino;
      return { isReachable: () => statOf(path)?.ino === inode, close: () => listener.stop(true) };
    } catch (error) {
      failures.push(`${path}: ${describeError(error)}`);
    }
  }
  throw new Error(failures.join("; "));
}

/** By default Windows lets only its creator and administrators write to a pipe, and nothing is said on it unasked. */
function bindPipe(site: Site, respond: Respond): BoundSocket {
  const id = crypto.randomUUID();
  const [file, text] = [pipeFile(site), `${process.pid} ${id}`];
  // A client that comes between these two finds no pipe, and reads the index itself.
  writeFileSync(file, text);
  const listener = listen(pipeNamed(id), respond);
  const isReachable = (): boolean => textOf(file) === text;
  return {
    isReachable,
    close() {
      try {
        if (isReachable()) rmSync(file, { force: true });
      } catch (error) {
        debug("cannot delete the pipe's name", error);
      }
      listener.stop(true);
    },
  };
}

function listen(path: string, respond: Respond): UnixSocketListener<Connection> {
  return Bun.listen<Connection>({
    unix: path,
    // Some clients close their side as soon as they have written.
    allowHalfOpen: true,
    socket: {
      open(socket) {
        const stall = setTimeout(() => drop(socket, "it stalled"), STALL_MS);
        socket.data = { chunks: [], bytes: 0, openedAtMs: Date.now(), stall };
      },
      data(socket, chunk) {
        const end = chunk.indexOf(10);
        socket.data.chunks?.push(end < 0 ? chunk : chunk.subarray(0, end));
        socket.data.bytes += chunk.length;
        if (socket.data.bytes > MAX_REQUEST_BYTES) drop(socket, `its request is over ${MAX_REQUEST_BYTES >> 20} MB`);
        else if (end >= 0) void reply(socket, respond);
      },
      end(socket) {
        if (socket.data.bytes === 0) socket.end();
        else void reply(socket, respond);
      },
      close: (socket) => clearTimeout(socket.data.stall),
      error: (_, error) => debug("connection failed", error),
    },
  });
}

function drop(socket: Socket<Connection>, cause: string): void {
  debug("dropped a client", cause);
  socket.data.chunks = undefined;
  socket.terminate();
}

async function reply(socket: Socket<Connection>, respond: Respond): Promise<void> {
  const { chunks, openedAtMs } = socket.data;
  if (!chunks) return;
  socket.data.chunks = undefined;
  const answer = await respond(Buffer.concat(chunks).toString()).catch((error): ListenerAnswer => {
    debug("request failed", error);
    return { reply: { v: PROTOCOL_VERSION, error: describeError(error) } };
  });
  // A reply is far smaller than the socket's buffer, so a short write means that the client has gone.
  const line = Buffer.from(`${JSON.stringify(answer.reply)}\n`);
  const isWritten = socket.write(line) === line.length;
  socket.end();
  if (isWritten && Date.now() - (answer.askedAtMs ?? openedAtMs) < REPLY_BUDGET_MS - DELIVERY_MS)
    answer.onDelivered?.();
}
