// Look-ups in the database of memories, each in bounded time however many there are.
import type { Store, Value } from "../store/store";
import { qualifiedName, SELECT_SYMBOLS, type SymbolRow } from "../store/symbols";
import { ftsQuery } from "../store/words";
import { globMatcher } from "../workspace/globs";
import { EVERY_LINE, type LineRange } from "./contact";
import { typesAddedTo } from "./family";
import { parseRef, refOf } from "./ref";

/** A memory as one of its bindings finds it. */
export interface Bound {
  row: number;
  id: string;
  /** Of its file, so an edit changes it. */
  hash: number;
  /** Marked stale by a person, or some of the code that it is bound to has changed or gone. */
  isStale: 0 | 1;
  type: "symbol" | "path" | "glob" | "trigger" | "repository" | "text";
  key: string;
  /** As the memory's file spells it. */
  recorded: string;
}

const MEMORY_COLUMNS = `m.row, m.id, m.hash,
  m.status = 'stale' OR EXISTS (SELECT 1 FROM bindings WHERE row = m.row AND state IN ('stale', 'gone')) AS isStale`;

const MAX_GLOBS = 2000;

/** Beyond this many lines it is quicker to start from the file's memories than from its symbols. */
const MAX_NEAR_LINES = 500;

export interface BindingOptions {
  /** The most rows that one look-up gives. */
  limit?: number;
  /** Also the memories that are never recalled, such as retired ones. */
  includeHidden?: boolean;
}

/** Remembers its answers, so it must not outlive the snapshot. */
export class Bindings {
  /** Whether a look-up has met the limit, so that there may be more. */
  isCut = false;
  private readonly found = new Map<string, Bound[]>();
  private globs: { glob: string; matches(path: string): boolean }[] | undefined;

  constructor(
    readonly store: Store,
    private readonly options: BindingOptions = {},
  ) {}

  get isEmpty(): boolean {
    return this.store.value("SELECT 1 FROM memories LIMIT 1") === undefined;
  }

  /** In the order of `keys`. */
  at(type: Bound["type"], keys: string[]): Bound[] {
    return this.between(
      type,
      [...new Set(keys)].map((key) => [key, key]),
    );
  }

  /** `0` follows `/`, and `;` follows `:`. */
  inside(type: Bound["type"], path: string): Bound[] {
    if (path === "") return this.between(type, [["", "\u{10ffff}"]]);
    return this.between(type, [
      [`${path}::`, `${path}:;`],
      [`${path}/`, `${path}/\u{10ffff}`],
    ]);
  }

  between(type: Bound["type"], ranges: [least: string, greatest: string][]): Bound[] {
    const sql = `SELECT ${MEMORY_COLUMNS}, b.type, b.key, b.recorded FROM json_each(?) j CROSS JOIN bindings b
      CROSS JOIN memories m ON m.row = b.row
      WHERE b.type = ? AND b.key BETWEEN json_extract(j.value, '$[0]') AND json_extract(j.value, '$[1]')`;
    const json = JSON.stringify(ranges);
    return ranges.length === 0 ? [] : this.found.getOrInsertComputed(type + json, () => this.find(sql, json, type));
  }

  /** Those bound to a glob that covers a path. */
  matching(path: string): Bound[] {
    this.globs ??= this.store
      .column<string>(`SELECT DISTINCT key FROM bindings WHERE type = 'glob' LIMIT ${MAX_GLOBS}`)
      .map((glob) => ({ glob, matches: globMatcher(glob) }));
    return this.at(
      "glob",
      this.globs.flatMap(({ glob, matches }) => (matches(path) ? glob : [])),
    );
  }

  /** Those whose title, body or tags hold all the words. */
  holding(words: string[]): (Bound & { title: string })[] {
    const sql = `SELECT ${MEMORY_COLUMNS}, 'text' AS type, '' AS key, '' AS recorded, m.title
      FROM memory_words CROSS JOIN memories m ON m.row = memory_words.rowid WHERE memory_words MATCH ?`;
    return this.store.all(`${sql} AND m.is_recalled LIMIT 32`, ftsQuery(words, "AND"));
  }

  /** The files and directories that are bound, or hold a symbol that is. Undefined if there are more than `most`. */
  places(most: number): string[] | undefined {
    const sql = `SELECT DISTINCT iif(type = 'path', key, substr(key, 1, instr(key, '::') - 1)) FROM bindings
      WHERE type IN ('symbol', 'path') LIMIT ?`;
    const places = this.store.column<string>(sql, most + 1);
    return places.length > most ? undefined : places;
  }

  /**
   * Each memory on the symbols of a file, or on a type that one of them adds to, with those symbols as they are indexed.
   * Those outside the indexed lines that `near` gives may be left out. It is only asked if the file has any.
   */
  onCodeIn(code: Store, path: string, near: () => LineRange): { bound: Bound; symbols: SymbolRow[] }[] {
    const added = [...typesAddedTo(code, path)].flatMap(([name, types]) => types.map((type) => ({ name, type })));
    const additions = Map.groupBy(added, ({ type }) => refOf(type));
    const anyInside = "SELECT 1 FROM bindings WHERE type = 'symbol' AND key BETWEEN ?1 || '::' AND ?1 || ':;' LIMIT 1";
    const isBound = this.store.value(anyInside, path) !== undefined;
    const [first, last] = isBound ? near() : EVERY_LINE;
    if (first > last + 1) return [];
    const inFile = `${SELECT_SYMBOLS} WHERE s.file_id = (SELECT id FROM files WHERE path = ?)`;
    const nearby =
      last - first < MAX_NEAR_LINES
        ? code.all<SymbolRow>(`${inFile} AND s.end_line >= ? AND s.start_line <= ?`, path, first, last)
        : undefined;
    const inside = !isBound ? [] : nearby ? this.at("symbol", nearby.map(refOf)) : this.inside("symbol", path);
    const own = new Set(inside.map(({ key }) => key));
    const others = [...additions.keys()].filter((key) => !own.has(key));
    const found = [...inside, ...this.at("symbol", others)].map((bound) => {
      const names = own.has(bound.key) ? [parseRef(bound.key).qualified] : [];
      return { bound, names: [...names, ...(additions.get(bound.key) ?? []).map(({ name }) => name)] };
    });
    if (found.length === 0) return [];
    const named = `${inFile} AND ${qualifiedName("s")} IN (SELECT value FROM json_each(?))`;
    const rows = nearby ?? code.all<SymbolRow>(named, path, JSON.stringify(found.flatMap(({ names }) => names)));
    const byName = Map.groupBy(rows, ({ qualified }) => qualified);
    return found.map(({ bound, names }) => ({ bound, symbols: names.flatMap((name) => byName.get(name) ?? []) }));
  }

  private find(sql: string, ...values: Value[]): Bound[] {
    const { limit = -1, includeHidden } = this.options;
    const rows = this.store.all<Bound>(
      `${sql} AND (m.is_recalled OR ?) LIMIT ?`,
      ...values,
      Number(!!includeHidden),
      limit,
    );
    this.isCut ||= rows.length === limit;
    return rows;
  }
}
