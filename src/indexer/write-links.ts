// Resolves files, and stores their calls, their relations and what those depended on.
import type { References } from "../languages/facts";
import type { Store } from "../store/store";
import { contentHash } from "../workspace/text";
import { unpack } from "./packing";
import { resolveFile, withIncluders } from "./resolve";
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

  /** Sorted by path, so that files which consult the same others follow one another. */
  sourceFiles(fileIds: Iterable<number>): { id: number; path: string }[] {
    const sql = `SELECT f.id, f.path FROM json_each(?) j CROSS JOIN files f ON f.id = j.value
      WHERE EXISTS (SELECT 1 FROM uses WHERE file_id = f.id) ORDER BY f.path`;
    return this.code.all(sql, JSON.stringify([...fileIds]));
  }

  /** Returns the ids of the symbols that it called. */
  unlink(fileId: number): number[] {
    this.code.run("DELETE FROM relations WHERE file_id = ?", fileId);
    this.code.run("DELETE FROM dependencies WHERE file_id = ?", fileId);
    return this.code
      .column<number | null>("DELETE FROM calls WHERE file_id = ? RETURNING target_id", fileId)
      .filter((id) => id !== null);
  }

  /** Returns the ids of the symbols that it calls. */
  link(fileId: number, path: string): number[] {
    const { code, project } = this;
    const packed = code.value<Uint8Array>("SELECT uses FROM uses WHERE file_id = ?", fileId) as Uint8Array;
    const { calls, relations, dependencies } = resolveFile(project, path, unpack<References>(packed));
    const called: number[] = [];
    for (const [position, { caller, line, name, target }] of calls.entries()) {
      const callerId = caller === undefined ? null : project.symbolId({ path, definition: caller });
      const targetId = target ? project.symbolId(target) : null;
      const possibleName = targetId === null ? name : null;
      code.run("INSERT INTO calls VALUES (?, ?, ?, ?, ?, ?)", fileId, line, position, callerId, targetId, possibleName);
      if (targetId !== null) called.push(targetId);
    }
    for (const [position, { kind, definition, target }] of relations.entries()) {
      const [from, to] = [project.symbolId({ path, definition }), project.symbolId(target)];
      code.run("INSERT INTO relations VALUES (?, ?, ?, ?, ?)", fileId, from, position, kind, to);
    }
    const keys = JSON.stringify(dependencies.map(keyHash));
    code.run("INSERT OR IGNORE INTO dependencies SELECT ?, value FROM json_each(?)", fileId, keys);
    return called;
  }

  countCallersOf(symbolIds: Iterable<number>): void {
    const sql = `UPDATE symbols SET callers = (SELECT ${CALLER_COUNT} FROM calls WHERE target_id = ?1) WHERE id = ?1`;
    for (const id of symbolIds) this.code.run(sql, id);
  }

  countAllCallers(): void {
    this.code.run(`UPDATE symbols SET callers = counted.callers FROM (
      SELECT target_id, ${CALLER_COUNT} AS callers FROM calls WHERE target_id IS NOT NULL GROUP BY target_id) AS counted
      WHERE id = counted.target_id`);
  }
}

/** A collision only resolves a file once too often. */
function keyHash(key: string): number {
  return contentHash(key) | 0;
}
