// Stores what was learnt from single files, and collects what that means for the links between files.
import { isManifest } from "../languages";
import type { Outline } from "../languages/facts";
import { nameOf } from "../read-model/ref";
import type { Store } from "../store/store";
import { baseNameOf } from "../workspace/paths";
import type { AnalysedSymbol, Analysis, Content } from "./analyse";
import { unpack } from "./packing";
import { changedKeys } from "./resolve";
import { memberKey } from "./resolve/keys";
import { recordsUsesOf } from "./stored-project";

const INSERT_CLONE_KEYS = "INSERT OR IGNORE INTO clone_keys SELECT value, ? FROM json_each(?)";
/** FTS5 writes a segment whenever a statement that can fail halfway runs, so its rows are put in many at a time. */
const WORDS_BATCH_CHARS = 1_000_000;

export class FileWriter {
  /** Ids of the files whose links must be resolved again, whatever they depend on. */
  readonly unlinked = new Set<number>();
  /** What other files may have depended on, and is now different. */
  readonly changedKeys = new Set<string>();
  /** The names that gained or lost a symbol whose uses are recorded, and whether they had one before. */
  private readonly touchedNames = new Map<string, boolean>();
  /** Files whose content was stored. */
  parsed = 0;
  private words: [chunkId: number, terms: string][] = [];
  private wordsLength = 0;

  constructor(
    private readonly code: Store,
    /** A first build has nothing to compare with. */
    private readonly isFirstBuild: boolean,
  ) {}

  put({ path, language, stamp, hash, content }: Analysis): void {
    this.parsed++;
    const fileId = this.code.value<number>(
      `INSERT INTO files (path, base_name, language, role, stamp, hash, lines, problem) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)
       ON CONFLICT (path) DO UPDATE SET language = ?3, role = ?4, stamp = ?5, hash = ?6, lines = ?7, problem = ?8 RETURNING id`,
      path,
      baseNameOf(path),
      language,
      content.role,
      stamp,
      hash,
      content.lines,
      content.problem ?? null,
    ) as number;
    this.replaceContent(fileId, path, content);
  }

  /** Must follow the last `put`. */
  flush(): void {
    for (const row of this.words) this.code.run("INSERT INTO chunk_words (rowid, words) VALUES (?, ?)", ...row);
    this.words = [];
    this.wordsLength = 0;
  }

  /** The names whose uses were not recorded and now are, or the other way round. */
  flippedNames(): string[] {
    return [...this.touchedNames].flatMap(([name, was]) => (recordsUsesOf(this.code, name) === was ? [] : name));
  }

  restamp(path: string, stamp: string): void {
    this.code.run("UPDATE files SET stamp = ? WHERE path = ?", stamp, path);
  }

  /** Remove files after putting the others: a new file must not take the id of one whose links are still stored. */
  remove(path: string): void {
    const fileId = this.code.value<number>("DELETE FROM files WHERE path = ? RETURNING id", path) as number;
    this.replaceContent(fileId, path, { symbols: [], chunks: [] });
  }

  private replaceContent(
    fileId: number,
    path: string,
    content: Pick<Content, "symbols" | "chunks" | "links" | "tieKeys">,
  ): void {
    const { code } = this;
    const { links } = content;
    if (!this.isFirstBuild) {
      const before = code.value<Uint8Array>("DELETE FROM outlines WHERE file_id = ? RETURNING outline", fileId);
      if (before || links?.outline || isManifest(path)) {
        const [was, is] = [before, links?.outline].map((outline) => outline && unpack<Outline>(outline));
        for (const key of changedKeys(path, was, is)) this.changedKeys.add(key);
      }
      if (code.value("DELETE FROM file_references WHERE file_id = ? RETURNING 1", fileId)) this.unlinked.add(fileId);
      // Their words stay in the full-text table, which cannot forget, until the next rebuild. Nothing joins to them.
      code.run("DELETE FROM chunks WHERE file_id = ?", fileId);
      code.run("DELETE FROM ties WHERE file_id = ?", fileId);
    }
    for (const key of content.tieKeys ?? []) code.run("INSERT INTO ties VALUES (?, ?)", fileId, key);
    if (links) {
      if (links.outline) code.run("INSERT INTO outlines VALUES (?, ?)", fileId, links.outline);
      code.run("INSERT INTO file_references VALUES (?, ?)", fileId, links.references);
      this.unlinked.add(fileId);
    }
    this.replaceSymbols(fileId, content.symbols);
    for (const { startLine, endLine, section, terms } of content.chunks) {
      const chunkId = code.run(
        "INSERT INTO chunks (file_id, start_line, end_line, label, label_start, label_end) VALUES (?, ?, ?, ?, ?, ?)",
        fileId,
        startLine,
        endLine,
        section?.label ?? null,
        section?.startLine ?? null,
        section?.endLine ?? null,
      );
      this.words.push([chunkId, terms]);
      this.wordsLength += terms.length;
    }
    if (this.wordsLength > WORDS_BATCH_CHARS) this.flush();
  }

