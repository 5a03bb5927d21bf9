// What an agent did, whichever host reported it, and what it is told in return.
import type { FileRead, Search } from "../search/search";

/** Who is told. Dedupe is per reader, and a subagent is a reader of its own. */
export interface Reader {
  session: string | undefined;
  agent: string | undefined;
}

interface Occasion extends Reader {
  /** Absolute. */
  cwd: string;
}

/** A shell command is passed on unread, because a listener parses it quicker than a process that has just started. */
export type SearchEvent = Occasion & { kind: "search" } & ({ command: string } | { search: Search });

export type ReadEvent = Occasion & { kind: "read" } & ({ command: string } | { read: FileRead });

export interface Replacement {
  oldText: string;
  newText: string;
  everywhere: boolean;
}

export type Edit =
  { path: string; content: string } | { path: string; replacements: Replacement[] } | { patch: string };

export interface EditEvent extends Occasion {
  kind: "edit";
  edit: Edit;
  /** opencode reports an edit after it is made, and the other hosts before. */
  isApplied: boolean;
}

export interface SessionEvent extends Occasion {
  kind: "session";
  /** `startup`, `resume`, `clear`, `compact` or `fork`; or `compacting`, from a host that reports one only beforehand. */
  source: string;
}

export type HookEvent = SearchEvent | ReadEvent | EditEvent | SessionEvent;

export const MAX_DIGEST_CHARS = 1500;

/** Whether the reader already has the item with this key. */
export type HasSeen = (key: string) => boolean;

export interface Item {
  key: string;
  lane: "memories" | "symbols" | "lexical" | "clones" | "index";
  /** Its lines, as printed. */
  text: string;
  memoryId?: string;
}

export interface Digest {
  /** Null when there is nothing to say. */
  context: string | null;
  items: Item[];
  /** Why there is a digest or none, for `explain`. */
  reason: string;
}

export function silence(reason: string): Digest {
  return { context: null, items: [], reason };
}
