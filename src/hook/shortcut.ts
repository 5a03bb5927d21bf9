// Most events come from the top of a main checkout, whose socket is known without discovery. That spares loading
// `node:fs`, which takes as long as the listener does to answer.
import type { HookEvent } from "../digest/event";
import { isPrivate, requestFor, SOCKET_NAME } from "../listener/protocol";
import { askSocket, type Outcome, outcomeIn } from "./exchange";

/** Undefined where no listener is to be found that way. One that is there may still give no outcome. */
export async function takeShortcut(event: HookEvent): Promise<{ outcome: Outcome | undefined } | undefined> {
  if (!event.cwd.startsWith("/")) return undefined;
  // What `siteOf` gives for a config in `cwd`. A listener there serves that config and no other.
  const directory = `${event.cwd}/.git/rag-rat/index`;
  const socket = `${directory}/${SOCKET_NAME}`;
  try {
    // A socket's size is unknown, and a missing file's is 0. Asking for it needs no thread, as `stat` does.
    if (Bun.file(socket).size === 0) return undefined;
    const reply = await askSocket(socket, { ...requestFor(event), unless_elsewhere: true }, requirePrivate(directory));
    return reply?.elsewhere ? undefined : { outcome: outcomeIn(reply) };
  } catch {
    return undefined;
  }
}

async function requirePrivate(directory: string): Promise<void> {
  if (!isPrivate(await Bun.file(directory).stat())) throw new Error(`${directory} is not private`);
}
