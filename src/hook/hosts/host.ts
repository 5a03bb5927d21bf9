// What the hook needs to know about a host. `install/hosts/` has the other half of each entry, which the hook never loads.
import type { HookEvent, LoadedRules, Occasion, ToolEvent } from "../../digest/event";
import { type Message, textIn } from "../../listener/message";

export interface Host {
  /** What its plugin passes to `agent-hook`. */
  name: string;
  /** Undefined for a payload that is not this host's, or that the hook has no answer to. */
  readEvent(payload: Message): HookEvent | undefined;
  /** Which rule files need no pointing to. */
  loadedRules?(event: ToolEvent): LoadedRules[];
  /** What the hook prints. */
  writeReply(context: string, event: HookEvent): string;
}

/** The shell of a host that takes the system's own. */
export const SYSTEM_SHELL = process.platform === "win32" ? "powershell" : "bash";

/** For a shell tool that can be given a directory to run in. */
export function movedTo(occasion: Occasion, directory: unknown): Occasion {
  const path = textIn(directory);
  return path ? { ...occasion, cwd: process.getBuiltinModule("node:path").resolve(occasion.cwd, path) } : occasion;
}

/** A first and a last line, as `fileEvent` takes them. A last one that is missing or negative is the end of the file. */
export function between(first: unknown, last: unknown): Message {
  const offset = Number(first) || 1;
  return { offset, limit: Math.max(0, Number(last) - offset + 1) };
}
