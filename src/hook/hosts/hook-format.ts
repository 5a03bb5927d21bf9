// The format of Claude Code's hooks, which other hosts have taken over with names of their own for events and tools.
import type { HookEvent, Occasion } from "../../digest/event";
import { asMessage, type Message, textIn } from "../../listener/message";
import type { Host } from "./host";

type ReadCall = (occasion: Occasion, tool: unknown, input: Message, result: Message) => HookEvent | undefined;

export function readHookPayload(
  host: string,
  payload: Message,
  toolEvent: string,
  readCall: ReadCall,
): HookEvent | undefined {
  const cwd = textIn(payload.cwd);
  if (!cwd) return undefined;
  const occasion = { host, cwd, session: textIn(payload.session_id), agent: textIn(payload.agent_id) };
  if (payload.hook_event_name === "SessionStart") {
    return { ...occasion, kind: "session", source: textIn(payload.source) ?? "startup" };
  }
  const input = asMessage(payload.tool_input);
  if (payload.hook_event_name !== toolEvent || !input) return undefined;
  return readCall(occasion, payload.tool_name, input, asMessage(payload.tool_response) ?? {});
}

/** Codex fails a hook that sends any other key, and `permissionDecision` would skip the user's permission check. */
export function hookSpecificReply(toolEvent: string): Host["writeReply"] {
  return (additionalContext, { kind }) =>
    JSON.stringify({
      hookSpecificOutput: { hookEventName: kind === "session" ? "SessionStart" : toolEvent, additionalContext },
    });
}
