// Finds memories by their text, by a symbol or by a path.
import { readMemories } from "../memory/cache";
import type { StoredMemory } from "../memory/memory";
import { renderSummary } from "../memory/render";
import { selectRows } from "../memory/stored";
import { selectorOf, storedPath } from "../memory/targets";
import type { Store } from "../store/store";
import { parseSelector, type Selector } from "../store/symbols";
import { ftsQuery, phraseKey, termsIn } from "../store/words";
import { isWithin, typedPath } from "../workspace/paths";
import { clip, oneLine } from "../workspace/text";
import type { Workspace } from "../workspace/workspace";

/** A memory must fit all that is given. With nothing given, every memory does. */
export interface MemorySearch {
  /** Words, any of which may match. It is also tried as a trigger, a symbol and a path. */
  query?: string;
  /** `name`, `Type.name` or `path::Type.name`. The memories of its members and of what holds it count too. */
  symbol?: string;
  /** Absolute or relative to the root. The memories of all that is under it and above it count too. */
  path?: string;
  limit?: number;
  /** Also those that are never recalled, such as retired ones. */
  includeHidden?: boolean;
}

export interface FoundMemories {
  /** The best first. */
  memories: StoredMemory[];
  total: number;
}

const MAX_TERMS = 64;
const BODY_CHARS = 240;

export function searchMemories(workspace: Workspace, search: MemorySearch): Promise<FoundMemories> {
  const { query, symbol, path, limit = 10, includeHidden = false } = search;
  return readMemories(workspace, (store) => {
    const rankings = [
      ...(query === undefined ? [] : [byQuery(store, query)]),
      ...(symbol === undefined ? [] : [bySymbol(store, selectorOf(workspace, symbol))]),
      ...(path === undefined ? [] : [byPath(store, storedPath(workspace, path))]),
      store.column<number>(
        "SELECT row FROM memories WHERE problem IS NULL AND (is_recalled OR ?) ORDER BY scope DESC, file",
        Number(includeHidden),
      ),
    ].map((rows) => new Set(rows));
    const rows = [...(rankings[0] ?? [])].filter((row) => rankings.every((ranking) => ranking.has(row)));
    return { memories: selectRows(workspace, store, rows.slice(0, limit)), total: rows.length };
  });
}

function byQuery(store: Store, query: string): number[] {
  const terms = termsIn(query).slice(0, MAX_TERMS);
  const matching = (expression: string): number[] =>
    store.column<number>("SELECT rowid FROM memory_words WHERE memory_words MATCH ? ORDER BY rank", expression);
  // As prefixes, `round` also finds `rounding`.
  const prefixes = terms.map((term) => ftsQuery([term], "OR").replace(/\)$/, term.length > 3 ? "*)" : ")"));
  const path = /\s/.test(query.trim()) ? undefined : typedPath(query);
  return [
    ...store.column<number>("SELECT row FROM memories WHERE id = ?", query.trim()),
    ...store.column<number>("SELECT row FROM bindings WHERE type = 'trigger' AND key = ?", phraseKey(query)),
    ...(path ? [...bySymbol(store, parseSelector(query)), ...byPath(store, path)] : []),
    ...(terms.length > 0 ? [...matching(prefixes.join(" AND ")), ...matching(prefixes.join(" OR "))] : []),
  ];
}

/** `distanceOf` gives undefined for a binding that does not count. */
function nearestFirst(store: Store, distanceOf: (type: string, key: string) => number | undefined): number[] {
  return store
    .all<{ row: number; type: string; key: string }>(
      "SELECT row, type, key FROM bindings JOIN memories USING (row) WHERE type IN ('symbol', 'path') ORDER BY file",
    )
    .flatMap(({ row, type, key }) => {
      const distance = distanceOf(type, key);
      return distance === undefined ? [] : { row, distance };
    })
    .sort((a, b) => a.distance - b.distance)
    .map(({ row }) => row);
}

function bySymbol(store: Store, wanted: Selector): number[] {
  const name = `.${wanted.qualified}`;
  const owner = name.slice(0, name.lastIndexOf("."));
  return nearestFirst(store, (type, key) => {
    if (type !== "symbol" || !key.includes(owner.slice(1) || wanted.qualified)) return undefined;
    const { path, qualified } = parseSelector(key);
    if (wanted.path !== undefined && path !== wanted.path) return undefined;
    if (`.${qualified}`.endsWith(name)) return 0;
    if (owner !== "" && `.${qualified}`.endsWith(owner)) return 1;
    return `.${qualified}`.includes(`${name}.`) ? 2 : undefined;
  });
}

function byPath(store: Store, wanted: string): number[] {
  return nearestFirst(store, (type, key) => {
    const path = type === "path" ? key : key.slice(0, Math.max(0, key.indexOf("::")));
    if (path === "" || !(isWithin(path, wanted) || isWithin(wanted, path))) return undefined;
    return 2 * Math.abs(path.split("/").length - wanted.split("/").length) + Number(type === "symbol");
  });
}

export function renderFoundMemories({ memories, total }: FoundMemories): string {
  if (total === 0) return "No memory matches.";
  const items = memories.map(
    (memory) => renderSummary(memory) + (memory.body ? `\n  ${clip(oneLine(memory.body), BODY_CHARS)}` : ""),
  );
  const cut = total > memories.length ? [`${memories.length} of ${total} shown. Raise the limit for more.`] : [];
  return [...items, ...cut].join("\n");
}
