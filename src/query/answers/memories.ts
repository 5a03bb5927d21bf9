// Memories as part of an answer about code.
import { readMemories } from "../../memory/cache";
import type { Anchor, StoredMemory } from "../../memory/memory";
import { memoryJson, renderSummary } from "../../memory/render";
import { selectRows } from "../../memory/stored";
import { readSnapshot } from "../../store/read";
import { CODE } from "../../store/schema";
import { parseSelector, refOf, type SymbolRow, selectSymbols } from "../../store/symbols";
import { phraseKey } from "../../store/words";
import { lineage } from "../../workspace/paths";
import { clip, oneLine } from "../../workspace/text";
import type { Workspace } from "../../workspace/workspace";
import { Disk } from "../disk";
import { type Listing, type Section, section } from "./answer";

/** A binding's type, and the least and the greatest of its keys. */
type Keys = [type: string, from: string, to?: string];

const BODY_CHARS = 400;

const BOUND = `SELECT m.row FROM bindings b CROSS JOIN memories m ON m.row = b.row
  WHERE b.type = ? AND b.key BETWEEN ? AND ? AND m.is_recalled ORDER BY m.file`;

/** The most specific first: on it, on what holds it, on its members, on its name, and on its file and folders. */
export function memoriesAbout(
  workspace: Workspace,
  symbol: SymbolRow,
  { holders, members }: Record<"holders" | "members", { path: string; qualified: string }[]>,
  limit: number,
): Promise<Listing<StoredMemory>> {
  const { path, name, qualified } = symbol;
  const ref = refOf(symbol);
  return boundMemories(workspace, limit, [
    ...[symbol, ...holders].map((place): Keys => ["symbol", refOf(place)]),
    ["symbol", `${ref}.`, `${ref}/`],
    ...members.filter((member) => member.path !== path).map((member): Keys => ["symbol", refOf(member)]),
    ...[qualified, name].map((phrase): Keys => ["trigger", phraseKey(phrase)]),
    ...lineage(path).map((place): Keys => ["path", place]),
  ]);
}

export function repositoryMemories(workspace: Workspace, limit: number): Promise<Listing<StoredMemory>> {
  return boundMemories(workspace, limit, [["repository", ""]]);
}

function boundMemories(workspace: Workspace, limit: number, keys: Keys[]): Promise<Listing<StoredMemory>> {
  return readMemories(workspace, (store) => {
    const rows = [...new Set(keys.flatMap(([type, from, to = from]) => store.column<number>(BOUND, type, from, to)))];
    const items = checkedOnDisk(workspace, selectRows(workspace, store, rows.slice(0, limit)));
    return { total: rows.length, lower_bound: false, items };
  });
}

/** Anchors are placed by the index, which may be behind the files. */
export function checkedOnDisk(workspace: Workspace, memories: StoredMemory[]): StoredMemory[] {
  const disk = new Disk(workspace.root);
  return readSnapshot(workspace, CODE, (code) => {
    const check = (anchor: Anchor): Anchor => {
      if (!code || anchor.line === undefined) return anchor;
      const symbol = selectSymbols(code, parseSelector(anchor.target)).find(({ line }) => line === anchor.line);
      const line = symbol && disk.locate(symbol)?.line;
      return { ...anchor, line, state: symbol && line === undefined ? "stale" : anchor.state };
    };
    return memories.map((memory) => ({ ...memory, anchors: memory.anchors.map(check) }));
  });
}

export function memoriesJson(memories: Listing<StoredMemory>): Listing<object> {
  return { ...memories, items: memories.items.map(memoryJson) };
}

export function memorySection(title: string, memories: Listing<StoredMemory>): Section {
  return section(title, memories, (memory) => [
    ...renderSummary(memory).split("\n"),
    ...(memory.body ? [clip(oneLine(memory.body), BODY_CHARS)] : []),
  ]);
}
