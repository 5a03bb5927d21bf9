import type { Payloads } from "../payloads";

export const hookFormat = (toolEvent: string): Pick<Payloads, "start" | "call" | "reply"> => ({
  start: (cwd) => ({ hook_event_name: "SessionStart", session_id: "s", cwd, source: "startup" }),
  call: (cwd, tool_name, tool_input, tool_response) => ({
    hook_event_name: toolEvent,
    session_id: "s",
    cwd,
    tool_name,
    tool_input,
    tool_response,
  }),
  reply: (additionalContext, event) => ({
    hookSpecificOutput: { hookEventName: event === "start" ? "SessionStart" : toolEvent, additionalContext },
  }),
});

export const payloads: Payloads = {
  ...hookFormat("PreToolUse"),
  hooksFile: "rag-rat/hooks/claude.json",
  isAfterTool: false,
  shell: (command) => ["Bash", { command }],
  grep: (pattern, path, glob) => ["Grep", { pattern, path, glob, "-i": true }],
  read: (file_path, offset, last) => ["Read", { file_path, offset, limit: last - offset + 1 }],
  edit: (file_path, old_string, new_string) => ["Edit", { file_path, old_string, new_string }],
};
