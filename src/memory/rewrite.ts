// The bytes of a memory file after a change to some of its fields.
import { isUtf8 } from "node:buffer";
import { UserError } from "../workspace/errors";
import { decodeText } from "../workspace/text";
import { sidesOf } from "./conflict";
import { changeMemory, parseMemory } from "./format";
import type { Memory } from "./memory";

/** The lesser byte of its byte-order mark. */
const UTF16_MARK = 0xfe;

/** `file` names it in messages. The markers of a conflict go, and both of its sides are kept. */
export function rewrite(
  file: string,
  bytes: Uint8Array,
  changes: Partial<Memory>,
): { bytes: Uint8Array; isChanged: boolean } {
  const text = decodeText(bytes);
  const { memory, isConflicted } = parseMemory(file, text);
  const ourSide = (whole: string): string => (isConflicted ? sidesOf(whole)[0] : whole);
  const written = parseMemory(file, ourSide(text)).memory;
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  const differing = Object.entries({ ...memory, ...Object.fromEntries(given) }).filter(
    ([key, value]) => !Bun.deepEquals(value, written[key as keyof Memory]),
  );
  if (differing.length === 0 && !isConflicted) return { bytes, isChanged: false };

  // What is not Unicode was read by a guess. Its bytes are left as they are, so only ASCII can stand beside them.
  const isUnicode = isUtf8(bytes) || (bytes[0] ?? 0) >= UTF16_MARK;
  if (!isUnicode && /\P{ASCII}/u.test(JSON.stringify(differing))) {
    throw new UserError(
      `${file} is not valid UTF-8, so text outside ASCII cannot be written into it. Save it in that encoding, without stray bytes, and try again.`,
    );
  }
  const before = isUnicode ? text : Buffer.from(bytes).toString("latin1").replace(/\r\n?/g, "\n");
  const after = Buffer.from(
    changeMemory(file, ourSide(before), Object.fromEntries(differing)),
    isUnicode ? "utf8" : "latin1",
  );
  // Nothing is written that would not read back.
  parseMemory(file, decodeText(after));
  return { bytes: after, isChanged: true };
}
