// How a memory is printed in any digest, and when a reader has had it. Seen means printed: a title does not use up the
// body, and neither does a body that was cut short for room.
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
import type { HasSeen, Verdict } from "./event";

/** So many share the room, however long they are. Further ones come only while all fit whole within `WHOLE_LINES_CHARS`. */
export const MAX_MEMORIES = 4;
const WHOLE_LINES_CHARS = 1150;
const MAX_PER_LOOKUP = 400;
const MAX_ANCHOR_CHARS = 80;
/** Less of a body than this says nothing. */
const MIN_BODY_CHARS = 24;
/** A reader who has the title is told again only with this much of the body. */
const REPEATED_BODY_CHARS = 120;
/** All that a digest has room for. A body that is cut to this has been given as fully as it can be. */
const MAX_LINE_CHARS = 1300;

/** How much of a memory a reader has, from the least. */
const EXTENTS = ["title", "clipped", "body"] as const;
type Extent = (typeof EXTENTS)[number];

/** A memory, with why it came up. */
export interface Mention extends Bound, Pick<Recalled, "withBody" | "path">, Pick<Verdict, "arrival"> {}

export interface MemoryLine {
  mention: Mention;
  /** How many characters the body must add for the line to be news, and how many it can. */
  leastChars: number;
  bodyChars: number;
  /** The body is clipped so that it adds at most `bodyChars`. */
  print(bodyChars: number): { text: string; extent: Extent; key: string };
}

export interface MemoryLane {
  /** The first few that hold something which the reader does not have. */
  lines: MemoryLine[];
  /** The others of that kind. */
  overflow: Mention[];
  /** There may be more than those. */
  isCut: boolean;
  /** Those that are not to be shown. */
  verdicts: Verdict[];
}

/** `read` gets nothing where there are no memories. */
export function withBindings<Result>(site: Site, read: (bindings: Bindings | undefined) => Result): Result {
  return readSnapshot(site, MEMORIES, (store) => {
    const bindings = store && new Bindings(store, { limit: MAX_PER_LOOKUP });
    return read(bindings?.isEmpty ? undefined : bindings);
  });
}

/** Before the first index there is only the site. */
export function memoryLane(
  source: Index | Site,
  bindings: Bindings,
  mentions: Mention[],
  hasSeen: HasSeen,
): MemoryLane {
  const [site, index] = "code" in source ? [source.workspace, source] : [source, undefined];
  const lane: MemoryLane = { lines: [], overflow: [], isCut: bindings.isCut, verdicts: [] };
  const rows = new Set<number>();
  let chars = 0;
  // The rest of a body waits for the memories of which the reader has nothing.
  const { fresh = [], begun = [] } = Object.groupBy(
    mentions.filter(({ row }) => !rows.has(row) && rows.add(row)),
    (mention) => ([false, true].some((isStale) => hasSeen(keyOf(mention, "clipped", isStale))) ? "begun" : "fresh"),
  );
  for (const mention of [...fresh, ...begun]) {
    const extentSeen = (isStale: boolean): number =>
      EXTENTS.findLastIndex((extent) => hasSeen(keyOf(mention, extent, isStale)));
    const wanted = mention.withBody ? EXTENTS.length - 1 : 0;
    const hasRoom = lane.lines.length < MAX_MEMORIES || (mention.withBody && chars < WHOLE_LINES_CHARS);
    // Checking the disk is the costly part, and changes nothing for a memory that is new and has no room anyway.
    const seenAtAll = Math.max(extentSeen(false), extentSeen(true));
    const isStale = (hasRoom || seenAtAll >= wanted) && isOutdated(index, mention);
    // One that has gone stale since it was shown is news once.
    const seen = isStale ? extentSeen(true) : seenAtAll;
    const memory = seen < wanted && hasRoom ? readMemory(site, bindings, mention) : undefined;
    const line = memory && lineOf(mention, memory, isStale, EXTENTS[seen]);
    chars += line?.print(line.bodyChars).text.length ?? 0;
    if (line && (lane.lines.length < MAX_MEMORIES || chars <= WHOLE_LINES_CHARS)) lane.lines.push(line);
    else if (seen >= wanted || (hasRoom && !line))
      lane.verdicts.push(verdictOn(mention, seen >= wanted ? "seen" : "edited"));
    else lane.overflow.push(mention);
  }
  return lane;
}

export function verdictOn({ id, arrival, recorded }: Mention, outcome: Verdict["outcome"]): Verdict {
  return { id, arrival, binding: recorded, outcome };
}

function keyOf({ id, hash }: Bound, extent: Extent, isStale: boolean): string {
  return `memory ${id} ${hash} ${extent} ${isStale}`;
}

function lineOf(mention: Mention, memory: PrintedMemory, isStale: boolean, seen: Extent | undefined): MemoryLine {
  const title = oneLine(memory.title);
  const head = `- [${isStale ? `${memory.kind}, code changed since` : memory.kind}] ${title}`;
  const anchor = clip(anchorOf(mention), MAX_ANCHOR_CHARS);
  const source = oneLine(anchor ? `(${anchor}, ${memory.id})` : `(${memory.id})`);
  const joint = /[.!?:]$/.test(title) ? " " : ": ";
  const body = clip(oneLine(memory.body), MAX_LINE_CHARS - head.length - joint.length - source.length - 1);
  const bodyChars = body === "" || !mention.withBody ? 0 : joint.length + body.length;
  return {
    mention,
    bodyChars,
    leastChars: Math.min(bodyChars, seen === undefined ? 0 : seen === "title" ? REPEATED_BODY_CHARS : bodyChars),
    print(chars) {
      const room = Math.min(chars, bodyChars) - joint.length;
      const shown = body !== "" && room >= Math.min(MIN_BODY_CHARS, body.length) ? clip(body, room) : "";
      const extent = shown === body ? "body" : shown === "" ? "title" : "clipped";
      // Cleaned as a whole too, since a tag could be split between the title and the body.
      const text = oneLine(`${head}${shown && joint + shown} ${source}`);
      return { text, extent, key: keyOf(mention, extent, isStale) };
    },
  };
}

function anchorOf({ type, key, recorded }: Bound): string {
  return type === "symbol" ? parseRef(key).qualified : type === "path" ? key : recorded;
}

type PrintedMemory = Record<"id" | "kind" | "title" | "body", string>;

/** Undefined when its file is no longer what was indexed. */
function readMemory(site: Site, { store }: Bindings, { row, hash }: Bound): PrintedMemory | undefined {
  type Row = PrintedMemory & Record<"path" | "scope" | "stamp", string>;
  const memory = store.get<Row>(
    "SELECT id, kind, title, body, file AS path, scope, stamp FROM memories WHERE row = ?",
    row,
  ) as Row;
  const folder = memory.scope === "private" ? site.privateMemories : site.sharedMemories;
  return folder && new Disk(realPath(folder)).isUnchanged({ ...memory, hash }) ? memory : undefined;
}
