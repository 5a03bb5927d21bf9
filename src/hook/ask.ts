// Asks a site's listener, wherever its socket is.
import { dirname } from "node:path";
import { socketPaths } from "../listener/address";
import type { Message } from "../listener/message";
import { isPrivate } from "../listener/protocol";
import { statOf } from "../workspace/files";
import type { State } from "../workspace/site";
import { askSocket } from "./exchange";

/** Undefined unless a listener understands the request and replies in time. */
export async function askListener(
  site: State,
  request: Message,
): Promise<{ reply: Message; socket: string } | undefined> {
  for (const socket of socketPaths(site)) {
    if (!statOf(socket)?.isSocket() || !isPrivate(statOf(dirname(socket), "keep"))) continue;
    try {
      const reply = await askSocket(socket, request);
      return reply && { reply, socket };
    } catch {
      // A dead listener left this one behind.
    }
  }
  return undefined;
}
