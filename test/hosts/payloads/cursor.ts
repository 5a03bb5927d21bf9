// From its documentation: no client was run.
import type { Payloads } from "../payloads";

const common = (root: string) => ({ conversation_id: "s", cursor_version: "3.0.0", workspace_roots: [root], cwd: "" });

export const payloads: Payloads = {
  hooksFile: "rag-rat/hooks/cursor.json",
  start: (root) => ({ ...common(root), hook_event_name: "sessionStart" }),
  call: (root, tool_name, tool_input) => ({ ...common(root), hook_event_name: "postToolUse", tool_name, tool_input }),
  reply: (additional_context) => ({ additional_context }),
  isAfterTool: true,
  shell: (command) => ["Shell", { command, cwd: "" }],
  grep: (pattern, path, glob) => ["Grep", { pattern, path, glob, "-i": true }],
  read: (file_path, offset, last) => ["Read", { file_path, offset, limit: last - offset + 1 }],
  edit: (file_path, old_string, new_string) => ["Write", { file_path, old_string, new_string }],
};
