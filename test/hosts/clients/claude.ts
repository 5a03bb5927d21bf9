import type { Client } from "../clients";

const MCP_SERVER = "mcp__plugin_rag-rat_rag-rat";

export const claude: Client = {
  name: "claude",
  npmPackage: "@anthropic-ai/claude-code-linux-x64@2.1.358",
  executable: "@anthropic-ai/claude-code-linux-x64/claude",
  env: { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" },
  settings: [".claude/settings.json", '{ "env": { "MINE": "kept" } }\n'],
  keeps: '"MINE": "kept"',

  async addPlugin(machine, mirror) {
    await machine.run("claude", "plugin", "marketplace", "add", mirror.git);
    await machine.run("claude", "plugin", "install", "rag-rat@rag-rat");
  },

  acceptProject: (machine, project) =>
    machine.write(".claude.json", { projects: { [project]: { hasTrustDialogAccepted: true } } }),

  session: (url) => ({
    // It has no Grep tool unless that is asked for.
    args: ["-p", "Go.", "--permission-mode", "acceptEdits", "--allowedTools", "Bash", "Grep", MCP_SERVER],
    env: { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: "dummy" },
  }),
  asksForSummary: /create a detailed summary/,
  fullContext: 2_000_000,

  shell: (command) => ({ tool: "Bash", input: { command } }),
  grep: (pattern) => ({ tool: "Grep", input: { pattern, output_mode: "content" } }),
  mcp: (tool, input) => ({ tool: `${MCP_SERVER}__${tool}`, input }),
  read: (file_path, limit) => ({ tool: "Read", input: { file_path, limit } }),
  write: (file_path, content) => ({ tool: "Write", input: { file_path, content } }),
  edit: (file_path, old_string, new_string) => ({ tool: "Edit", input: { file_path, old_string, new_string } }),
};
