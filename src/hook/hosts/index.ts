// The hosts that the hook answers.
import type { HookEvent } from "../../digest/event";
import type { Message } from "../../listener/message";
import { claude, codex } from "./claude";
import { copilot } from "./copilot";
import { cursor } from "./cursor";
import { gemini } from "./gemini";
import type { Host } from "./host";
import { kilo } from "./kilo";
import { opencode } from "./opencode";
import { pi } from "./pi";
import { qwen } from "./qwen";

export const HOSTS: readonly Host[] = [claude, codex, opencode, copilot, gemini, qwen, pi, kilo, cursor];

/** The shapes of these payloads tell them apart. Those of later hosts can pass for Claude Code's. */
const UNNAMED = [claude, opencode];

/** The host that one of the hook's arguments names, or else those that need no name. */
export function hostsFor(args: string[]): readonly Host[] {
  const named = HOSTS.find(({ name }) => args.includes(name));
  return named ? [named] : UNNAMED;
}

export function readPayload(payload: Message, hosts = HOSTS): { host: Host; event: HookEvent } | undefined {
  for (const host of hosts) {
    const event = host.readEvent(payload);
    if (!event) continue;
    // An unnamed payload may have turned out to be another host's.
    const sender = HOSTS.find(({ name }) => name === event.host);
    if (event.kind === "shell" || event.kind === "read" || event.kind === "edit")
      event.loadedRules = sender?.loadedRules?.(event);
    return { host, event };
  }
  return undefined;
}
