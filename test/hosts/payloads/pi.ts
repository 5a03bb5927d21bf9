import type { Payloads } from "../payloads";

export const payloads: Payloads = {
  start: (cwd) => ({ event: { type: "session_start", reason: "startup" }, ctx: { cwd, sessionId: "s" } }),
  call: (cwd, toolName, input, result) => ({
    event: { type: "tool_result", toolName, input, ...result },
    ctx: { cwd, sessionId: "s" },
  }),
  reply: (context) => context,
  isAfterTool: true,
  shell: (command) => ["bash", { command }],
  grep: (pattern, path, glob) => ["grep", { pattern, path, glob, ignoreCase: true }],
  read: (path, offset, last) => ["read", { path, offset, limit: last - offset + 1 }],
  edit: (path, oldText, newText) => ["edit", { path, edits: [{ oldText, newText }] }],
};