  /** Must come before the change. */
  private touch(name: string): void {
    this.touchedNames.getOrInsertComputed(name, () => recordsUsesOf(this.code, name));
  }

  /** Each symbol keeps a list of its keys, which takes less room than a second index on them. */
  private removeCloneKeys(fileId: number): void {
    const sql = "SELECT id, clone_keys AS keys FROM symbols WHERE file_id = ? AND clone_keys IS NOT NULL";
    for (const { id, keys } of this.code.all<{ id: number; keys: Uint8Array }>(sql, fileId)) {
      for (const key of new Int32Array(keys.slice().buffer)) {
        this.code.run("DELETE FROM clone_keys WHERE key = ? AND symbol_id = ?", key, id);
      }
    }
  }

  /** A symbol that is still there keeps its id, so calls to it from unchanged files stay right. */
  private replaceSymbols(fileId: number, symbols: AnalysedSymbol[]): void {
    const { code } = this;
    type Known = Pick<AnalysedSymbol, "owner" | "name" | "kind"> & { id: number; hasUsesRecorded: boolean | number };
    const keyOf = ({ owner, name, kind }: Omit<Known, "id">): string => `${owner} ${name} ${kind}`;
    const select = `SELECT id, owner, name, kind, uses NOT NULL AS hasUsesRecorded FROM symbols
      WHERE file_id = ? ORDER BY position`;
    const known = Map.groupBy(this.isFirstBuild ? [] : code.all<Known>(select, fileId), keyOf);
    if (known.size > 0) this.removeCloneKeys(fileId);
    for (const [position, symbol] of symbols.entries()) {
      const { cloneKeys } = symbol;
      const before = known.size === 0 ? undefined : known.get(keyOf(symbol))?.shift();
      const knownId = before?.id;
      if (!this.isFirstBuild && symbol.hasUsesRecorded !== !!before?.hasUsesRecorded) {
        this.touch(symbol.name);
        // A property gained or lost its body. Files that passed over it have left no row to be found by.
        if (before) this.changedKeys.add(symbol.name).add(memberKey(nameOf({ qualified: symbol.owner }), symbol.name));
      }
      const newId = code.run(
        `INSERT INTO symbols (id, file_id, name, owner, kind, position, line, start_line, end_line, signature, lines_hash,
           tokens, body_hash, masked_hash, sketch, clone_keys, frame_hash, uses)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, ?18) ON CONFLICT (id) DO UPDATE
         SET position = ?6, line = ?7, start_line = ?8, end_line = ?9, signature = ?10, lines_hash = ?11,
           tokens = ?12, body_hash = ?13, masked_hash = ?14, sketch = ?15, clone_keys = ?16, frame_hash = ?17,
           uses = iif(?18 IS NULL, NULL, coalesce(uses, 0))`,
        knownId ?? null,
        fileId,
        symbol.name,
        symbol.owner,
        symbol.kind,
        position,
        symbol.line,
        symbol.startLine,
        symbol.endLine,
        symbol.signature,
        symbol.linesHash,
        symbol.tokens,
        symbol.bodyHash,
        symbol.maskedHash,
        symbol.sketch,
        cloneKeys ? new Uint8Array(cloneKeys.buffer, cloneKeys.byteOffset, cloneKeys.byteLength) : null,
        symbol.frameHash,
        symbol.hasUsesRecorded ? 0 : null,
      );
      if (cloneKeys) code.run(INSERT_CLONE_KEYS, knownId ?? newId, `[${cloneKeys}]`);
    }
    for (const { id, name, hasUsesRecorded } of [...known.values()].flat()) {
      if (hasUsesRecorded) this.touch(name);
      code.run("DELETE FROM symbols WHERE id = ?", id);
      const users = `SELECT file_id FROM calls WHERE target_id = ?1 UNION SELECT file_id FROM uses WHERE target_id = ?1
        UNION SELECT file_id FROM relations WHERE target_id = ?1`;
      for (const user of code.column<number>(users, id)) this.unlinked.add(user);
    }
  }
}
