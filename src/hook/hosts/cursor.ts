// Cursor. Written from its documentation and from published payloads, and never run.
import { asMessage, textIn } from "../../listener/message";
import { editEvent, fileEvent, shellEvent } from "../events";
import { ripgrepEvent } from "./claude";
import { type Host, movedTo, SYSTEM_SHELL } from "./host";

export const cursor: Host = {
  name: "cursor",

  readEvent(payload) {
    // On Windows a root is written like a URL's path: `/c:/a`.
    const root = textIn([payload.workspace_roots].flat()[0])?.replace(/^\/(?=[a-z]:)/i, "");
    const cwd = textIn(payload.cwd) ?? root;
    if (!cwd) return undefined;
    const occasion = { host: this.name, cwd, session: textIn(payload.conversation_id), agent: undefined };
    if (payload.hook_event_name === "sessionStart") return { ...occasion, kind: "session", source: "startup" };
    if (payload.hook_event_name === "preCompact") return { ...occasion, kind: "session", source: "compacting" };
    const input = asMessage(payload.tool_input);
    if (payload.hook_event_name !== "postToolUse" || !input) return undefined;
    const path = input.file_path ?? input.path;
    switch (payload.tool_name) {
      case "Shell": {
        const moved = movedTo(occasion, textIn(input.cwd) ?? input.working_directory);
        return shellEvent(moved, input.command, { shell: SYSTEM_SHELL, isApplied: true });
      }
      case "Grep":
        return ripgrepEvent(occasion, { ...input, path });
      case "Read":
        return fileEvent(occasion, path, input);
      case "Write":
        return editEvent(occasion, { path, content: input.content, edits: [input] }, true);
      default:
        return undefined;
    }
  },

  loadedRules({ kind }) {
    const when = kind === "shell" ? "start" : "now";
    return [
      { kind: ".cursor/rules", when },
      { kind: "AGENTS.md", when },
    ];
  },

  writeReply: (context) => JSON.stringify({ additional_context: context }),
};
