import type { Client } from "../clients";

const SETTINGS = {
  security: { auth: { selectedType: "gemini-api-key" } },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
  privacy: { usageStatisticsEnabled: false },
};

export const gemini: Client = {
  name: "gemini",
  npmPackage: "@google/gemini-cli@0.72.0",
  executable: ".bin/gemini",
  needsNode: true,
  // It would start itself a second time, with more memory.
  env: { GEMINI_CLI_NO_RELAUNCH: "true" },
  settings: [".gemini/settings.json", JSON.stringify(SETTINGS)],

  session(url, project, machine) {
    machine.write(".gemini/trustedFolders.json", { [project]: "TRUST_FOLDER" });
    return {
      args: ["-p", "Go.", "--yolo"],
      env: { GEMINI_API_KEY: "dummy", GOOGLE_GEMINI_BASE_URL: url, GEMINI_MODEL: "scripted" },
    };
  },
  asksForSummary: /(?!)/,
  // Its only event for that comes before every turn.
  fullContext: undefined,

  shell: (command) => ({ tool: "run_shell_command", input: { command } }),
  grep: (pattern) => ({ tool: "grep_search", input: { pattern, context: 0 } }),
  mcp: (tool, input) => ({ tool: `mcp_rag-rat_${tool}`, input }),
  read: (file_path, end_line) => ({ tool: "read_file", input: { file_path, end_line } }),
  write: (file_path, content) => ({ tool: "write_file", input: { file_path, content } }),
  edit: (file_path, old_string, new_string) => ({
    tool: "replace",
    input: { file_path, old_string, new_string, instruction: "Edit" },
  }),
};
