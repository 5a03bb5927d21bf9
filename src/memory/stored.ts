// Whole memories, out of the MEMORIES database.
import type { Store, Value } from "../store/store";
import { UserError } from "../workspace/errors";
import type { Site } from "../workspace/site";
import { didYouMean } from "../workspace/spelling";
import { absolutePath, type MemoryFile, shownPath } from "./files";
import type { Anchor, StoredMemory } from "./memory";

type Row = MemoryFile &
  Pick<StoredMemory, "id" | "kind" | "status" | "title" | "body"> & { row: number; details: string; recalled: number };

/** `condition` is SQL about the memory `m`. They come in the order of their files. */
export function selectMemories(site: Site, store: Store, condition = "1", ...values: Value[]): StoredMemory[] {
  return store
    .all<Row>(
      `SELECT row, id, kind, status, title, body, details, scope, file, is_recalled AS recalled FROM memories m
       WHERE problem IS NULL AND (${condition}) ORDER BY scope DESC, file`,
      ...values,
    )
    .map(({ row, details, recalled, ...memory }) => ({
      ...memory,
      ...JSON.parse(details),
      file: absolutePath(site, memory),
      isRecalled: recalled === 1,
      anchors: anchorsOf(store, row),
    }));
}

/** In the order of `rows`. */
export function selectRows(site: Site, store: Store, rows: number[]): StoredMemory[] {
  return rows.flatMap((row) => selectMemories(site, store, "row = ?", row));
}

function anchorsOf(store: Store, row: number): Anchor[] {
  return store
    .all<Anchor>(
      `SELECT type, state, recorded, line, CASE WHEN type = 'symbol' THEN key WHEN state != 'relocated' THEN recorded
         ELSE key || iif(recorded LIKE '%/', '/', '') END AS target
       FROM bindings WHERE row = ? AND type != 'trigger' AND recorded != '' ORDER BY position`,
      row,
    )
    .map((anchor) => ({
      ...anchor,
      type: anchor.type === "symbol" ? "symbol" : "path",
      line: anchor.line ?? undefined,
    }));
}

/** `name` is an id, with or without `mem_`, or a memory's file. */
export function requireMemory(site: Site, store: Store, name: string): StoredMemory {
  const typed = name.trim();
  const isNamed = "id IN (?1, 'mem_' || ?1) OR file = ?1 OR substr(?1, -length(file) - 1) = '/' || file";
  const [memory, ...others] = selectMemories(site, store, isNamed, typed.replaceAll("\\", "/"));
  if (memory && others.length === 0) return memory;
  if (memory) {
    const files = [memory, ...others].map(({ file }) => shownPath(site, file)).join(", ");
    throw new UserError(
      `Several memories answer to ${typed}: ${files}. Name one by its file, and give each its own id.`,
    );
  }
  const problem = store.value<string>(`SELECT problem FROM memories WHERE ${isNamed} OR instr(file, ?1 || '.')`, typed);
  if (problem && typed !== "") throw new UserError(problem);
  const suggestion = didYouMean(typed, store.column<string>("SELECT id FROM memories WHERE id IS NOT NULL"));
  throw new UserError(`There is no memory "${typed}".${suggestion} \`rag-rat memory list\` shows their ids.`);
}

/** The files that cannot be read. Each message is `file:line: cause and remedy`. */
export function problemsIn(site: Site, store: Store): { file: string; message: string }[] {
  return store
    .all<MemoryFile & { problem: string }>(
      "SELECT scope, file, problem FROM memories WHERE problem IS NOT NULL ORDER BY scope DESC, file",
    )
    .map((row) => ({ file: absolutePath(site, row), message: row.problem }));
}
