// Gemini CLI. It is hooked after the tool, because no text that a hook gives before it reaches the model.
import type { HookEvent, Occasion } from "../../digest/event";
import { asMessage, contextIn, type Message, textIn } from "../../listener/message";
import type { Search } from "../../search/search";
import { editEvent, fileEvent, grepEvent, shellEvent } from "../events";
import { hookSpecificReply, readHookPayload } from "./hook-format";
import { between, type Host, movedTo, SYSTEM_SHELL } from "./host";

export const gemini: Host = {
  name: "gemini",
  readEvent: (payload) => readHookPayload(gemini.name, payload, "AfterTool", toolEvent),
  writeReply: hookSpecificReply("AfterTool"),
};

function toolEvent(occasion: Occasion, tool: unknown, input: Message, result: Message): HookEvent | undefined {
  if (tool === "run_shell_command") {
    return shellEvent(movedTo(occasion, input.dir_path), input.command, { shell: SYSTEM_SHELL, isApplied: true });
  }
  if (result.error) return undefined;
  switch (tool) {
    case "grep_search":
      return grepEvent(occasion, { ...input, path: input.dir_path }, searchOptions(input));
    case "read_file":
      return fileEvent(occasion, input.file_path, between(input.start_line, input.end_line));
    case "replace":
    case "write_file":
      return finishedEdit(occasion, { ...input, replace_all: input.allow_multiple }, result);
    default:
      return undefined;
  }
}

function searchOptions(input: Message): Partial<Search> {
  return {
    globs: [textIn(input.include_pattern) ?? []].flat(),
    casing: input.case_sensitive === true ? "sensitive" : "insensitive",
    dialect: input.fixed_strings === true ? "fixed" : "perl",
    context: contextIn(input.before, input.after, input.context),
    prints: input.names_only === true || input.exclude_pattern ? "nothing" : undefined,
  };
}

/** The result has the whole file before and after, which tells more than arguments that the tool may have corrected. */
export function finishedEdit(occasion: Occasion, input: Message, result: Message): HookEvent | undefined {
  const { originalContent, newContent } = asMessage(result.returnDisplay) ?? {};
  const change = textIn(newContent)
    ? { edits: [{ old_string: originalContent ?? "", new_string: newContent }] }
    : { content: input.content, edits: [input] };
  return editEvent(occasion, { path: input.file_path, ...change }, true);
}
