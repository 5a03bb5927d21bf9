// A memory file in which a merge has left conflict markers, as when two branches both confirmed it.
import type { Memory } from "./memory";

/** With the common ancestor's lines in the middle, under `merge.conflictStyle = diff3`. */
const HUNK = /^<{7}(?: .*)?\n([\s\S]*?)(?:^\|{7}(?: .*)?\n[\s\S]*?)?^={7}\n([\s\S]*?)^>{7}(?: .*)?(?:\n|$)/gm;

/** The text as our branch has it, and as theirs does. */
export function sidesOf(text: string): [ours: string, theirs: string] {
  return [text.replace(HUNK, "$1"), text.replace(HUNK, "$2")];
}

/** What `confirm` rewrites, and so what it can mend. */
const CONFIRMED_KEYS = ["symbols", "paths", "fingerprints"] as const;

/**
 * Undefined if the sides differ in more than confirming changes. With the fingerprints of both, the memory is stale
 * wherever the two confirmed different code.
 */
export function joinSides(ours: Memory, theirs: Memory): Memory | undefined {
  const lists = Object.fromEntries(CONFIRMED_KEYS.map((key) => [key, [...new Set([...ours[key], ...theirs[key]])]]));
  const joined = { ...ours, ...lists };
  return Bun.deepEquals(joined, { ...theirs, ...lists }) ? joined : undefined;
}
