// Resolves files, and stores their calls and uses, their relations and what those depended on.
import { MAX_POSSIBLE_LINES } from "../languages/core/names";
import type { References } from "../languages/facts";
import type { Store } from "../store/store";
import { ftsQuery, isTerm, wordsIn } from "../store/words";
import { contentHash } from "../workspace/text";
import { unpack } from "./packing";
import { resolveFile, withIncluders } from "./resolve";
import type { Edge } from "./resolve/project";
import { StoredProject } from "./stored-project";

/** A file's top level counts as one caller. */
const CALLER_COUNT = "count(DISTINCT coalesce(caller_id, -file_id))";

export class LinkWriter {
  private readonly project: StoredProject;

  constructor(
    private readonly code: Store,
    root: string,
  ) {
    this.project = new StoredProject(code, root);
  }

  dependentsOf(keys: Iterable<string>): number[] {
    const sql = "SELECT file_id FROM dependencies WHERE key = ?";
    const paths = (key: string): string[] =>
      this.code.column(`SELECT path FROM files WHERE id IN (${sql})`, keyHash(key));
    return [...withIncluders(keys, paths)].flatMap((key) => this.code.column<number>(sql, keyHash(key)));
  }

  /**
   * The files whose references hold one of these names. Most words name no function, and a dependency for each would
   * double the index, so the full-text table finds the candidates.
   */
  filesNaming(names: string[]): number[] {
    const { code } = this;
    const holding = `SELECT DISTINCT file_id FROM chunk_words CROSS JOIN chunks c ON c.id = chunk_words.rowid
      WHERE chunk_words MATCH ?`;
    const candidates = new Set(
      names.flatMap((name) => {
        const terms = wordsIn(name).filter(isTerm);
        if (terms.length === 0) return code.column<number>("SELECT file_id FROM file_references");
        return code.column<number>(holding, ftsQuery(terms, "AND"));
      }),
    );
    const wanted = new Set(names);
    return [...candidates].filter((fileId) => {
      const { calls = [], uses = [], renamed = [] } = this.referencesOf(fileId) ?? {};
      return [calls, uses, renamed].some((list) => list.some(([name]) => wanted.has(name)));
    });
  }

  private referencesOf(fileId: number): References | undefined {
    const packed = this.code.value<Uint8Array>("SELECT packed FROM file_references WHERE file_id = ?", fileId);
    return packed && unpack<References>(packed);
  }

  /** Sorted by path, so that files which consult the same others follow one another. */
  sourceFiles(fileIds: Iterable<number>): { id: number; path: string }[] {
    const sql = `SELECT f.id, f.path FROM json_each(?) j CROSS JOIN files f ON f.id = j.value
      WHERE EXISTS (SELECT 1 FROM file_references WHERE file_id = f.id) ORDER BY f.path`;
    return this.code.all(sql, JSON.stringify([...fileIds]));
  }

  /** Returns the ids of the symbols that it called or used. */
  unlink(fileId: number): number[] {
    this.code.run("DELETE FROM relations WHERE file_id = ?", fileId);
    this.code.run("DELETE FROM implicit_calls WHERE file_id = ?", fileId);
    this.code.run("DELETE FROM dependencies WHERE file_id = ?", fileId);
    return ["calls", "uses"]
      .flatMap((table) =>
        this.code.column<number | null>(`DELETE FROM ${table} WHERE file_id = ? RETURNING target_id`, fileId),
      )
      .filter((id) => id !== null);
  }

  /** Returns the ids of the symbols that it calls or uses. */
  link(fileId: number, path: string): number[] {
    const { code, project } = this;
    const references = this.referencesOf(fileId) as References;
    const { calls, uses, relations, implicit, dependencies } = resolveFile(project, path, references);
    const reached: number[] = [];
    for (const [table, edges] of [
      ["calls", calls],
      ["uses", this.worthStoring(uses)],
    ] as const) {
      const sql = `INSERT INTO ${table} VALUES (?, ?, ?, ?, ?, ?)`;
      for (const [position, { caller, line, name, target, hasRivals }] of edges.entries()) {
        const callerId = caller === undefined ? null : project.symbolId({ path, definition: caller });
        const targetId = target ? project.symbolId(target) : null;
        code.run(sql, fileId, line, position, callerId, targetId, targetId === null || hasRivals ? name : null);
        if (targetId !== null) reached.push(targetId);
      }
    }
    for (const [position, { kind, definition, target }] of relations.entries()) {
      const [from, to] = [project.symbolId({ path, definition }), project.symbolId(target)];
      code.run("INSERT INTO relations VALUES (?, ?, ?, ?, ?)", fileId, from, position, kind, to);
    }
    for (const definition of implicit) {
      const id = project.usedSymbolId({ path, definition });
      if (id !== null) code.run("INSERT OR IGNORE INTO implicit_calls VALUES (?, ?)", fileId, id);
    }
    const keys = JSON.stringify(dependencies.map(keyHash));
    code.run("INSERT OR IGNORE INTO dependencies SELECT ?, value FROM json_each(?)", fileId, keys);
    return reached;
  }

  /** One use of a symbol for each line, and the first few of a name. */
  private worthStoring(uses: Edge[]): Edge[] {
    const linesByTarget = new Map<number | string, Set<number>>();
    return uses
      .sort((a, b) => a.line - b.line)
      .filter(({ line, name, target }) => {
        const key = target ? this.project.usedSymbolId(target) : name;
        const lines = key === null ? undefined : linesByTarget.getOrInsertComputed(key, () => new Set());
        return !!lines && !lines.has(line) && (lines.add(line).size <= MAX_POSSIBLE_LINES || !!target);
      });
  }

  countEdgesTo(symbolIds: Iterable<number>): void {
    const sql = `UPDATE symbols SET callers = (SELECT ${CALLER_COUNT} FROM calls WHERE target_id = ?1),
      uses = iif(uses IS NULL, NULL, (SELECT count(*) FROM uses WHERE target_id = ?1)) WHERE id = ?1`;
    for (const id of symbolIds) this.code.run(sql, id);
  }

  countAllEdges(): void {
    this.code.run(`UPDATE symbols SET callers = counted.callers FROM (
      SELECT target_id, ${CALLER_COUNT} AS callers FROM calls WHERE target_id IS NOT NULL GROUP BY target_id) AS counted
      WHERE id = counted.target_id`);
    this.code.run(`UPDATE symbols SET uses = counted.uses FROM (
      SELECT target_id, count(*) AS uses FROM uses WHERE target_id IS NOT NULL GROUP BY target_id) AS counted
      WHERE id = counted.target_id`);
  }
}

/** A collision only resolves a file once too often. */
function keyHash(key: string): number {
  return contentHash(key) | 0;
}
