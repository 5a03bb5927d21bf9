import type { Client } from "../clients";

export const copilot: Client = {
  name: "copilot",
  npmPackage: "@github/copilot-linux-x64@1.0.102",
  executable: "@github/copilot-linux-x64/copilot",
  env: { COPILOT_AUTO_UPDATE: "false" },
  settings: [".copilot/settings.json", '{\n  // mine\n  "theme": "dim",\n  "enabledPlugins": {}\n}\n'],

  async addPlugin(machine, mirror) {
    await machine.run("copilot", "plugin", "marketplace", "add", mirror.git);
    await machine.run("copilot", "plugin", "install", "rag-rat@rag-rat");
  },

  // COPILOT_ALLOW_ALL trusts the project.
  acceptProject() {},

  session: (url) => ({
    args: ["-p", "Go."],
    env: {
      COPILOT_ALLOW_ALL: "true",
      COPILOT_OFFLINE: "true",
      COPILOT_PROVIDER_TYPE: "anthropic",
      COPILOT_PROVIDER_BASE_URL: url,
      COPILOT_PROVIDER_API_KEY: "dummy",
      COPILOT_MODEL: "scripted",
    },
  }),
  asksForSummary: /detailed summary/,
  fullContext: 2_000_000,

  shell: (command) => ({ tool: "bash", input: { command, description: "Run" } }),
  grep: (pattern) => ({ tool: "grep", input: { pattern, output_mode: "content" } }),
  mcp: (tool, input) => ({ tool: `rag-rat-${tool}`, input }),
  read: (path, lines) => ({ tool: "view", input: { path, view_range: lines && [1, lines] } }),
  write: (path, file_text) => ({ tool: "create", input: { path, file_text } }),
  edit: (path, old_str, new_str) => ({ tool: "edit", input: { path, old_str, new_str } }),
};
