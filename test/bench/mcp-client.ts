// A client of any MCP server on stdio.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import type { Launch } from "./timing";

/** `ms` is from the spawn to the answer to `initialize`. */
export async function connect({ cmd: [command, ...args], cwd, env }: Launch) {
  const client = new Client({ name: "bench", version: "0" });
  const start = performance.now();
  await client.connect(new StdioClientTransport({ command, args, cwd, env, stderr: "ignore" }));
  return { client, ms: performance.now() - start, [Symbol.asyncDispose]: () => client.close() };
}
