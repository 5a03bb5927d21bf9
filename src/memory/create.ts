// Recording a new memory.
import type { Store } from "../store/store";
import type { MemoryScope } from "../workspace/config";
import type { Workspace } from "../workspace/workspace";
import { readMemories } from "./cache";
import { fileNameFor } from "./files";
import { printMemory } from "./format";
import { type Bindings, cleanFields, idFrom, type Memory, type StoredMemory } from "./memory";
import { lockMemoryFiles, readBack, type Saved, writeMemoryFile } from "./save";
import { selectRows } from "./stored";
import { resolveTargets } from "./targets";

/** Symbols are `name`, `Type.name` or `path::Type.name`. Paths are absolute or relative to the root. */
export interface Draft
  extends Pick<Memory, "kind" | "title">,
    Partial<Bindings & Pick<Memory, "body" | "confidence" | "source" | "tags">> {
  /** The config's, unless given. */
  scope?: MemoryScope;
}

export interface Created extends Saved {
  /** The same memory existed already, and is returned in place of a new one. */
  duplicate: boolean;
}

export async function createMemory(workspace: Workspace, draft: Draft): Promise<Created> {
  const { kind, title, body = "", tags = [], confidence, source, scope = workspace.config.memory.scope } = draft;
  const memory: Memory = {
    id: idFrom(crypto.getRandomValues(new Uint8Array(8))),
    ...cleanFields({ kind, title, body, status: "active" as const, confidence, source, tags }),
    ...(await resolveTargets(workspace, draft)),
  };
  using _lock = await lockMemoryFiles(workspace);
  const existing = await readMemories(workspace, (store, isIndexed) => {
    const same = findDuplicate(workspace, store, memory, scope);
    return same && { memory: same, isIndexed };
  });
  if (existing) return { ...existing, duplicate: true };
  const place = { scope, file: fileNameFor(memory.title, memory.id) };
  writeMemoryFile(workspace, place, printMemory(memory));
  return { ...(await readBack(workspace, place, memory.symbols)), duplicate: false };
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
