// Servers as the hook meets them, and their socket.
import { connect } from "node:net";
import { EXECUTABLE, eventually, type Repo, type RunOptions } from "./repo";

/** Runs until the repository is disposed of. */
export function spawnServer(repo: Repo, { cwd, env }: RunOptions = {}) {
  const server = Bun.spawn([EXECUTABLE, "mcp"], {
    cwd: repo.path(cwd),
    env: { ...repo.env, ...env },
    stdin: "pipe",
    stdout: "ignore",
    stderr: "pipe",
  });
  repo.resources.defer(async () => {
    server.kill("SIGCONT");
    server.kill();
    await server.exited;
  });
  return server;
}

/** The path of the socket, once something answers on it. */
export function listening(repo: Repo): Promise<string> {
  return eventually(async () => {
    const { listener, socket } = await repo.json("explain", "true");
    return listener && socket;
  });
}

export async function startListener(repo: Repo, options?: RunOptions) {
  const server = spawnServer(repo, options);
  return { server, socket: await listening(repo) };
}

/** Sends text, and gives all that comes back until the other end closes. */
export function exchange(socket: string, text: string): Promise<string> {
  return new Promise((resolve) => {
    let received = "";
    const client = connect(socket, () => client.write(text));
    client.setEncoding("utf8").on("data", (data) => {
      received += data;
    });
    client.on("error", () => {}).on("close", () => resolve(received));
  });
}

export async function ask(socket: string, request: object) {
  return JSON.parse((await exchange(socket, `${JSON.stringify({ v: 1, ...request })}\n`)) || "{}");
}

/**
 * The hook's digest from the listener. On a busy machine a reply can miss the hook's 250 ms and the fallback answers,
 * so what must not depend on luck goes straight to the socket.
 */
export async function listenerDigest(
  repo: Repo,
  socket: string,
  command: string,
  fields: object = {},
): Promise<string> {
  const request = { kind: "grep_augment", session_id: "s", cwd: repo.root, command, sent_at: Date.now() + 60_000 };
  const reply = await ask(socket, { ...request, ...fields });
  if (reply.kind === undefined) throw new Error(`the listener did not understand: ${reply.error}`);
  return reply.context ?? "";
}
