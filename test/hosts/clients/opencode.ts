import { rmSync } from "node:fs";
import type { Client } from "../clients";

export const scriptedProvider = (url: string) =>
  JSON.stringify({
    model: "scripted/model",
    snapshot: false,
    enabled_providers: ["scripted"],
    provider: {
      scripted: {
        npm: "@ai-sdk/anthropic",
        options: { baseURL: `${url}/v1`, apiKey: "dummy" },
        models: { model: { limit: { context: 200_000, output: 8000 } } },
      },
    },
  });

export const opencode: Client = {
  name: "opencode",
  npmPackage: "opencode-linux-x64@1.19.5",
  executable: "opencode-linux-x64/bin/opencode",
  env: { OPENCODE_DISABLE_MODELS_FETCH: "1", OPENCODE_DISABLE_AUTOUPDATE: "1" },
  settings: [".config/opencode/opencode.jsonc", '{\n  // mine\n  "$schema": "none",\n  "share": "disabled"\n}\n'],

  async addPlugin(machine) {
    // The executable arrives by npm, and not by the launcher's download.
    machine.env.RAG_RAT_RELEASE_URL = "";
    await machine.run("opencode", "plugin", "opencode-rag-rat", "--global");
    // It can exit holding a lock, for which the next start would wait a minute.
    rmSync(machine.home(".local/state/opencode/locks"), { recursive: true, force: true });
  },

  acceptProject() {},

  session: (url, project) => ({
    args: ["run", "Go."],
    env: { PWD: project, OPENCODE_CONFIG_CONTENT: scriptedProvider(url) },
  }),
  // It offers no tools with that request.
  asksForSummary: /(?!)/,
  fullContext: 2_000_000,

  shell: (command) => ({ tool: "bash", input: { command, description: "Run" } }),
  grep: (pattern) => ({ tool: "grep", input: { pattern } }),
  mcp: (tool, input) => ({ tool: `rag-rat_${tool}`, input }),
  read: (filePath, limit) => ({ tool: "read", input: { filePath, limit } }),
  write: (filePath, content) => ({ tool: "write", input: { filePath, content } }),
  edit: (filePath, oldString, newString) => ({ tool: "edit", input: { filePath, oldString, newString } }),
};
