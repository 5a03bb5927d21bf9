// What the MEMORIES database lacks, worked out before any of it is written.
import { readSnapshot } from "../store/read";
import { CODE } from "../store/schema";
import type { Store } from "../store/store";
import { phraseKey, storedTerms } from "../store/words";
import { UserError } from "../workspace/errors";
import { type FileContent, stampOf, statOf } from "../workspace/files";
import { typedPath } from "../workspace/paths";
import { contentHash, decodeText } from "../workspace/text";
import type { Workspace } from "../workspace/workspace";
import { type Location, locatePath, locateSymbol } from "./anchors";
import { absolutePath, listMemoryFiles, type MemoryFile, readMemoryFile, shownPath } from "./files";
import { parseMemory } from "./format";
import { isRetired, type Memory } from "./memory";

interface Binding extends Location {
  type: "symbol" | "path" | "trigger" | "repository";
  recorded: string;
}

interface Entry extends MemoryFile {
  stamp: string;
  hash: number | null;
  problem: string | null;
  memory: Memory | undefined;
  bindings: Binding[];
}

interface Changes {
  removed: number[];
  added: Entry[];
  moved: (Binding & { row: number; position: number })[];
}

/** Undefined if there are none. Without a store, everything is new. */
export function findChanges(workspace: Workspace, store: Store | undefined): Changes | undefined {
  const rows = store?.all<MemoryFile & { row: number; stamp: string }>("SELECT row, scope, file, stamp FROM memories");
  const outdated = new Map(rows?.map((row) => [`${row.scope}/${row.file}`, row]));
  const unread = listMemoryFiles(workspace).filter((place) => {
    const key = `${place.scope}/${place.file}`;
    return !(outdated.get(key)?.stamp === stampOn(workspace, place) && outdated.delete(key));
  });
  const removed = [...outdated.values()].map(({ row }) => row);
  return readSnapshot(workspace, CODE, (code) => {
    const locate = ({ type, recorded }: Pick<Binding, "type" | "recorded">): Location =>
      type === "symbol" ? locateSymbol(code, recorded) : locatePath(workspace.root, typedPath(recorded) ?? "");
    const added = unread.map((place) => readEntry(workspace, place, locate));
    const anchors = store?.all<Changes["moved"][number]>("SELECT * FROM bindings WHERE type IN ('symbol', 'path')");
    const moved = (anchors ?? []).flatMap((old) => {
      const now = locate(old);
      return now.key === old.key && now.state === old.state && now.line === old.line ? [] : [{ ...old, ...now }];
    });
    return removed.length + added.length + moved.length > 0 ? { removed, added, moved } : undefined;
  });
}

function stampOn(workspace: Workspace, place: MemoryFile): string {
  const stat = statOf(absolutePath(workspace, place));
  return stat ? stampOf(stat) : "";
}

function readEntry(
  workspace: Workspace,
  place: MemoryFile,
  locate: (binding: Pick<Binding, "type" | "recorded">) => Location,
): Entry {
  let content: FileContent | undefined;
  let memory: Memory | undefined;
  let problem: string | null = null;
  try {
    content = readMemoryFile(workspace, place);
    memory = parseMemory(shownPath(workspace, absolutePath(workspace, place)), decodeText(content.bytes)).memory;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    problem = error.message;
  }
  const fixed = (type: Binding["type"], recorded: string, key: string): Binding => {
    return { type, recorded, key, state: "current", line: null };
  };
  const anchor = (type: Binding["type"], recorded: string): Binding => {
    return { type, recorded, ...locate({ type, recorded }) };
  };
  const bindings = [
    ...(memory?.symbols ?? []).map((symbol) => anchor("symbol", symbol)),
    ...(memory?.paths ?? []).map((path) => (path === "." ? fixed("repository", path, "") : anchor("path", path))),
    ...(memory?.triggers ?? []).map((trigger) => fixed("trigger", trigger, phraseKey(trigger))),
  ];
  if (memory && bindings.length === 0) bindings.push(fixed("repository", "", ""));
  const stamp = content?.stamp ?? stampOn(workspace, place);
  return { ...place, stamp, hash: content ? contentHash(content.bytes) : null, problem, memory, bindings };
}

export function applyChanges(store: Store, { removed, added, moved }: Changes): void {
  for (const { row, position, key, state, line } of moved) {
    store.run(
      "UPDATE bindings SET key = ?, state = ?, line = ? WHERE row = ? AND position = ?",
      key,
      state,
      line,
      row,
      position,
    );
  }
  for (const row of removed) {
    store.run("DELETE FROM memories WHERE row = ?", row);
    store.run("DELETE FROM bindings WHERE row = ?", row);
    store.run("DELETE FROM memory_words WHERE rowid = ?", row);
  }
  for (const entry of added) insert(store, entry);
}

function insert(store: Store, { file, scope, stamp, hash, problem, memory, bindings }: Entry): void {
  const row = store.run(
    "INSERT INTO memories (file, scope, stamp, hash, problem, is_recalled) VALUES (?, ?, ?, ?, ?, 0)",
    ...[file, scope, stamp, hash, problem],
  );
  if (!memory) return;
  const { id, kind, status, title, body, fingerprints: _, ...details } = memory;
  store.run(
    "UPDATE memories SET id = ?, kind = ?, status = ?, title = ?, body = ?, details = ?, is_recalled = ? WHERE row = ?",
    ...[id, kind, status, title, body, JSON.stringify(details), Number(!isRetired(memory)), row],
  );
  const words = storedTerms([title, body, ...memory.tags].join("\n"));
  store.run("INSERT INTO memory_words (rowid, words) VALUES (?, ?)", row, words);
  for (const [position, { type, key, state, recorded, line }] of bindings.entries()) {
    store.run(
      "INSERT INTO bindings (row, position, type, key, state, recorded, line) VALUES (?, ?, ?, ?, ?, ?, ?)",
      ...[row, position, type, key, state, recorded, line],
    );
  }
}
