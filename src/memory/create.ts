// Recording a new memory.
import { readSnapshot } from "../store/read";
import { CODE } from "../store/schema";
import { parseSelector, refOf, selectSymbols } from "../store/symbols";
import type { MemoryScope } from "../workspace/config";
import { UserError } from "../workspace/errors";
import { typedPath } from "../workspace/paths";
import type { Workspace } from "../workspace/workspace";
import { readMemories } from "./cache";
import { fileNameFor, writeMemoryFile } from "./files";
import { printMemory } from "./format";
import { type Bindings, findFault, idFrom, type Memory, type StoredMemory, trimBody } from "./memory";
import { requireMemory } from "./stored";

/** Symbols are `name`, `Type.name` or `path::Type.name`. Paths are absolute or relative to the root. */
export interface Draft
  extends Pick<Memory, "kind" | "title">,
    Partial<Bindings & Pick<Memory, "body" | "confidence" | "source" | "tags">> {
  /** The config's, unless given. */
  scope?: MemoryScope;
}

export interface Created {
  memory: StoredMemory;
  /** The same memory existed already, and is returned in place of a new one. */
  duplicate: boolean;
}

export async function createMemory(workspace: Workspace, draft: Draft): Promise<Created> {
  const memory: Memory = {
    id: idFrom(crypto.getRandomValues(new Uint8Array(8))),
    kind: draft.kind,
    title: draft.title.trim(),
    body: trimBody(draft.body ?? ""),
    status: "active",
    confidence: draft.confidence,
    source: draft.source,
    tags: draft.tags ?? [],
    symbols: (draft.symbols ?? []).map((symbol) => requireSymbol(workspace, symbol)),
    paths: (draft.paths ?? []).map((path) => typedPath(path) || "."),
    triggers: draft.triggers ?? [],
    fingerprints: [],
  };
  const fault = findFault(memory);
  if (fault) throw new UserError(`The ${fault.join(" ")}`);
  const scope = draft.scope ?? workspace.config.memory.scope;
  writeMemoryFile(workspace, { scope, file: fileNameFor(memory.title, memory.id) }, printMemory(memory));
  return {
    memory: await readMemories(workspace, (store) => requireMemory(workspace, store, memory.id)),
    duplicate: false,
  };
}

function requireSymbol(workspace: Workspace, text: string): string {
  const symbols = readSnapshot(workspace, CODE, (code) => (code ? selectSymbols(code, parseSelector(text)) : []));
  const [ref, ...others] = new Set(symbols.map(refOf));
  if (!ref) throw new UserError(`There is no symbol ${text}. Check its spelling, or run \`rag-rat index\`.`);
  if (others.length > 0) throw new UserError(`${text} is ambiguous. Name one of: ${[ref, ...others].join(", ")}`);
  return ref;
}
