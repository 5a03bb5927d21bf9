// Finds memories by their text, by a symbol or by a path.
import { readMemories } from "../memory/cache";
import { withCode } from "../memory/definitions";
import type { StoredMemory } from "../memory/memory";
import { renderSummary } from "../memory/render";
import { selectRows } from "../memory/stored";
import { selectorOf, storedPath } from "../memory/targets";
import { Bindings } from "../read-model/bindings";
import { EVERY_LINE } from "../read-model/contact";
import { membersOf } from "../read-model/family";
import { type Index, indexOf } from "../read-model/index";
import { recall } from "../read-model/recall";
import { parseRef, type Ref } from "../read-model/ref";
import { meantBy, select } from "../read-model/select";
import { ftsQuery, phraseKey, termsIn } from "../store/words";
import { typedPath } from "../workspace/paths";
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

interface Sources {
  index: Index | undefined;
  bindings: Bindings;
}

const MAX_TERMS = 64;
const BODY_CHARS = 240;

export function searchMemories(workspace: Workspace, search: MemorySearch): Promise<FoundMemories> {
  const { query, symbol, path, limit = 10, includeHidden = false } = search;
  return readMemories(workspace, (store) =>
    withCode(workspace, (code) => {
      const sources = { index: code && indexOf(workspace, code), bindings: new Bindings(store, { includeHidden }) };
      const rankings = [
        ...(query === undefined ? [] : [byQuery(sources, query)]),
        ...(symbol === undefined ? [] : [bySymbol(sources, selectorOf(workspace, symbol))]),
        ...(path === undefined ? [] : [byPath(sources, storedPath(workspace, path))]),
        store.column<number>(
          "SELECT row FROM memories WHERE problem IS NULL AND (is_recalled OR ?) ORDER BY scope DESC, file",
          Number(includeHidden),
        ),
      ].map((rows) => new Set(rows));
      const rows = [...(rankings[0] ?? [])].filter((row) => rankings.every((ranking) => ranking.has(row)));
      return { memories: selectRows(workspace, store, rows.slice(0, limit)), total: rows.length };
    }),
  );
}

function byQuery(sources: Sources, query: string): number[] {
  const { store } = sources.bindings;
  const terms = termsIn(query).slice(0, MAX_TERMS);
  const matching = (expression: string): number[] =>
    store.column<number>("SELECT rowid FROM memory_words WHERE memory_words MATCH ? ORDER BY rank", expression);
  // As prefixes, `round` also finds `rounding`.
  const prefixes = terms.map((term) => ftsQuery([term], "OR").replace(/\)$/, term.length > 3 ? "*)" : ")"));
  const path = /\s/.test(query.trim()) ? undefined : typedPath(query);
  return [
    ...store.column<number>("SELECT row FROM memories WHERE id = ?", query.trim()),
    ...sources.bindings.at("trigger", [phraseKey(query)]).map(({ row }) => row),
    ...(path ? [...bySymbol(sources, parseRef(query)), ...byPath(sources, path)] : []),
    ...(terms.length > 0 ? [...matching(prefixes.join(" AND ")), ...matching(prefixes.join(" OR "))] : []),
  ];
}

/** A symbol that the index lacks may still be named by a memory whose code has gone. */
function bySymbol({ index, bindings }: Sources, ref: Ref): number[] {
  const symbols = index ? select(index.code, ref).flatMap((symbol) => [symbol, ...membersOf(index.code, symbol)]) : [];
  if (symbols.length > 0) return recall(index, bindings, [{ how: "named", symbols }]).map(({ row }) => row);
  const recorded = bindings.inside("symbol", "").map(({ row, key }) => {
    const { path = "", qualified } = parseRef(key);
    return { row, path, qualified, kind: "" };
  });
  return meantBy(ref, recorded).map(({ row }) => row);
}

function byPath({ index, bindings }: Sources, path: string): number[] {
  return recall(index, bindings, [{ how: "named", path, lines: [EVERY_LINE], withContents: true }]).map(
    ({ row }) => row,
  );
}

export function renderFoundMemories({ memories, total }: FoundMemories): string {
  if (total === 0) return "No memory matches.";
  const items = memories.map(
    (memory) => renderSummary(memory) + (memory.body ? `\n  ${clip(oneLine(memory.body), BODY_CHARS)}` : ""),
  );
  const cut = total > memories.length ? [`${memories.length} of ${total} shown. Raise the limit for more.`] : [];
  return [...items, ...cut].join("\n");
}
