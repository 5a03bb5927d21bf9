// What the hook needs to know about a host.
import type { HookEvent } from "../../digest/event";
import type { Message } from "../../listener/message";

export interface Host {
  /** Undefined for a payload that is not this host's, or that the hook has no answer to. */
  readEvent(payload: Message): HookEvent | undefined;
  /** What the hook prints. */
  writeReply(context: string, event: HookEvent): string;
}
