import type { HookEvent } from "../../digest/event";
import type { Message } from "../../listener/message";
import { claude } from "./claude";
import type { Host } from "./host";
import { opencode } from "./opencode";

const HOSTS: readonly Host[] = [claude, opencode];

/** The payload's shape tells the hosts apart, so `agent-hook` needs no HOST argument. */
export function readPayload(payload: Message): { host: Host; event: HookEvent } | undefined {
  for (const host of HOSTS) {
    const event = host.readEvent(payload);
    if (event) return { host, event };
  }
  return undefined;
}
