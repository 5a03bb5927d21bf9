// The lines on the callers that an edit affects.
import { type Affected, countOf, describePlace, LEADS, PLACE_LISTS } from "../../query/change/affected";
import { affectedCallers } from "../../query/change/callers";
import type { Bounds, Revisions } from "../../query/change/revision";
import type { Index } from "../../read-model/index";
import { clip, oneLine } from "../../workspace/text";
import type { HasSeen, Item } from "../event";

const BOUNDS: Bounds = { functions: 40, signatureChars: 50_000, callers: 150, passages: 12, scannedChars: 2_000_000 };
/** What the lane's lines share, and the least that one gets. */
const LANE_CHARS = 900;
const MIN_LINE_CHARS = 110;
const MAX_LINES = 8;

export function callerItems(index: Index, revisions: Revisions, hasSeen: HasSeen): Item[] {
  const keyOf = ({ path, name, reason }: Affected): string => `callers ${path} ${name} ${reason}`;
  const news = affectedCallers(index, revisions, BOUNDS).filter((each) => !hasSeen(keyOf(each)));
  const [shown, others] = [news.slice(0, MAX_LINES), news.slice(MAX_LINES)];
  const chars = Math.max(MIN_LINE_CHARS, LANE_CHARS / shown.length);
  const items = shown.map((each): Item => ({ key: keyOf(each), lane: "callers", text: lineOn(each, chars) }));
  const note = `  and those of ${others.length} or more others, which \`rag-rat review\` lists`;
  return others.length > 0 ? [...items, { key: `${others.map(keyOf)}`, lane: "callers", text: note }] : items;
}

/** With as many places as fit. The first of each list comes before the second of any. */
function lineOn(affected: Affected, chars: number): string {
  const head = `- ${clip(affected.name, 80)} ${clip(affected.reason, 120)}`;
  const lists = PLACE_LISTS.map((list) => ({ list, places: affected[list], shown: [] as string[] }));
  const total = ` (${countOf(affected)})`;
  let room = chars - head.length - total.length;
  for (let at = 0; room > 0 || at === 0; at++) {
    const open = lists.filter(({ places }) => at < places.length);
    if (open.length === 0) break;
    for (const [order, { list, places, shown }] of open.entries()) {
      const place = describePlace(places[at] as Affected["callers"][number]);
      room -= place.length + 2 + (at === 0 ? LEADS[list].length : 0);
      if (room >= 0 || at + order === 0) shown.push(place);
    }
  }
  const isCut = lists.some(({ places, shown }) => shown.length < places.length);
  const parts = lists.flatMap(({ list, shown }) => (shown.length > 0 ? LEADS[list] + shown.join(", ") : []));
  const isOpenEnded = affected.lower_bound && affected.callers.length > 0;
  return oneLine(`${head}: ${parts.join("; ")}${isCut ? `, …${total}` : isOpenEnded ? total : ""}`);
}
