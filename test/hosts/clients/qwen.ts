import type { Client } from "../clients";

const SETTINGS = {
  $version: 4,
  security: { auth: { selectedType: "anthropic" } },
  general: { enableAutoUpdate: false },
  privacy: { usageStatisticsEnabled: false },
  // On a busy machine, its pseudo-terminal can lose a quick command's output.
  tools: { shell: { enableInteractiveShell: false } },
  // That would be one more request after the last turn.
  memory: { enableManagedAutoMemory: false },
};

export const qwen: Client = {
  name: "qwen",
  npmPackage: "@qwen-code/qwen-code@0.24.4",
  executable: ".bin/qwen",
  needsNode: true,
  settings: [".qwen/settings.json", JSON.stringify(SETTINGS)],

  session: (url) => ({
    args: ["-p", "Go.", "--yolo"],
    env: { ANTHROPIC_API_KEY: "dummy", ANTHROPIC_BASE_URL: url, ANTHROPIC_MODEL: "scripted" },
  }),
  asksForSummary: /state_snapshot/,
  fullContext: 172_000,

  shell: (command) => ({ tool: "run_shell_command", input: { command } }),
  grep: (pattern) => ({ tool: "grep_search", input: { pattern } }),
  mcp: (tool, input) => ({ tool: `mcp__rag-rat__${tool}`, input }),
  read: (file_path, limit) => ({ tool: "read_file", input: { file_path, limit } }),
  write: (file_path, content) => ({ tool: "write_file", input: { file_path, content } }),
  edit: (file_path, old_string, new_string) => ({ tool: "edit", input: { file_path, old_string, new_string } }),
};
