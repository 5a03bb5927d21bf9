// Asks a site's listener, wherever its socket is.
import { trustedAddresses } from "../listener/address";
import type { Message } from "../listener/message";
import type { State } from "../workspace/site";
import { askSocket } from "./exchange";

/** Undefined unless a listener understands the request and replies in time. */
export async function askListener(
  site: State,
  request: Message,
): Promise<{ reply: Message; socket: string } | undefined> {
  for (const socket of trustedAddresses(site)) {
    try {
      const reply = await askSocket(socket, request);
      return reply && { reply, socket };
    } catch {
      // A dead listener left this one behind.
    }
  }
  return undefined;
}
