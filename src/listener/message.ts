// JSON from another process, of which nothing may be assumed.
import type { Edit } from "../digest/event";
import type { Search } from "../search/search";

export type Message = Record<string, unknown>;

export function parseMessage(text: string): Message | undefined {
  try {
    return asMessage(JSON.parse(text));
  } catch {
    return undefined;
  }
}

export function asMessage(value: unknown): Message | undefined {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Message) : undefined;
}

/** Anything but text with something in it counts as absent. */
export function textIn(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}

/** An edit as the socket's request spells it, which is nearly as Claude Code does. */
export function editIn({ path, content, edits, patch }: Message): Edit | undefined {
  if (typeof patch === "string") return { patch };
  if (typeof path !== "string") return undefined;
  if (typeof content === "string") return { path, content };
  if (!Array.isArray(edits)) return undefined;
  const replacements = edits.flatMap((each) => {
    const { old_string: oldText, new_string: newText, replace_all } = asMessage(each) ?? {};
    const isWhole = typeof oldText === "string" && typeof newText === "string";
    return isWhole ? { oldText, newText, everywhere: replace_all === true } : [];
  });
  return replacements.length > 0 ? { path, replacements } : undefined;
}

/** The lines around a match: before it, after it, or else on both sides. */
export function contextIn(before: unknown, after: unknown, around?: unknown): Search["context"] {
  return { before: Number(before ?? around) || 0, after: Number(after ?? around) || 0 };
}
