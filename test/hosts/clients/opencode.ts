import { rmSync } from "node:fs";
import type { Client } from "../clients";

export const opencode: Client = {
  name: "opencode",
  npmPackage: "opencode-linux-x64@1.19.5",
  executable: "opencode-linux-x64/bin/opencode",

  async addPlugin(machine) {
    await machine.run("opencode", "plugin", "opencode-rag-rat", "--global");
    // It can exit holding a lock, for which the next start would wait a minute.
    rmSync(machine.home(".local/state/opencode/locks"), { recursive: true, force: true });
  },

  session: (url, project) => ({
    args: ["run", "Go."],
    env: {
      PWD: project,
      OPENCODE_CONFIG_CONTENT: JSON.stringify({
        model: "scripted/model",
        provider: {
          scripted: {
            npm: "@ai-sdk/anthropic",
            options: { baseURL: `${url}/v1`, apiKey: "dummy" },
            models: { model: { limit: { context: 200_000, output: 8000 } } },
          },
        },
      }),
    },
  }),
  // It offers no tools with that request.
  asksForSummary: /(?!)/,

  shell: (command) => ({ tool: "bash", input: { command, description: "Run" } }),
  grep: (pattern) => ({ tool: "grep", input: { pattern } }),
  mcp: (tool, input) => ({ tool: `rag-rat_${tool}`, input }),
  read: (filePath, limit) => ({ tool: "read", input: { filePath, limit } }),
  write: (filePath, content) => ({ tool: "write", input: { filePath, content } }),
  edit: (filePath, oldString, newString) => ({ tool: "edit", input: { filePath, oldString, newString } }),
};
