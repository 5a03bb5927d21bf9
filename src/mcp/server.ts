// The MCP server on stdio. It starts without a config or an index, and never makes `initialize` wait for either.
import { Server } from "@modelcontextprotocol/sdk/server/index.js";

import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import * as z from "zod";
import { askListener } from "../hook/ask";

import { Worktrees } from "../listener/worktrees";

import { VERSION } from "../workspace/version";
import type { Calls } from "./calls";
import { CODEX_STATE, ProjectFinder } from "./project";
import { StdioTransport } from "./transport";

const INSTRUCTIONS = `rag-rat indexes this repository's symbols and calls, and keeps repo memories: notes bound to code, about what the code cannot show. Your searches already bring up a digest of both. Use impact_surface before changing a symbol that others use. When the user states a lasting fact about this repository (a rule, a reason, something that was tried and failed), or you learn one the hard way, record it with memory_create.
A count such as 7+ is a lower bound. limit goes up to 100. In another git worktree than the session began in, pass its absolute path as worktree.`;

/** The SDK's own takes milliseconds to set up, and serves only elicitation. */
const NO_VALIDATOR = {
  getValidator(): never {
    throw new Error("this server asks the user nothing");
  },
};

/** Resolves when the host has gone, and what it asked before is answered. */
export async function serve(cwd: string, configFile: string | undefined): Promise<void> {
  // Compiling a schema takes longer than all the parsing that it would speed up.
  z.config({ jitless: true });
  const project = new ProjectFinder(cwd, configFile);
  const worktrees = new Worktrees(() => project.site(), askListener);
  let calls: Promise<Calls> | undefined;
  const loadCalls = (): Promise<Calls> => {
    calls ??= import("./calls").then(({ Calls }) => new Calls(project, (site) => worktrees.ready(site)));
    return calls;
  };

  // The SDK's plain server, because its `McpServer` loads every tool at start and lists them at greater length.
  const capabilities = { tools: {}, experimental: { [CODEX_STATE]: {} } };
  const options = { capabilities, instructions: INSTRUCTIONS, jsonSchemaValidator: NO_VALIDATOR };
  const server = new Server({ name: "rag-rat", version: VERSION }, options);
  server.setRequestHandler(ListToolsRequestSchema, async () => (await loadCalls()).list());
  server.setRequestHandler(CallToolRequestSchema, async ({ params }) => (await loadCalls()).call(params));
  await new Promise<void>((resolve, reject) => {
    server.onclose = resolve;
    for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.once(signal, () => resolve());
    server.connect(new StdioTransport()).catch(reject);
  });
  worktrees.stop();
}
