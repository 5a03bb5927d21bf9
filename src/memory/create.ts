// Recording a new memory.
import type { Store } from "../store/store";
import { makeDirectoryInside } from "../workspace/boundary";
import type { MemoryScope } from "../workspace/config";
import type { Workspace } from "../workspace/workspace";
import { readMemories } from "./cache";
import { boundaryOf, fileNameFor } from "./files";
import { printMemory } from "./format";
import { type BoundTo, cleanFields, idFrom, type Memory, type StoredMemory } from "./memory";
import { readBack, type Saved, writeMemoryFile } from "./save";
import type { ReadSavedFiles } from "./saved-code";
import { similarMemories } from "./similar";
import { selectRows } from "./stored";
import { resolveTargets } from "./targets";
import { lockMemoryFiles } from "./writers";

/** Symbols are `name`, `Type.name` or `path::Type.name`. Paths are absolute or relative to the root. */
export interface Draft
  extends Pick<Memory, "kind" | "title">,
    Partial<BoundTo & Pick<Memory, "body" | "confidence" | "source" | "tags">> {
  /** The config's, unless given. */
  scope?: MemoryScope;
}

export interface Created extends Saved {
  /** The same memory existed already, and is returned in place of a new one. */
  duplicate: boolean;
  /** Those that may say the same in other words. */
  similar: StoredMemory[];
}

export async function createMemory(workspace: Workspace, draft: Draft, readFiles: ReadSavedFiles): Promise<Created> {
  const { kind, title, body = "", tags = [], confidence, source, scope = workspace.config.memory.scope } = draft;
  const fields = cleanFields({ kind, title, body, status: "active" as const, confidence, source, tags });
  const text = { ...fields, triggers: draft.triggers ?? [] };
  const memory: Memory = {
    id: idFrom(crypto.getRandomValues(new Uint8Array(8))),
    ...fields,
    ...(await resolveTargets(workspace, draft, text, readFiles)),
  };
  if (scope === "shared") makeDirectoryInside(boundaryOf(workspace, scope), workspace.sharedMemories);
  using lock = await lockMemoryFiles(workspace);
  const { same, similar, isIndexed } = await readMemories(workspace, (store, isIndexed) => ({
    same: findDuplicate(workspace, store, memory, scope),
    similar: similarMemories(workspace, store, memory),
    isIndexed,
  }));
  if (same) return { memory: same, isIndexed, duplicate: true, similar: [] };
  const place = { scope, file: fileNameFor(memory.title, memory.id) };
  writeMemoryFile(workspace, lock, place, printMemory(memory));
  return { ...(await readBack(workspace, place, memory.symbols)), duplicate: false, similar };
}

/** A private memory is no duplicate of one that is to be shared, nor a retired one of any. */
function findDuplicate(
  workspace: Workspace,
  store: Store,
  memory: Memory,
  scope: MemoryScope,
): StoredMemory | undefined {
  const essence = ({ title, body, triggers }: Memory | StoredMemory, anchors: string[]): string =>
    JSON.stringify([title, body, triggers.toSorted()]).toLowerCase() +
    JSON.stringify(anchors.map((anchor) => anchor.replace(/\/$/, "")).sort());
  const wanted = essence(memory, [...memory.symbols, ...memory.paths]);
  const rows = store
    .all<{ row: number; title: string }>(
      "SELECT row, title FROM memories WHERE kind = ? AND is_recalled AND scope IN ('shared', ?)",
      ...[memory.kind, scope],
    )
    .flatMap(({ row, title }) => (title.toLowerCase() === memory.title.toLowerCase() ? row : []));
  return selectRows(workspace, store, rows).find(
    (other) =>
      essence(
        other,
        other.anchors.map(({ target }) => target),
      ) === wanted,
  );
}
