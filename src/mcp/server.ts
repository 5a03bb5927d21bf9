// The MCP server on stdio. It starts without a config or an index, and never makes `initialize` wait for either.
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import { askListener } from "../hook/ask";
import { debug } from "../listener/debug";
import { Worktrees } from "../listener/worktrees";
import { UserError } from "../workspace/errors";
import { VERSION } from "../workspace/version";
import type { Calls } from "./calls";
import { CODEX_STATE, Project } from "./project";

const INSTRUCTIONS = `rag-rat indexes this repository's symbols and calls, and keeps repo memories: notes bound to code, about what the code cannot show. Your searches already bring up a short digest of both. Use impact_surface before changing a symbol that others use, and memory_create after learning something that would have saved you time.
A count such as 7+ is a lower bound. limit goes up to 100. In another git worktree than the session began in, pass its absolute path as worktree.`;

/** The SDK's own takes milliseconds to set up, and serves only elicitation. */
const NO_VALIDATOR = {
  getValidator(): never {
    throw new Error("this server asks the user nothing");
  },
};

/** Resolves when the host has gone. */
export async function serve(cwd: string, configFile: string | undefined): Promise<void> {
  // Compiling a schema takes longer than all the parsing that it would speed up.
  z.config({ jitless: true });
  const project = new Project(cwd, configFile);
  const worktrees = new Worktrees(() => project.site(), askListener);
  let calls: Promise<Calls> | undefined;
  let unanswered: Promise<unknown> = Promise.resolve();
  const answer = <Result>(handle: (calls: Calls) => Result | Promise<Result>): Promise<Result> => {
    calls ??= import("./calls").then(({ Calls }) => new Calls(project, (site) => worktrees.ready(site)));
    const result = calls.then(handle);
    unanswered = Promise.allSettled([unanswered, result]).then(() => {});
    return result;
  };

  // The SDK's plain server, because its `McpServer` loads every tool at start and lists them at greater length.
  const capabilities = { tools: {}, experimental: { [CODEX_STATE]: {} } };
  const server = new Server(
    { name: "rag-rat", version: VERSION },
    { capabilities, instructions: INSTRUCTIONS, jsonSchemaValidator: NO_VALIDATOR },
  );
  server.setRequestHandler(ListToolsRequestSchema, () => answer((calls) => calls.list()));
  server.setRequestHandler(CallToolRequestSchema, ({ params }) => answer((calls) => calls.call(params)));
  await new Promise<unknown>((resolve, reject) => {
    server.onerror = (error) => debug("bad message from the host", error);
    // The transport gives up only when its buffer overflows.
    server.onclose = () =>
      reject(new UserError("A request was over 10 MB. Restart the server, and send less at once."));
    process.stdin.once("error", resolve).once("end", () => finishAnswering(() => unanswered).then(resolve));
    process.stdout.once("error", resolve);
    for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.once(signal, resolve);
    server.connect(new StdioServerTransport()).catch(reject);
  }).finally(() => worktrees.stop());
}

/** For requests that were piped in just before stdin closed. */
async function finishAnswering(unanswered: () => Promise<unknown>): Promise<void> {
  // The SDK hands requests on, and sends their answers, within one turn of the event loop.
  await Bun.sleep(1);
  await unanswered();
  await Bun.sleep(1);
  await new Promise<void>((resolve) => process.stdout.end(resolve));
}
