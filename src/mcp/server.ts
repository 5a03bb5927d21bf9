// The MCP server on stdio. It starts without a config or an index, and never makes `initialize` wait for either.
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { Candidate } from "../listener/election";
import { describeError } from "../workspace/errors";
import { findSiteFor } from "../workspace/site";
import { VERSION } from "../workspace/version";
import { requireWorkspace } from "../workspace/workspace";
import { TOOLS } from "./tools";

const INSTRUCTIONS = "Symbols, calls and repo memories for this repository.";
/** Well inside the hosts' time-out for a tool call. */
const INDEX_WAIT_MS = 20_000;

/** Resolves when the host has gone. */
export async function serve(cwd: string, configFile: string | undefined): Promise<void> {
  const candidate = new Candidate(() => findSiteFor(cwd, configFile));
  const server = new McpServer({ name: "rag-rat", version: VERSION }, { instructions: INSTRUCTIONS });
  for (const [name, { description, input, isReadOnly, run }] of Object.entries(TOOLS)) {
    const annotations = { readOnlyHint: isReadOnly };
    server.registerTool(
      name,
      { description, inputSchema: input, annotations },
      async (args): Promise<CallToolResult> => {
        try {
          const workspace = requireWorkspace(cwd, configFile);
          await Promise.race([candidate.settled(), Bun.sleep(INDEX_WAIT_MS)]);
          return { content: [{ type: "text", text: await run(args, workspace) }] };
        } catch (error) {
          return { content: [{ type: "text", text: describeError(error) }], isError: true };
        }
      },
    );
  }
  await server.connect(new StdioServerTransport());
  await new Promise((resolve) => {
    process.stdin.once("end", resolve).once("error", resolve);
    process.stdout.once("error", resolve);
    for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.once(signal, resolve);
  });
  candidate.stop();
}
