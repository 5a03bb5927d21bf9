// Copilot CLI. It is hooked after the tool, because a hook that fails before it denies the call.
import { asMessage, type Message, textIn } from "../../listener/message";
import { editEvent, fileEvent, shellEvent } from "../events";
import { ripgrepEvent } from "./claude";
import { between, type Host } from "./host";

export const copilot: Host = {
  name: "copilot",

  readEvent(payload) {
    const cwd = textIn(payload.cwd);
    // A subagent has a session of its own.
    const session = textIn(payload.sessionId);
    if (!cwd || !session) return undefined;
    const occasion = { host: this.name, cwd, session, agent: undefined };
    // No payload names its event.
    if (!("toolName" in payload)) {
      const source = sourceOf(payload);
      return source === undefined ? undefined : { ...occasion, kind: "session", source };
    }
    const args = asMessage(payload.toolArgs) ?? {};
    switch (payload.toolName) {
      case "bash":
      case "powershell":
        return shellEvent(occasion, args.command, { shell: payload.toolName, isApplied: true });
      case "grep":
      case "rg":
        return ripgrepEvent(occasion, { ...args, path: args.paths });
      case "view": {
        const [first, last] = [args.view_range].flat();
        return fileEvent(occasion, args.path, between(first, last));
      }
      case "create":
        return editEvent(occasion, { path: args.path, content: args.file_text }, true);
      case "edit": {
        const edits = [{ old_string: args.old_str, new_string: args.new_str }];
        return editEvent(occasion, { path: args.path, edits }, true);
      }
      case "apply_patch":
        return editEvent(occasion, { patch: payload.toolArgs }, true);
      default:
        return undefined;
    }
  },

  loadedRules({ kind }) {
    const when = kind === "read" ? "now" : "start";
    return [
      // Its system prompt lists all of these, with their globs.
      { kind: ".github/instructions", when: "now" },
      { kind: ".claude/rules", when },
      { kind: "AGENTS.md", when },
      { kind: "CLAUDE.md", when },
    ];
  },

  writeReply: (additionalContext) => JSON.stringify({ additionalContext }),
};

/** Nothing is hooked after a compaction, so the one that is about to begin has to do. */
function sourceOf({ source, trigger }: Message): string | undefined {
  if (trigger !== undefined) return "compacting";
  return source === "new" ? "startup" : textIn(source);
}
