// Claude Code, and Codex, which speaks the same hook format.
import { asMessage, textIn } from "../../listener/message";
import { typeGlobs } from "../../search/file-types";
import { mightRead } from "../../search/prefilter";
import { editEvent, fileEvent, grepEvent, shellEvent } from "../events";
import type { Host } from "./host";

export const claude: Host = {
  readEvent(payload) {
    const cwd = textIn(payload.cwd);
    if (!cwd) return undefined;
    const occasion = { cwd, session: textIn(payload.session_id), agent: textIn(payload.agent_id) };
    if (payload.hook_event_name === "SessionStart") {
      return { ...occasion, kind: "session", source: textIn(payload.source) ?? "startup" };
    }
    const input = asMessage(payload.tool_input);
    if (payload.hook_event_name !== "PreToolUse" || !input) return undefined;
    switch (payload.tool_name) {
      case "Bash": {
        const { command } = input;
        // Codex, which alone sends a `turn_id`, has no tool for reading files.
        const reads = "turn_id" in payload && typeof command === "string" && mightRead(command);
        return shellEvent(occasion, command) ?? (reads ? { ...occasion, kind: "read", command } : undefined);
      }
      case "Read":
        return fileEvent(occasion, input.file_path, input);
      case "Write":
        return editEvent(occasion, { path: input.file_path, content: input.content }, false);
      case "Edit":
      case "MultiEdit":
        return editEvent(occasion, { path: input.file_path, edits: input.edits ?? [input] }, false);
      // Codex reports a patch that is run through the shell as `Bash` first, and then again as this.
      case "apply_patch":
        return editEvent(occasion, { patch: input.command }, false);
      case "Grep": {
        // Several globs may be given, but a comma inside braces belongs to one.
        const globs =
          textIn(input.glob)
            ?.slice(0, 1000)
            .match(/(?:\{[^}]*\}|[^\s,])+/g) ?? [];
        return grepEvent(occasion, input, [...globs, ...typeGlobs(textIn(input.type) ?? "")], input["-i"] === true);
      }
      default:
        return undefined;
    }
  },

  // Codex fails a hook that sends any other key, and `permissionDecision` would skip the user's permission check.
  writeReply: (additionalContext, { kind }) =>
    JSON.stringify({
      hookSpecificOutput: { hookEventName: kind === "session" ? "SessionStart" : "PreToolUse", additionalContext },
    }),
};
