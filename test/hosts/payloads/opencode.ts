import type { Payloads } from "../payloads";

export const payloads: Payloads = {
  start: (directory) => ({ hook: "session.start", directory, input: { sessionID: "s" } }),
  call: (directory, tool, args) => ({ hook: "tool.execute.after", directory, input: { tool, sessionID: "s", args } }),
  reply: (context) => context,
  isAfterTool: true,
  shell: (command) => ["bash", { command }],
  grep: (pattern, path, include) => ["grep", { pattern: `(?i)${pattern}`, path, include }],
  read: (filePath, offset, last) => ["read", { filePath, offset, limit: last - offset + 1 }],
  edit: (filePath, oldString, newString) => ["edit", { filePath, oldString, newString }],
};
