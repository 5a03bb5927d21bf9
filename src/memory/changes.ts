// What the MEMORIES database lacks, worked out before any of it is written.
import type { Store } from "../store/store";
import { storedTerms } from "../store/words";
import { UserError } from "../workspace/errors";
import type { FileContent } from "../workspace/files";
import { contentHash, decodeText } from "../workspace/text";
import type { Workspace } from "../workspace/workspace";
import { AbsentPaths } from "./absent-paths";
import { Binder, type Binding, indexVersion } from "./bindings";
import { withCode } from "./definitions";
import { absolutePath, idOfFile, type ListedFile, listMemoryFiles, readMemoryFile, shownPath } from "./files";
import { type ParsedMemory, parseMemory } from "./format";
import { isRetired, type Memory } from "./memory";

interface ReadFile extends ListedFile, Partial<ParsedMemory> {
  hash: number | null;
  problem?: string;
}

export interface MemoryChanges {
  removed: number[];
  added: (ReadFile & { bindings: Binding[] })[];
  /** Memories whose files are the same, but not what they are bound to. */
  rebound: (Pick<Memory, "status"> & Pick<ReadFile, "scope"> & { row: number; bindings: Binding[] })[];
}

/** Undefined if there are none. Without a store, everything is new. */
export function findChanges(
  workspace: Workspace,
  store: Store | undefined,
  mayAskGit = true,
): MemoryChanges | undefined {
  const rows = store?.all<{ row: number; version: string }>(
    "SELECT row, scope || ' ' || stamp || ' ' || file AS version FROM memories",
  );
  const outdated = new Map(rows?.map(({ row, version }) => [version, row]));
  const entries = listMemoryFiles(workspace)
    .filter(({ scope, stamp, file }) => !outdated.delete(`${scope} ${stamp} ${file}`))
    .map((listed) => readEntry(workspace, listed));
  const removed = [...outdated.values()];
  const version = indexVersion(workspace);
  const { root, checkout } = workspace;
  return withCode(workspace, (code) => {
    const binder = new Binder(root, code, version, checkout && mayAskGit ? new AbsentPaths(checkout, root) : undefined);
    const added = entries.map((entry) => ({ ...entry, bindings: entry.memory ? binder.bind(entry.memory) : [] }));
    const rebound = store ? rebind(store, binder, new Set(removed)) : [];
    return removed.length + added.length + rebound.length > 0 ? { removed, added, rebound } : undefined;
  });
}

function readEntry(workspace: Workspace, listed: ListedFile): ReadFile {
  let content: FileContent | undefined;
  const entry = (): ReadFile => ({
    ...listed,
    stamp: content?.stamp ?? listed.stamp,
    hash: content ? contentHash(content.bytes) : null,
  });
  try {
    content = readMemoryFile(workspace, listed);
    const shown = shownPath(workspace, absolutePath(workspace, listed));
    const { memory, ...notes } = parseMemory(shown, decodeText(content.bytes));
    return { ...entry(), memory: { ...memory, id: memory.id || idOfFile(listed) }, ...notes };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { ...entry(), problem: error.message };
  }
}

function rebind(store: Store, binder: Binder, removed: Set<number>): MemoryChanges["rebound"] {
  const rows = store
    .all<{ dependsOn: string; version: string }>(
      "SELECT DISTINCT depends_on AS dependsOn, version FROM bindings WHERE depends_on IS NOT NULL",
    )
    .filter(({ dependsOn, version }) => binder.versionOf(dependsOn) !== version)
    .flatMap(({ dependsOn }) => store.column<number>("SELECT row FROM bindings WHERE depends_on = ?", dependsOn));
  return [...new Set(rows).difference(removed)].flatMap((row) =>
    store
      .all<Pick<Memory, "status" | "title" | "body"> & Pick<ReadFile, "scope"> & { details: string }>(
        "SELECT status, scope, title, body, details FROM memories WHERE row = ?",
        row,
      )
      .map(({ details, ...memory }) => ({
        ...memory,
        row,
        bindings: binder.bind({ ...memory, ...JSON.parse(details) }),
      })),
  );
}

export function applyChanges(store: Store, { removed, added, rebound }: MemoryChanges): void {
  for (const row of removed) {
    store.run("DELETE FROM memories WHERE row = ?", row);
    store.run("DELETE FROM bindings WHERE row = ?", row);
    store.run("DELETE FROM memory_words WHERE rowid = ?", row);
  }
  for (const entry of added) insert(store, entry);
  for (const memory of rebound) replaceBindings(store, memory);
}

function insert(store: Store, entry: MemoryChanges["added"][number]): void {
  const { file, scope, stamp, hash, problem = null, memory, warnings, isConflicted, bindings } = entry;
  const row = store.run(
    "INSERT INTO memories (file, scope, stamp, hash, problem, is_recalled) VALUES (?, ?, ?, ?, ?, 0)",
    ...[file, scope, stamp, hash, problem],
  );
  if (!memory) return;
  const { id, kind, status, title, body, ...details } = memory;
  store.run(
    "UPDATE memories SET id = ?, kind = ?, status = ?, title = ?, body = ?, details = ? WHERE row = ?",
    ...[id, kind, status, title, body, JSON.stringify({ ...details, warnings, isConflicted }), row],
  );
  const words = storedTerms([title, body, ...memory.tags].join("\n"));
  store.run("INSERT INTO memory_words (rowid, words) VALUES (?, ?)", row, words);
  replaceBindings(store, { row, scope, status, bindings });
}

function replaceBindings(store: Store, memory: MemoryChanges["rebound"][number]): void {
  const { row, scope, bindings } = memory;
  store.run("DELETE FROM bindings WHERE row = ?", row);
  for (const [position, { type, key, state, recorded, line, dependsOn, version }] of bindings.entries()) {
    store.run(
      "INSERT INTO bindings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
      ...[row, position, type, key, state, recorded, line, dependsOn, version],
    );
  }
  // Private memories are seen from every branch, and their code may exist on only one.
  const anchors = bindings.filter(({ type }) => type !== "trigger");
  const isElsewhere = scope === "private" && anchors.length > 0 && anchors.every(({ state }) => state === "gone");
  store.run("UPDATE memories SET is_recalled = ? WHERE row = ?", Number(!isRetired(memory) && !isElsewhere), row);
}
