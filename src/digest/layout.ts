// Shares the budget of a digest among its lanes, in the order of their worth.
import type { HasSeen, Item } from "./event";
import type { MemoryLane } from "./memory-lines";
import { Page } from "./page";
import { type Neighbour, type NeighbourKind, neighbourLine } from "./search/neighbours";
import type { SymbolLines } from "./search/symbol-lines";

/** It is only described when there may be room for it. */
export interface Listed {
  key: string;
  describe(): SymbolLines;
}

/** One searched name. */
export interface Group {
  /** Its best definitions, in order. */
  symbols: Listed[];
  /** Says how many definitions there are, when fewer are shown. */
  total(shown: number): string | undefined;
}

export interface Lanes {
  memories: MemoryLane | undefined;
  groups: Group[];
  items: Item[];
}

/** A name that has its first line. */
interface NameEntry extends Pick<Group, "total"> {
  best: SymbolLines;
  item: Item;
  namesakes: Listed[];
}

/** Signatures are clipped further, and then dropped, until every name has its line. */
const SIGNATURE_CHARS = [120, 50, 0];
/** What a memory's body keeps even then. */
const RESERVED_BODY_CHARS = 120;
/** This much of each body is worth more than any item but the first. */
const PREFERRED_BODY_CHARS = 400;
/** Any neighbour is welcome until the symbols take this much. */
const FREE_CHARS = 280;
/** For each character beyond that, the next one must be worth this much more. */
const WORTH_PER_CHAR = 0.00007;
/** Where several names were searched, their namesakes stop here. */
const NAMESAKES_UNTIL_CHARS = 800;
const MAX_WITH_NEIGHBOURS = 8;

export function layOut(title: string, lanes: Lanes, hasSeen: HasSeen): Page {
  const isDeduped = lanes.groups.some(({ symbols }) => symbols.some(({ key }) => hasSeen(key)));
  // The room that dedupe frees must not go to a namesake that would otherwise have been left out.
  const whole = isDeduped ? fill(title, lanes) : undefined;
  const groups = lanes.groups.map(({ symbols, total }) => ({
    symbols: symbols.filter(({ key }, rank) => !hasSeen(key) && (rank === 0 || !whole || whole.has(key))),
    total,
  }));
  return fill(title, { ...lanes, groups, items: lanes.items.filter(({ key }) => !hasSeen(key)) });
}

function fill(title: string, { memories, groups, items }: Lanes): Page {
  const page = new Page(title);
  const open = groups.flatMap(({ symbols: [best, ...namesakes], total }) =>
    best ? { best: best.describe(), namesakes, total } : [],
  );
  const needed = (signatureChars: number): number =>
    [
      ...(memories?.lines ?? []).map((line) => line.print(RESERVED_BODY_CHARS).text),
      ...open.map(({ best }) => best.line(signatureChars)),
    ].join("\n").length;
  const signatureChars = SIGNATURE_CHARS.find((chars) => needed(chars) <= page.room - 40) ?? 0;
  const itemOf = ({ key, line }: SymbolLines): Item => ({ key, lane: "symbols", text: line(signatureChars) });
  const entries = open.map((entry) => ({ ...entry, item: itemOf(entry.best) }));

  // One item goes in before the memories, so that they never crowd out a whole lane.
  const symbols = entries.map(({ item }) => item);
  const [first, ...others] = [...symbols.slice(0, 1), ...items, ...symbols.slice(1)];
  if (first) page.add(first);
  page.addMemories(memories);
  page.addBodies({ eachChars: PREFERRED_BODY_CHARS });
  for (const item of others) page.add(item);
  page.addBodies();

  const shown = entries.filter(({ item }) => page.has(item.key));
  addNeighbours(page, shown.slice(0, MAX_WITH_NEIGHBOURS));
  for (const entry of shown) addNamesakes(page, entry, itemOf, groups.length > 1 ? NAMESAKES_UNTIL_CHARS : Infinity);
  return page;
}

/** The worthiest first, whichever symbol it belongs to. */
function addNeighbours(page: Page, entries: NameEntry[]): void {
  const offers = entries.flatMap(({ best, item }) => {
    const line = { item, own: item.text, places: {} as Partial<Record<NeighbourKind, string[]>> };
    return best.neighbours().map((neighbour) => ({ ...neighbour, line }));
  });
  const named = new Set<Neighbour["key"]>();
  for (const { key, relation, worth, place, line } of offers.sort((a, b) => b.worth - a.worth)) {
    if (worth < WORTH_PER_CHAR * (page.lengthOf("symbols") - FREE_CHARS)) return;
    const text = named.has(key) ? undefined : place();
    if (text === undefined) continue;
    const places = { ...line.places, [relation]: [...(line.places[relation] ?? []), text] };
    if (!page.rewrite(line.item, `${line.own}\n${neighbourLine(places)}`)) continue;
    line.places = places;
    named.add(key);
  }
}

function addNamesakes(page: Page, entry: NameEntry, itemOf: (symbol: SymbolLines) => Item, untilChars: number): void {
  let last = entry.item;
  let count = 1;
  for (const namesake of entry.namesakes) {
    const next = itemOf(namesake.describe());
    if (page.lengthOf("symbols") + next.text.length > untilChars || !page.add(next, last)) break;
    last = next;
    count++;
  }
  const note = entry.total(count);
  if (note) page.rewrite(last, `${last.text}\n  ${note}`);
}
