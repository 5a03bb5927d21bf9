// Counts what the listener injects. The counters stay on this machine, and hold no pattern, path or code.
import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Digest, isPrinted } from "../digest/event";
import { textOf } from "../workspace/files";
import type { State } from "../workspace/site";
import { debug } from "./debug";
import { asMessage, type Message, parseMessage, textIn } from "./message";

type Counters = Record<string, number>;

export interface Stats {
  /** The day of the first count. */
  since: string | undefined;
  /** By kind of event: how many were heard, and how many got a digest. */
  events: Counters;
  digests: Counters;
  /** By lane; `headings` is the rest. */
  characters: Counters;
  /** By memory id. */
  shown: Counters;
  /** The same, by how each came up. */
  arrivals: Counters;
}

const SAVE_AFTER_MS = 1000;

export class Tally {
  readonly stats: Stats;
  private saving: Timer | undefined;

  constructor(private readonly site: State) {
    this.stats = savedStats(site);
  }

  count({ kind = "session", context, items, verdicts }: Digest): void {
    const { stats } = this;
    stats.since ??= new Date().toISOString().slice(0, 10);
    add(stats.events, kind, 1);
    if (context !== null) {
      add(stats.digests, kind, 1);
      add(
        stats.characters,
        "headings",
        items.reduce((rest, { text }) => rest - text.length, context.length),
      );
    }
    for (const { lane, text } of items) add(stats.characters, lane, text.length);
    for (const { id, arrival } of verdicts.filter(({ outcome }) => isPrinted(outcome))) {
      add(stats.shown, id, 1);
      add(stats.arrivals, arrival, 1);
    }
    this.saving ??= setTimeout(() => this.save(), SAVE_AFTER_MS);
  }

  /** Without waiting for the disk: the socket shares this thread, and losing a second of counts is no harm. */
  save(): void {
    if (!this.saving) return;
    clearTimeout(this.saving);
    this.saving = undefined;
    const path = statsPath(this.site);
    try {
      writeFileSync(`${path}.draft`, JSON.stringify(this.stats));
      renameSync(`${path}.draft`, path);
    } catch (error) {
      debug("cannot save the counters", error);
    }
  }
}

function add(counts: Counters, key: string, amount: number): void {
  counts[key] = (counts[key] ?? 0) + amount;
}

export function savedStats(site: State): Stats {
  return statsIn(parseMessage(textOf(statsPath(site)) ?? "") ?? {});
}

/** Whatever is missing or malformed counts as nothing. */
export function statsIn({ since, events, digests, characters, shown, arrivals }: Message): Stats {
  const counts = (value: unknown): Counters => {
    const numbers = Object.entries(asMessage(value) ?? {}).filter(([, count]) => typeof count === "number");
    return Object.assign(Object.create(null), Object.fromEntries(numbers));
  };
  return {
    since: textIn(since),
    events: counts(events),
    digests: counts(digests),
    characters: counts(characters),
    shown: counts(shown),
    arrivals: counts(arrivals),
  };
}

function statsPath({ stateDirectory }: State): string {
  return join(stateDirectory, "stats.json");
}
