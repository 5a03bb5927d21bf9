// Shares the budget of a search's digest among its lanes.
import type { HasSeen, Item } from "../event";
import type { MemoryLine } from "../memory-lines";
import { Page } from "../page";
import type { SymbolLines } from "./symbol-lines";

/** One searched name. */
export interface Group {
  /** Its best definitions. Each is only looked up when there may be room for it. */
  symbols: { id: number; key: string; describe(): SymbolLines }[];
  /** Says how many definitions there are, when fewer are shown. */
  total(shown: number): string | undefined;
}

export interface Lanes {
  memories: MemoryLine[];
  groups: Group[];
  lexical: Item[];
}

const TITLE = "rag-rat context for this search";
/** Signatures are clipped further, and then dropped, until every name has its line. */
const SIGNATURE_CHARS = [120, 50, 0];
/** What a memory's body keeps even then. */
const RESERVED_BODY_CHARS = 120;
/** Neighbours and namesakes are a guess at what is wanted next, so they do not fill the whole budget. */
const SOFT_SYMBOL_CHARS = 720;
const NEIGHBOURS_PER_RELATION = 3;

export function layOut(lanes: Lanes, hasSeen: HasSeen): Page {
  const isDeduped = lanes.groups.some(({ symbols }) => symbols.some(({ key }) => hasSeen(key)));
  // The room that dedupe frees must not go to a namesake that would otherwise have been left out.
  const whole = isDeduped ? fill(lanes, () => false, undefined) : undefined;
  return fill(lanes, hasSeen, whole);
}

function fill({ memories, groups, lexical }: Lanes, hasSeen: HasSeen, whole: Page | undefined): Page {
  const page = new Page(TITLE);
  const open = groups.flatMap((group) => {
    const symbols = group.symbols.filter(({ key }, rank) => !hasSeen(key) && (rank === 0 || !whole || whole.has(key)));
    return symbols[0] ? { ...group, best: symbols[0], namesakes: symbols.slice(1) } : [];
  });

  const titleChars = memories.reduce((sum, memory) => sum + memory.text(RESERVED_BODY_CHARS).length + 1, 40);
  const linesChars = (chars: number): number =>
    open.reduce((sum, { best }) => sum + best.describe().line(chars).length + 1, 0);
  const signatureChars = SIGNATURE_CHARS.find((chars) => titleChars + linesChars(chars) <= page.room) ?? 0;
  const itemOf = (symbol: SymbolLines): Item => ({
    key: symbol.key,
    lane: "symbols",
    text: symbol.line(signatureChars),
  });

  // The first symbol, or the first lexical hit, goes in before the memories, so that they never crowd out a lane.
  const entries = open.map((group) => ({ ...group, item: itemOf(group.best.describe()) }));
  const firsts = [...entries.map(({ item }) => item), ...lexical.filter(({ key }) => !hasSeen(key))];
  const added = new Set(firsts.slice(0, 1).filter((item) => page.add(item)));
  const lengthWithout = page.length;
  const addBodies = page.addMemories(memories);
  let memoryChars = page.length - lengthWithout;
  for (const item of firsts.slice(1)) if (page.add(item)) added.add(item);
  const lengthWithTitles = page.length;
  addBodies(page.room);
  memoryChars += page.length - lengthWithTitles;

  const shown = entries.filter(({ item }) => added.has(item));
  // A lone name may use all the room for its namesakes.
  const fits = (text: string, isLone = false): boolean =>
    isLone || page.length - memoryChars + text.length < SOFT_SYMBOL_CHARS;
  addNeighbours(page, shown, fits);
  for (const { item, namesakes, total } of shown) {
    let last = item;
    let count = 1;
    for (const namesake of namesakes) {
      const next = itemOf(namesake.describe());
      if (!fits(next.text, groups.length === 1) || !page.add(next, last)) break;
      last = next;
      count++;
    }
    const note = total(count);
    if (note) page.rewrite(last, `${last.text}\n  ${note}`);
  }
  return page;
}

/** One of each relation for every symbol, then a second, and so on while they fit. */
function addNeighbours(
  page: Page,
  shown: (Group & { best: Group["symbols"][number]; item: Item })[],
  fits: (text: string) => boolean,
): void {
  const listed = shown.flatMap(({ symbols }) => symbols.map(({ id }) => id));
  const lines = shown.map(({ best, item }) => ({ best, item, own: item.text, ids: [] as number[] }));
  for (let most = 1; most <= NEIGHBOURS_PER_RELATION; most++) {
    for (const line of lines) {
      if (!fits("")) return;
      const named = new Set([...listed, ...lines.flatMap((other) => (other === line ? [] : other.ids))]);
      const { text, ids } = line.best.describe().neighbours(most, named);
      const longer = `${line.own}\n${text}`;
      if (text !== "" && fits(longer.slice(line.item.text.length)) && page.rewrite(line.item, longer)) line.ids = ids;
    }
  }
}
