// pi has no hook format of its own. Its extension sends an `event` with its `ctx`, and adds the text that comes back.
import { asMessage, contextIn, type Message, textIn } from "../../listener/message";
import type { Search } from "../../search/search";
import { editEvent, fileEvent, grepEvent, shellEvent } from "../events";
import type { Host } from "./host";

export const pi: Host = {
  name: "pi",

  readEvent(payload) {
    const [event, context] = [asMessage(payload.event), asMessage(payload.ctx)];
    const cwd = textIn(context?.cwd);
    if (!event || !cwd) return undefined;
    const occasion = { host: this.name, cwd, session: textIn(context?.sessionId), agent: undefined };
    if (event.type === "session_start")
      return { ...occasion, kind: "session", source: textIn(event.reason) ?? "startup" };
    if (event.type === "session_compact") return { ...occasion, kind: "session", source: "compact" };
    const input = asMessage(event.input) ?? {};
    // A grep that finds nothing makes the command an error.
    if (event.toolName === "bash" || event.toolName === "powershell")
      return shellEvent(occasion, input.command, { shell: event.toolName, isApplied: true });
    if (event.isError) return undefined;
    // Its tools drop the `@` with which users mention a file.
    const path = textIn(input.path)?.replace(/^@/, "");
    switch (event.toolName) {
      case "grep":
        return grepEvent(occasion, { ...input, path }, searchOptions(input));
      case "read":
        return fileEvent(occasion, path, input);
      case "write":
        return editEvent(occasion, { path, content: input.content }, true);
      case "edit": {
        const edits = [input.edits].flat().map((each) => {
          const { oldText, newText } = asMessage(each) ?? {};
          return { old_string: oldText, new_string: newText };
        });
        return editEvent(occasion, { path, edits }, true);
      }
      default:
        return undefined;
    }
  },

  loadedRules: () => [
    { kind: "AGENTS.md", when: "start" },
    { kind: "CLAUDE.md", when: "start", unless: ["AGENTS.md"] },
  ],

  writeReply: (context) => context,
};

function searchOptions(input: Message): Partial<Search> {
  return {
    globs: [textIn(input.glob) ?? []].flat(),
    casing: input.ignoreCase === true ? "insensitive" : "sensitive",
    dialect: input.literal === true ? "fixed" : "perl",
    context: contextIn(input.context, input.context),
    readsHidden: true,
  };
}
