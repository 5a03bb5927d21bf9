import type { Client } from "../clients";

const SETTINGS = { defaultTools: ["read", "bash", "edit", "write", "grep"], compaction: { keepRecentTokens: 1 } };

export const pi: Client = {
  name: "pi",
  npmPackage: "@earendil-works/pi-coding-agent@1.10.0",
  executable: ".bin/pi",
  needsNode: true,
  env: { PI_OFFLINE: "1", PI_TELEMETRY: "0" },
  settings: [".pi/agent/settings.json", `${JSON.stringify(SETTINGS, null, 2)}\n`],

  addPlugin: async (machine, mirror) => void (await machine.run("pi", "install", mirror.project.path("plugins/pi"))),
  // --approve trusts the project.
  acceptProject() {},

  session(baseUrl, _project, machine) {
    const scripted = { baseUrl, api: "anthropic-messages", apiKey: "dummy", models: [{ id: "model" }] };
    machine.write(".pi/agent/models.json", { providers: { scripted } });
    return { args: ["--model", "scripted/model", "--approve", "-p", "Go."], env: {} };
  },
  // It offers no tools with that request.
  asksForSummary: /(?!)/,
  fullContext: 2_000_000,

  shell: (command) => ({ tool: "bash", input: { command } }),
  grep: (pattern) => ({ tool: "grep", input: { pattern } }),
  mcp: (tool, input) => ({ tool: `mcp__rag_rat__${tool}`, input }),
  read: (path, limit) => ({ tool: "read", input: { path, limit } }),
  write: (path, content) => ({ tool: "write", input: { path, content } }),
  edit: (path, oldText, newText) => ({ tool: "edit", input: { path, edits: [{ oldText, newText }] } }),
};
