// Changing a memory that exists: its text, its status, its scope and what it is bound to.
import { rmSync } from "node:fs";
import type { MemoryScope } from "../workspace/config";
import { UserError } from "../workspace/errors";
import { statOf } from "../workspace/files";
import { typedPath } from "../workspace/paths";
import { decodeText } from "../workspace/text";
import type { Workspace } from "../workspace/workspace";
import { readMemories } from "./cache";
import { absolutePath, placeOf, readMemoryFile, shownPath } from "./files";
import { changeMemory, parseMemory, plainSelector } from "./format";
import { refOfEntry } from "./imprint";
import { type Bindings, cleanFields, cleanList, type Memory, type StoredMemory } from "./memory";
import { lockMemoryFiles, readBack, type Saved, writeMemoryFile } from "./save";
import { requireMemory } from "./stored";
import { resolveTargets, type Targets } from "./targets";

/** What is undefined stays as it is. */
export interface Edit extends Partial<Pick<Memory, "kind" | "title" | "body" | "status" | "confidence" | "tags">> {
  scope?: MemoryScope;
  /** Each list that is given replaces the memory's own, and anchors that are gone are dropped. */
  bind?: Partial<Bindings>;
  /** Makes `bind` replace only this symbol, path or trigger. */
  from?: string;
  /** Says that the memory holds for the code as it is now. */
  confirm?: boolean;
}

/** `name` is the memory's id or file. */
export async function updateMemory(workspace: Workspace, name: string, edit: Edit): Promise<Saved> {
  const { scope, bind, from, confirm, ...given } = edit;
  const fields = cleanFields(given);
  using _lock = await lockMemoryFiles(workspace);
  const memory = await readMemories(workspace, (store) => requireMemory(workspace, store, name));
  const isRebound = bind !== undefined || from !== undefined || confirm;
  const changes: Partial<Memory> = {
    // An id that came from the file's place must outlast a change of scope.
    ...(scope && { id: memory.id }),
    ...fields,
    ...(confirm && memory.status === "stale" && !fields.status && { status: "active" }),
    ...(isRebound && (await nextTargets(workspace, memory, edit))),
  };

  const place = placeOf(workspace, memory);
  const shown = shownPath(workspace, memory.file);
  const before = decodeText(readMemoryFile(workspace, place).bytes);
  const old = parseMemory(shown, before).memory;
  const differs = ([key, value]: [string, unknown]): boolean => !Bun.deepEquals(value, old[key as keyof Memory]);
  const after = changeMemory(shown, before, Object.fromEntries(Object.entries(changes).filter(differs)));
  // Nothing is written that would not read back.
  parseMemory(shown, after);

  const target = { ...place, scope: scope ?? place.scope };
  const isMoved = target.scope !== place.scope;
  if (isMoved && statOf(absolutePath(workspace, target))) {
    throw new UserError(`${absolutePath(workspace, target)} exists already. Delete one of the two files.`);
  }
  if (isMoved || after !== before) writeMemoryFile(workspace, target, after);
  if (isMoved) rmSync(memory.file);
  const taken = (changes.fingerprints ?? []).filter((entry) => !old.fingerprints.includes(entry));
  return await readBack(workspace, target, taken.map(refOfEntry));
}

async function nextTargets(workspace: Workspace, memory: StoredMemory, edit: Edit): Promise<Targets> {
  const { bind = {}, from, confirm } = edit;
  const dropped = from === undefined ? replacedBy(memory, edit) : [requireBinding(memory, from)];
  const stays = (recorded: string): boolean => !dropped.includes(recorded);
  const anchors = memory.anchors.filter(({ recorded }) => stays(recorded));
  const gone = confirm && anchors.find(({ state }) => state === "gone");
  if (gone) {
    const remedy = `\`rag-rat memory doctor\` lists candidates for \`rag-rat memory rebind ${memory.id}\`.`;
    throw new UserError(`${memory.id} cannot be confirmed, because ${gone.recorded} is gone. ${remedy}`);
  }
  const confirmed = confirm ? anchors.flatMap(({ type, target }) => (type === "symbol" ? target : [])) : [];
  const added = await resolveTargets(workspace, { ...bind, symbols: [...confirmed, ...(bind.symbols ?? [])] });
  const symbols = confirm ? [] : memory.symbols.filter((ref) => stays(ref) && !added.symbols.includes(ref));
  return {
    symbols: [...symbols, ...added.symbols],
    paths: cleanList([...memory.paths.filter(stays), ...added.paths]),
    triggers: cleanList([...memory.triggers.filter(stays), ...added.triggers]),
    fingerprints: [
      ...memory.fingerprints.filter((entry) => symbols.includes(refOfEntry(entry))),
      ...added.fingerprints,
    ],
  };
}

function replacedBy(memory: StoredMemory, { bind }: Edit): string[] {
  if (!bind) return [];
  const isAnchored = bind.symbols !== undefined || bind.paths !== undefined;
  return [
    ...(["symbols", "paths", "triggers"] as const).flatMap((list) => (bind[list] ? memory[list] : [])),
    ...memory.anchors.flatMap(({ state, recorded }) => (isAnchored && state === "gone" ? recorded : [])),
  ];
}

function requireBinding(memory: StoredMemory, text: string): string {
  const anchors = memory.anchors.filter(({ type, target, recorded }) =>
    type === "path"
      ? typedPath(recorded) === typedPath(text)
      : [target, recorded].some((ref) => ref === plainSelector(text) || ref.endsWith(`::${plainSelector(text)}`)),
  );
  const [found, ...others] = new Set([
    ...anchors.map(({ recorded }) => recorded),
    ...memory.triggers.filter((trigger) => trigger === text),
  ]);
  if (found !== undefined && others.length === 0) return found;
  const all = [...memory.symbols, ...memory.paths, ...memory.triggers].join(", ") || "none";
  throw new UserError(`${text} does not name one binding of ${memory.id}. Its bindings are: ${all}.`);
}
