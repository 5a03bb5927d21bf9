// What an agent did, whichever host reported it, and what it is told in return.
import type { FileRead, Search } from "../search/search";
import type { RuleKind } from "./rules/formats";

/** Who is told. Dedupe is per reader, and a subagent is a reader of its own. */
export interface Reader {
  session: string | undefined;
  agent: string | undefined;
}

export interface Occasion extends Reader {
  /** Absolute. */
  cwd: string;
  /** The name of the host's entry. */
  host?: string;
  loadedRules?: LoadedRules[];
}

/** Rule files that the host gives to the agent by itself. */
export interface LoadedRules {
  kind: RuleKind;
  /** `now`: those that cover the files of this call. `start`: those that are in force throughout `cwd`. */
  when: "now" | "start";
  /** Files that it prefers: names beside the rule file, or with a leading slash at the top of the checkout. */
  unless?: string[];
}

/** The command is passed on unread, because a listener parses it quicker than a process that has just started. */
export interface ShellEvent extends Occasion {
  kind: "shell";
  command: string;
  /** Bash, unless it says otherwise. */
  shell?: "bash" | "powershell";
  /** It has already run. */
  isApplied?: boolean;
}

export interface SearchEvent extends Occasion {
  kind: "search";
  search: Search;
}

export interface ReadEvent extends Occasion {
  kind: "read";
  read: FileRead;
}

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
  /** Some hosts report an edit after it is made, and the others before. */
  isApplied: boolean;
}

export interface SessionEvent extends Occasion {
  kind: "session";
  /** `startup`, `resume`, `clear`, `compact` or `fork`; or `compacting`, from a host that reports one only beforehand. */
  source: string;
}

export type ToolEvent = ShellEvent | SearchEvent | ReadEvent | EditEvent;
export type HookEvent = ToolEvent | SessionEvent;

export const MAX_DIGEST_CHARS = 1500;

/** Whether the reader already has the item with this key. */
export type HasSeen = (key: string) => boolean;

export interface Item {
  key: string;
  lane: "memories" | "callers" | "ties" | "rules" | "nearest" | "symbols" | "lexical" | "partners" | "clones" | "index";
  /** Its lines, as printed. */
  text: string;
}

/** What became of a memory that applies. */
export interface Verdict {
  id: string;
  arrival: "named" | "hit" | "read" | "edited" | "text" | "session";
  /** The binding that brought it, as its file spells it. */
  binding: string;
  outcome: "body" | "clipped" | "title" | "seen" | "overflow" | "edited";
}

export function isPrinted(outcome: Verdict["outcome"]): boolean {
  return outcome === "body" || outcome === "clipped" || outcome === "title";
}

export interface Digest {
  /** Null when there is nothing to say. */
  context: string | null;
  items: Item[];
  /** Keys that the reader gets besides those of the items. */
  marks?: string[];
  verdicts: Verdict[];
  /** Why there is a digest or none, for `explain`. */
  reason: string;
  /** What a shell command counts as. */
  kind?: Exclude<HookEvent["kind"], "shell">;
}

export function silence(reason: string): Digest {
  return { context: null, items: [], verdicts: [], reason };
}
