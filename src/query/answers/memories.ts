// Memories as part of an answer about code.
import { readMemories } from "../../memory/cache";
import type { Anchor, StoredMemory } from "../../memory/memory";
import { memoryJson, renderSummary } from "../../memory/render";
import { selectRows } from "../../memory/stored";
import { Bindings, type Bound } from "../../read-model/bindings";
import type { Contact } from "../../read-model/contact";
import { Disk } from "../../read-model/disk";
import { readIndex } from "../../read-model/index";
import { recall } from "../../read-model/recall";
import { parseRef } from "../../read-model/ref";
import { select } from "../../read-model/select";
import { readSnapshot } from "../../store/read";
import { CODE } from "../../store/schema";
import { clip, oneLine } from "../../workspace/text";
import type { Workspace } from "../../workspace/workspace";
import { type Listing, type Section, section } from "./answer";

const BODY_CHARS = 400;

/** The most specific first. */
export function memoriesAbout(
  workspace: Workspace,
  contacts: Contact[],
  limit: number,
): Promise<Listing<StoredMemory>> {
  return listMemories(workspace, limit, (bindings) =>
    readIndex(workspace, (index) => recall(index, bindings, contacts)),
  );
}

export function repositoryMemories(workspace: Workspace, limit: number): Promise<Listing<StoredMemory>> {
  return listMemories(workspace, limit, (bindings) => bindings.at("repository", [""]));
}

function listMemories(
  workspace: Workspace,
  limit: number,
  find: (bindings: Bindings) => Bound[],
): Promise<Listing<StoredMemory>> {
  return readMemories(workspace, (store) => {
    const rows = find(new Bindings(store)).map(({ row }) => row);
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
      const symbol = select(code, parseRef(anchor.target)).find(({ line }) => line === anchor.line);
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
