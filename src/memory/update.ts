// Changing a memory that exists: its text, its status, its scope and what it is bound to.
import { rmSync } from "node:fs";
import { makeDirectoryInside } from "../workspace/boundary";
import type { MemoryScope } from "../workspace/config";
import { UserError } from "../workspace/errors";
import { statOf } from "../workspace/files";
import { typedPath } from "../workspace/paths";
import { decodeText } from "../workspace/text";
import type { Workspace } from "../workspace/workspace";
import { readMemories } from "./cache";
import { sidesOf } from "./conflict";
import { absolutePath, boundaryOf, placeOf, readMemoryFile, shownPath } from "./files";
import { parseMemory, plainSelector } from "./format";
import { refOfEntry } from "./imprint";
import { type Anchor, type BoundTo, cleanFields, cleanList, type Memory, type StoredMemory } from "./memory";
import { rewrite } from "./rewrite";
import { readBack, type Saved, writeMemoryFile } from "./save";
import type { ReadSavedFiles } from "./saved-code";
import { requireMemory } from "./stored";
import { resolveTargets, type Targets } from "./targets";
import { lockMemoryFiles } from "./writers";

/** What is undefined stays as it is. */
export interface MemoryEdit
  extends Partial<Pick<Memory, "kind" | "title" | "body" | "status" | "confidence" | "tags">> {
  scope?: MemoryScope;
  /** Each list that is given replaces the memory's own, and anchors that are gone are dropped. */
  bind?: Partial<BoundTo>;
  /** Makes `bind` replace only this symbol, path or trigger. */
  from?: string;
  /** Says that the memory holds for the code as it is now. */
  confirm?: boolean;
}

/** `name` is the memory's id or file. */
export async function updateMemory(
  workspace: Workspace,
  name: string,
  edit: MemoryEdit,
  readFiles: ReadSavedFiles,
): Promise<Saved> {
  const { scope, bind, from, confirm, ...given } = edit;
  const fields = cleanFields(given);
  if (scope === "shared") makeDirectoryInside(boundaryOf(workspace, scope), workspace.sharedMemories);
  using lock = await lockMemoryFiles(workspace);
  const memory = await readMemories(workspace, (store) => requireMemory(workspace, store, name));
  const isRebound = bind !== undefined || from !== undefined || confirm;
  const changes: Partial<Memory> = {
    // An id that came from the file's place must outlast a change of scope.
    ...(scope && { id: memory.id }),
    ...fields,
    ...(confirm && memory.status === "stale" && !fields.status && { status: "active" }),
    ...(isRebound && (await nextTargets(workspace, memory, { ...edit, ...fields }, readFiles))),
  };

  const place = placeOf(workspace, memory);
  const content = rewrite(shownPath(workspace, memory.file), readMemoryFile(workspace, place).bytes, changes);
  const target = { ...place, scope: scope ?? place.scope };
  const isMoved = target.scope !== place.scope;
  if (isMoved && statOf(absolutePath(workspace, target))) {
    throw new UserError(`${absolutePath(workspace, target)} exists already. Delete one of the two files.`);
  }
  if (isMoved || content.isChanged) writeMemoryFile(workspace, lock, target, content.bytes);
  if (isMoved) rmSync(memory.file);
  const taken = (changes.fingerprints ?? []).filter((entry) => !memory.fingerprints.includes(entry));
  return await readBack(workspace, target, taken.map(refOfEntry));
}

async function nextTargets(
  workspace: Workspace,
  memory: StoredMemory,
  edit: MemoryEdit,
  readFiles: ReadSavedFiles,
): Promise<Targets> {
  const { bind = {}, from, confirm, title = memory.title, body = memory.body } = edit;
  const dropped = [
    ...(from === undefined ? replacedBy(memory, edit) : [requireBinding(memory, from)]),
    ...(confirm && memory.isConflicted ? supersededInMerge(workspace, memory) : []),
  ];
  const stays = (recorded: string): boolean => !dropped.includes(recorded);
  const anchors = memory.anchors.filter(({ recorded }) => stays(recorded));
  const gone = confirm && anchors.find(({ state }) => state === "gone");
  if (gone) {
    const remedy = `\`rag-rat memory doctor\` lists candidates for \`rag-rat memory rebind ${memory.id}\`.`;
    throw new UserError(`${memory.id} cannot be confirmed, because ${gone.recorded} is gone. ${remedy}`);
  }
  const confirmed = confirm ? anchors.filter(({ state }) => state !== "unchecked") : [];
  const confirmedAt = (path: string): Anchor | undefined => confirmed.find(({ recorded }) => recorded === path);
  const triggers = cleanList([...memory.triggers.filter(stays), ...(bind.triggers ?? [])]);
  const wanted = [
    ...confirmed.flatMap(({ type, target }) => (type === "symbol" ? target : [])),
    ...(bind.symbols ?? []),
  ];
  const added = await resolveTargets(workspace, { ...bind, symbols: wanted }, { title, body, triggers }, readFiles);
  const symbols = memory.symbols.filter((ref) => stays(ref) && !confirmedAt(ref) && !added.symbols.includes(ref));
  const paths = memory.paths.filter(stays).map((path) => confirmedAt(path)?.target ?? path);
  return {
    symbols: [...symbols, ...added.symbols],
    paths: cleanList([...paths, ...added.paths]),
    triggers,
    fingerprints: [
      ...memory.fingerprints.filter((entry) => symbols.includes(refOfEntry(entry))),
      ...added.fingerprints,
    ],
  };
}

/** What only one side of a conflict names, and is gone: the other side has recorded what became of it. */
function supersededInMerge(workspace: Workspace, memory: StoredMemory): string[] {
  const text = decodeText(readMemoryFile(workspace, placeOf(workspace, memory)).bytes);
  const sides = sidesOf(text).map((side) => parseMemory(memory.file, side).memory);
  const gone = memory.anchors.flatMap(({ state, recorded }) => (state === "gone" ? recorded : []));
  if (gone.length === memory.anchors.length) return [];
  return gone.filter((recorded) => !sides.every(({ symbols, paths }) => [...symbols, ...paths].includes(recorded)));
}

function replacedBy(memory: StoredMemory, { bind }: MemoryEdit): string[] {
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
      ? [target, recorded].some((path) => typedPath(path) === typedPath(text))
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
