// Qwen Code, a fork of Gemini CLI whose hooks have moved towards Claude Code's.
import type { HookEvent, Occasion } from "../../digest/event";
import { type Message, textIn } from "../../listener/message";
import { fileEvent, grepEvent, shellEvent } from "../events";
import { finishedEdit } from "./gemini";
import { hookSpecificReply, readHookPayload } from "./hook-format";
import { type Host, movedTo } from "./host";

export const qwen: Host = {
  name: "qwen",
  readEvent: (payload) => readHookPayload(qwen.name, payload, "PostToolUse", toolEvent),
  loadedRules: () => [{ kind: "AGENTS.md", when: "start" }],
  writeReply: hookSpecificReply("PostToolUse"),
};

function toolEvent(occasion: Occasion, tool: unknown, input: Message, result: Message): HookEvent | undefined {
  switch (tool) {
    case "run_shell_command": {
      // On Windows it takes bash only when it was started from Git Bash. cmd's commands read most like PowerShell's.
      const shell = process.platform === "win32" && !process.env.MSYSTEM ? "powershell" : "bash";
      return shellEvent(movedTo(occasion, input.directory), input.command, { shell, isApplied: true });
    }
    case "grep_search":
      return grepEvent(occasion, input, { globs: [textIn(input.glob) ?? []].flat(), casing: "insensitive" });
    case "read_file":
      // Its offset counts from 0.
      return fileEvent(occasion, input.file_path, { ...input, offset: Number(input.offset ?? 0) + 1 });
    case "edit":
    case "write_file":
      return finishedEdit(occasion, input, result);
    default:
      return undefined;
  }
}
