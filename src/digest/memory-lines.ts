// How a memory is printed, in any digest.
import { Bindings, type Bound } from "../read-model/bindings";
import { Disk } from "../read-model/disk";
import type { Index } from "../read-model/index";
import { isOutdated, type Recalled } from "../read-model/recall";
import { parseRef } from "../read-model/ref";
import { readSnapshot } from "../store/read";
import { MEMORIES } from "../store/schema";
import { realPath } from "../workspace/paths";
import type { Site } from "../workspace/site";
import { clip, oneLine } from "../workspace/text";
import type { HasSeen } from "./event";

export const MAX_MEMORIES = 4;
const MAX_ANCHOR_CHARS = 80;
/** Less of a body than this says nothing. */
const MIN_BODY_CHARS = 24;

const MAX_PER_LOOKUP = 400;

export interface MemoryLine {
  key: string;
  id: string;
  /** How many characters the whole body would add. */
  bodyChars: number;
  /** The body is clipped so that it adds at most `bodyChars`. */
  text(bodyChars: number): string;
}

/** Nothing where there is no database of memories yet. */
export function withBindings<Item>(site: Site, read: (bindings: Bindings) => Item[]): Item[] {
  return readSnapshot(site, MEMORIES, (store) => (store ? read(new Bindings(store, { limit: MAX_PER_LOOKUP })) : []));
}

/** The first few that the reader does not have, each once. */
export function memoryLines(
  site: Site,
  index: Index | undefined,
  bindings: Bindings,
  mentions: (Bound & Pick<Recalled, "withBody">)[],
  hasSeen: HasSeen,
): MemoryLine[] {
  const lines: MemoryLine[] = [];
  const tried = new Set<string>();
  for (const mention of mentions) {
    const key = `memory ${mention.id} ${mention.hash}`;
    if (lines.length === MAX_MEMORIES) break;
    if (tried.has(key) || hasSeen(key)) continue;
    tried.add(key);
    const memory = readMemory(site, bindings, mention);
    if (!memory) continue;
    const label = isOutdated(index, mention) ? `${memory.kind}, code changed since` : memory.kind;
    const title = oneLine(memory.title);
    const body = mention.withBody ? oneLine(memory.body) : "";
    const joint = /[.!?:]$/.test(title) ? " " : ": ";
    const anchor = clip(anchorOf(mention), MAX_ANCHOR_CHARS);
    const source = oneLine(anchor ? `${anchor}, ${memory.id}` : memory.id);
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

function anchorOf({ type, key, recorded }: Bound): string {
  return type === "symbol" ? parseRef(key).qualified : type === "path" ? key : recorded;
}

type MemoryText = Record<"id" | "kind" | "title" | "body", string>;

/** Undefined when its file is no longer what was indexed. */
function readMemory(site: Site, { store }: Bindings, { row, hash }: Bound): MemoryText | undefined {
  type Row = MemoryText & Record<"path" | "scope" | "stamp", string>;
  const memory = store.get<Row>(
    "SELECT id, kind, title, body, file AS path, scope, stamp FROM memories WHERE row = ?",
    row,
  ) as Row;
  const folder = memory.scope === "private" ? site.privateMemories : site.sharedMemories;
  return folder && new Disk(realPath(folder)).isUnchanged({ ...memory, hash }) ? memory : undefined;
}
