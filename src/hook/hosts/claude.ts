// Claude Code, and Codex, which speaks the same hook format.
import type { HookEvent, Occasion } from "../../digest/event";
import { contextIn, type Message, textIn } from "../../listener/message";
import { typeGlobs } from "../../search/file-types";
import { editEvent, fileEvent, grepEvent, shellEvent } from "../events";
import { hookSpecificReply, readHookPayload } from "./hook-format";
import { type Host, SYSTEM_SHELL } from "./host";

export const claude: Host = {
  name: "claude",
  // Their released plugins name no host, and only Codex sends a `turn_id`.
  readEvent: (payload) => readEvent("turn_id" in payload ? codex.name : claude.name, payload),
  writeReply: hookSpecificReply("PreToolUse"),

  loadedRules(event) {
    const when = event.kind !== "shell" || isPlainRead(event.command) ? "now" : "start";
    return [
      { kind: ".claude/rules", when },
      { kind: "CLAUDE.md", when },
      { kind: "AGENTS.md", when, unless: ["CLAUDE.md", "/CLAUDE.md"] },
    ];
  },
};

export const codex: Host = {
  ...claude,
  name: "codex",
  readEvent: (payload) => readEvent(codex.name, payload),
  loadedRules: () => [{ kind: "AGENTS.md", when: "start" }],
};

/** Claude Code takes these for reads of the files that they name, unless there is a pipe, a redirection or an expansion. */
function isPlainRead(command: string): boolean {
  const commands = command
    .replace(/'[^']*'|"[^"$`]*"/g, "")
    .trim()
    .split(/;|&&|\n/);
  return commands.every((each) => /^ *(?:cat|head|tail|nl|sed -n|grep|echo)\b[^|<>*?$`]*$/.test(each));
}

/** Codex reports such a command as `Bash` first, and then again as `apply_patch`. */
function isOnlyPatch(command: string): boolean {
  return command.startsWith("apply_patch <<") && /\*\*\* End Patch\n\w+\s*$/.test(command);
}

function readEvent(host: string, payload: Message): HookEvent | undefined {
  // Cursor can run Claude Code's hooks as well as its own, which are the ones that answer it.
  return "cursor_version" in payload ? undefined : readHookPayload(host, payload, "PreToolUse", toolEvent);
}

function toolEvent(occasion: Occasion, tool: unknown, input: Message): HookEvent | undefined {
  switch (tool) {
    case "Bash":
      if (occasion.host === codex.name && isOnlyPatch(textIn(input.command) ?? "")) return undefined;
      // Codex gives its shell this name on Windows too.
      return shellEvent(occasion, input.command, { shell: occasion.host === codex.name ? SYSTEM_SHELL : "bash" });
    case "PowerShell":
      return shellEvent(occasion, input.command, { shell: "powershell" });
    case "Read":
      return fileEvent(occasion, input.file_path, input);
    case "Write":
      return editEvent(occasion, { path: input.file_path, content: input.content }, false);
    case "Edit":
    case "MultiEdit":
      return editEvent(occasion, { path: input.file_path, edits: input.edits ?? [input] }, false);
    case "apply_patch":
      return editEvent(occasion, { patch: input.command }, false);
    case "Grep":
      return ripgrepEvent(occasion, input);
    default:
      return undefined;
  }
}

/** Claude Code's `Grep`, whose arguments other hosts have taken over. */
export function ripgrepEvent(occasion: Occasion, input: Message): HookEvent | undefined {
  // Several globs may be given, but a comma inside braces belongs to one.
  const globs =
    textIn(input.glob)
      ?.slice(0, 1000)
      .match(/(?:\{[^}]*\}|[^\s,])+/g) ?? [];
  const ofType = typeGlobs(textIn(input.type) ?? "");
  return grepEvent(occasion, input, {
    globs: [...globs, ...ofType],
    hasUnknownFilter: textIn(input.type) !== undefined && ofType.length === 0,
    casing: input["-i"] === true ? "insensitive" : "sensitive",
    // It lists files unless it is asked for their lines.
    prints: input.output_mode !== "content" ? "nothing" : input["-o"] === true ? "matches" : undefined,
    context: contextIn(input["-B"], input["-A"], input["-C"] ?? input.context),
    readsHidden: true,
  });
}
