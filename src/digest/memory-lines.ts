// How a memory is printed, in any digest.
import { type Candidate, memoriesBoundTo, readMemory } from "../query/recall";
import type { Store } from "../store/store";
import type { Site } from "../workspace/site";
import { clip, oneLine } from "../workspace/text";
import type { HasSeen } from "./event";

export const MAX_MEMORIES = 4;
const MAX_ANCHOR_CHARS = 80;
/** Less of a body than this says nothing. */
const MIN_BODY_CHARS = 24;

/** A memory, with why it came up. */
export interface Mention extends Candidate {
  /** What it is bound to, as printed. */
  anchor?: string;
  withBody: boolean;
  /** Whether its code was edited after it was last indexed. */
  hasChanged?(): boolean;
}

export interface MemoryLine {
  key: string;
  id: string;
  /** How many characters the whole body would add. */
  bodyChars: number;
  /** The body is clipped so that it adds at most `bodyChars`. */
  text(bodyChars: number): string;
}

/** Those bound to the keys, each labelled with its path or its trigger. */
export function mentionsOf(memories: Store, type: string, keys: string[], withBody: boolean): Mention[] {
  return memoriesBoundTo(memories, type, keys).map((candidate) => ({
    ...candidate,
    anchor: type === "path" ? candidate.key : candidate.recorded,
    withBody,
  }));
}

/** The first few that the reader does not have, each once. */
export function memoryLines(site: Site, memories: Store, mentions: Mention[], hasSeen: HasSeen): MemoryLine[] {
  const lines: MemoryLine[] = [];
  const tried = new Set<string>();
  for (const mention of mentions) {
    const key = `memory ${mention.id} ${mention.hash}`;
    if (lines.length === MAX_MEMORIES) break;
    if (tried.has(key) || hasSeen(key)) continue;
    tried.add(key);
    const memory = readMemory(site, memories, mention);
    if (!memory) continue;
    const label = memory.isStale || mention.hasChanged?.() ? `${memory.kind}, code changed since` : memory.kind;
    const title = oneLine(memory.title);
    const body = mention.withBody ? oneLine(memory.body) : "";
    const joint = /[.!?:]$/.test(title) ? " " : ": ";
    const source = oneLine(mention.anchor ? `${clip(mention.anchor, MAX_ANCHOR_CHARS)}, ${memory.id}` : memory.id);
    lines.push({
      key,
      id: memory.id,
      bodyChars: body === "" ? 0 : joint.length + body.length,
      text(bodyChars) {
        const room = bodyChars - joint.length;
        const shown = body !== "" && room >= Math.min(MIN_BODY_CHARS, body.length) ? joint + clip(body, room) : "";
        // Cleaned as a whole too, since a tag could be split between the title and the body.
        return oneLine(`- [${label}] ${title}${shown} (${source})`);
      },
    });
  }
  return lines;
}
