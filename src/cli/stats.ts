// `rag-rat stats`
import { askListener } from "../hook/ask";
import { asMessage } from "../listener/message";
import { PROTOCOL_VERSION } from "../listener/protocol";
import { savedStats, statsIn } from "../listener/tally";
import { readMemories } from "../memory/cache";
import { oneLine, plural } from "../workspace/text";
import type { Command } from "./command";
import { ARRIVALS } from "./explain-memory";

const MAX_LISTED = 10;
/** A rule of thumb; the real figure depends on the model. */
const CHARS_PER_TOKEN = 4;

interface TitledMemory {
  id: string;
  title: string;
}

export const command: Command = {
  async run(call) {
    const workspace = call.workspace();
    const live = asMessage((await askListener(workspace, { v: PROTOCOL_VERSION, kind: "stats" }))?.reply.stats);
    const { since, events, digests, characters, shown, arrivals } = live ? statsIn(live) : savedStats(workspace);
    const memories = await readMemories(workspace, (store) =>
      store.all<TitledMemory & { isGeneral: number }>(`SELECT id, title,
        row IN (SELECT row FROM bindings WHERE type = 'repository') AS isGeneral FROM memories WHERE is_recalled ORDER BY file`),
    );
    const counted = memories.map(({ id, title }) => ({ id, title, shown: shown[id] ?? 0 }));
    const mostShown = counted.filter((memory) => memory.shown > 0).sort((a, b) => b.shown - a.shown);
    // A session's digest is usually made before its listener is up, so the count misses the memories that it shows.
    const neverShown = memories
      .filter(({ id, isGeneral }) => !shown[id] && !isGeneral)
      .map(({ id, title }) => ({ id, title }));
    const json = {
      since: since ?? null,
      events: sum(events),
      digests: sum(digests),
      characters: sum(characters),
      by_event: Object.fromEntries(
        Object.entries(events).map(([kind, count]) => [kind, { events: count, digests: digests[kind] ?? 0 }]),
      ),
      characters_by_lane: characters,
      memories_by_arrival: arrivals,
      most_shown: mostShown,
      never_shown: neverShown,
    };
    if (!since)
      return { text: "Nothing counted yet. The listener counts, and it runs while an agent session is open.", json };

    const tokens = Math.round(json.characters / CHARS_PER_TOKEN);
    const lines = [
      `Since ${since}: ${plural(json.digests, "digest")} for ${plural(json.events, "event")}, ${json.characters} characters (about ${tokens} tokens).`,
      ...list(
        "Digests by event",
        Object.entries(json.by_event).map(([kind, each]) => `${kind}: ${each.digests} of ${each.events}`),
      ),
      ...list(
        "Characters by lane",
        Object.entries(characters).map(([lane, count]) => `${lane}: ${count}`),
      ),
      ...list(
        "Memories by how they came up",
        Object.entries(ARRIVALS).flatMap(([arrival, way]) => (arrivals[arrival] ? `${way}: ${arrivals[arrival]}` : [])),
      ),
      ...list(
        "Most shown memories",
        mostShown.map((memory) => `${memory.shown}× ${memory.id} ${memory.title}`),
      ),
      ...list(
        "Never shown",
        neverShown.map(({ id, title }) => `${id} ${title}`),
      ),
    ];
    return { text: lines.join("\n"), json };
  },
};

function sum(counts: Record<string, number>): number {
  return Object.values(counts).reduce((total, count) => total + count, 0);
}

function list(heading: string, rows: string[]): string[] {
  const rest = rows.length > MAX_LISTED ? [`and ${rows.length - MAX_LISTED} more, which --json lists`] : [];
  return rows.length === 0
    ? []
    : [`${heading}:`, ...[...rows.slice(0, MAX_LISTED), ...rest].map((row) => `  ${oneLine(row)}`)];
}
