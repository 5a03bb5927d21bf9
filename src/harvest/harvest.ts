// Collects what the hosts' readers find in their stores.
import { shortHash } from "../workspace/text";
import { withoutInvisible } from "../workspace/visible";
import { redact } from "./redact";
import type { Repository } from "./repository";

export interface Found {
  /** `command` is the arguments of a slash command or skill. A `note` is the host's own, and all others were typed. */
  kind: "prompt" | "command" | "rejection" | "answer" | "note";
  text: string;
  /** Milliseconds, or a date. */
  at: string | number | undefined;
  /** The session's id, or the note's file. */
  source: string;
  /** Why it may not be about this repository. */
  doubt?: string;
}

export interface Entry extends Omit<Found, "at"> {
  host: string;
  atMs: number;
  /** Of the host and the text. */
  hash: string;
}

/** Shorter text seldom holds a lasting fact. */
const MIN_TYPED_CHARS = 60;
/** Longer text is mostly pasted, and what was typed stands before or after that. */
const KEPT_CHARS = { head: 3000, tail: 1000 };
/** A secret that straddles a cut is still recognised by what stands this close to it. */
const MARGIN_CHARS = 500;

/** What hosts, editors and hooks put into a user's message. */
const INJECTED =
  /<(system[-_](?:reminder|notification)|ide_\w+|[\w-]+-hook|(?:hook|session|environment)_context|local-command-\w+|bash-(?:input|stdout|stderr)|task-notification|state_snapshot)(?: [^<>]*)?>.*?(<\/\1>|$)/gs;

export class Harvest {
  readonly entries = new Map<string, Entry>();
  readonly skipped = { torn: 0, unknown: 0 };
  /** Stores that could not be read, each with the cause. */
  readonly problems: string[] = [];
  /** Whose store is being read. */
  host = "";

  constructor(readonly repository: Repository) {}

  add({ at, ...found }: Found): void {
    // A tag that is never closed is being talked about, unless it opens the message.
    const own = found.text.replace(INJECTED, (all, _tag, end, start) => (end || start === 0 ? "" : all)).trim();
    if (own.length < (found.kind === "note" ? 1 : MIN_TYPED_CHARS)) return;
    const atMs = new Date(at ?? Number.NaN).getTime();
    if (Number.isNaN(atMs)) throw new TypeError("the record has no time");
    const hash = shortHash(`${this.host} ${own}`);
    // Forks copy their parents' messages, and people repeat themselves. The first time stays put as sessions are added.
    if ((this.entries.get(hash)?.atMs ?? Infinity) <= atMs) return;
    this.entries.set(hash, { ...found, text: presentable(own), host: this.host, atMs, hash });
  }
}

function presentable(text: string): string {
  const { head, tail } = KEPT_CHARS;
  const clean = (part: string): string => redact(withoutInvisible(part));
  if (text.length <= head + tail + 2 * MARGIN_CHARS) return clean(text).toWellFormed();
  const start = clean(text.slice(0, head + MARGIN_CHARS)).slice(0, -MARGIN_CHARS);
  const end = clean(text.slice(-tail - MARGIN_CHARS)).slice(MARGIN_CHARS);
  return `${start}\n[about ${text.length - head - tail} characters left out]\n${end}`.toWellFormed();
}
