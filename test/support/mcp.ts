// The built executable's MCP server, driven through the SDK's client.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { EXECUTABLE, type Repo, type RunOptions } from "./repo";

export class Server {
  /** All that the server has written there so far. */
  stderr = "";
  readonly pid: number;

  constructor(
    readonly client: Client,
    transport: StdioClientTransport,
  ) {
    this.pid = transport.pid as number;
    transport.stderr?.on("data", (chunk) => {
      this.stderr += chunk;
    });
  }

  async call(name: string, args: Record<string, unknown> = {}, meta?: Record<string, unknown>) {
    const { content, isError } = await this.client.callTool({ name, arguments: args, _meta: meta });
    return { text: (content as { text: string }[]).map(({ text }) => text).join("\n"), isError: isError === true };
  }

  /** The answer of a tool that must succeed. */
  async ok(name: string, args?: Record<string, unknown>) {
    const { text, isError } = await this.call(name, args);
    if (isError) throw new Error(`${name} failed: ${text}`);
    return text;
  }

  /** The message of a tool that must fail. */
  async error(name: string, args?: Record<string, unknown>) {
    const { text, isError } = await this.call(name, args);
    if (!isError) throw new Error(`${name} succeeded: ${text}`);
    return text;
  }

  /** Closes its stdin, as a host does, and waits for it to end. */
  [Symbol.asyncDispose]() {
    return this.client.close();
  }
}

/** Resolves once `initialize` is answered. The server ends with the repository, unless it is disposed of sooner. */
export async function startServer(
  repo: Repo,
  { cwd, env, args = [] }: Omit<RunOptions, "stdin"> & { args?: string[] } = {},
) {
  const transport = new StdioClientTransport({
    command: EXECUTABLE,
    args: ["mcp", ...args],
    cwd: repo.path(cwd),
    env: { ...repo.env, ...env },
    stderr: "pipe",
  });
  const client = new Client({ name: "test", version: "0" });
  await client.connect(transport);
  return repo.resources.use(new Server(client, transport));
}
