// What counts as an identifier, and how a qualified one becomes a name.

import { FILE_EXTENSIONS, RECEIVERS } from "./keywords";
import { lists } from "./options";
import type { Name } from "./search";

export const MIN_NAME_CHARS = 3;

/** For use inside brackets. The blocks that hold letters, since compiling `\p{L}` would cost every search its time. */
export const WORD_CHARACTERS = "\\w$\\xc0-\\xd6\\xd8-\\xf6\\xf8-\\u1fff\\u3040-\\ud7ff";

/** The name in `text`, whose parts are joined by `.` or `::`; undefined when its last part is a number. */
export function toName(text: string, origin: Name["origin"]): Name | undefined {
  const parts = text.replaceAll("::", ".").split(".");
  const name = parts.pop() as string;
  if (name === "" || (name.charAt(0) >= "0" && name.charAt(0) <= "9")) return undefined;
  return { text, name, qualifiers: parts.filter((part) => !lists(RECEIVERS, part)), origin };
}

export function isFileName(text: string): boolean {
  const dot = text.lastIndexOf(".");
  return dot >= 0 && lists(FILE_EXTENSIONS, text.slice(dot + 1)) && !lists(RECEIVERS, text.slice(0, dot));
}
