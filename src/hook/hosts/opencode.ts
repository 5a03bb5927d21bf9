// opencode has no hook format of its own. Its plugin sends a hook's `input`, with the `hook`'s name and the project's
// `directory`, and appends the plain text that comes back.
import { asMessage, textIn } from "../../listener/message";
import { editEvent, fileEvent, grepEvent, shellEvent } from "../events";
import { type Host, movedTo } from "./host";

export const opencode: Host = {
  name: "opencode",

  readEvent(payload) {
    const input = asMessage(payload.input);
    if (!input) return undefined;
    // A subagent has a session of its own.
    const occasion = {
      host: this.name,
      cwd: textIn(payload.directory) ?? process.cwd(),
      session: textIn(input.sessionID),
      agent: undefined,
    };
    if (payload.hook === "session.start") {
      return { ...occasion, kind: "session", source: textIn(payload.source) ?? "startup" };
    }
    const args = asMessage(input.args) ?? {};
    switch (input.tool) {
      case "bash":
        return shellEvent(movedTo(occasion, args.workdir), args.command, { isApplied: true });
      case "grep":
        return grepEvent(occasion, args, { globs: [textIn(args.include) ?? []].flat(), readsHidden: true });
      case "read":
        return fileEvent(occasion, args.filePath, args);
      case "write":
        return editEvent(occasion, { path: args.filePath, content: args.content }, true);
      case "edit":
      case "multiedit": {
        const edits = [args.edits ?? args].flat().map((each) => {
          const { oldString, newString, replaceAll } = asMessage(each) ?? {};
          return { old_string: oldString, new_string: newString, replace_all: replaceAll };
        });
        return editEvent(occasion, { path: args.filePath, edits }, true);
      }
      case "apply_patch":
        return editEvent(occasion, { patch: args.patchText }, true);
      default:
        return undefined;
    }
  },

  loadedRules({ kind }) {
    const when = kind === "read" ? "now" : "start";
    return [
      { kind: "AGENTS.md", when },
      { kind: "CLAUDE.md", when, unless: ["AGENTS.md"] },
    ];
  },

  writeReply: (context) => context,
};
