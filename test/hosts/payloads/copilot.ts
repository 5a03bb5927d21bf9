import type { Payloads } from "../payloads";

export const payloads: Payloads = {
  hooksFile: "rag-rat/hooks/copilot.json",
  start: (cwd) => ({ sessionId: "s", cwd, source: "new" }),
  call: (cwd, toolName, toolArgs) => ({ sessionId: "s", cwd, toolName, toolArgs }),
  reply: (additionalContext) => ({ additionalContext }),
  isAfterTool: true,
  shell: (command) => ["bash", { command }],
  grep: (pattern, path, glob) => ["rg", { pattern, paths: ["docs", path], glob, "-i": true }],
  read: (path, ...view_range) => ["view", { path, view_range }],
  edit: (path, old_str, new_str) => ["edit", { path, old_str, new_str }],
};
