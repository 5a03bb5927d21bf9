// Reads the hook's payload. `process.stdin` would take longer to load than the whole hook does.
import { type Message, parseMessage } from "../listener/message";

export const MAX_PAYLOAD_BYTES = 2 << 20;

/** Returns as soon as a whole JSON object has arrived, in case stdin is never closed. */
export async function readStdin(): Promise<Message | undefined> {
  const reader = Bun.stdin.stream().getReader();
  const decoder = new TextDecoder();
  let text = "";
  let bytes = 0;
  for (let { value } = await reader.read(); value; { value } = await reader.read()) {
    bytes += value.length;
    // The rest of an oversized payload is still read, so that the host's write does not fail.
    if (bytes > MAX_PAYLOAD_BYTES) continue;
    const part = decoder.decode(value, { stream: true });
    text += part;
    const payload = part.trimEnd().endsWith("}") ? parseMessage(text) : undefined;
    if (payload) return payload;
  }
  return undefined;
}
