// The definitions of files as they are on disk, which the index may not hold yet, or may never be able to.
import { mayBeSource } from "../languages";
import { isSameCode } from "../languages/fingerprint";
import { nameOf, type Ref } from "../read-model/ref";
import { meantBy } from "../read-model/select";
import type { Store } from "../store/store";
import { readInside } from "../workspace/boundary";
import { type GitQuestion, runGit } from "../workspace/git";
import { contentHash } from "../workspace/text";
import type { Workspace } from "../workspace/workspace";
import { type Defined, type Definitions, IndexedDefinitions, withCode } from "./definitions";

const MAX_FILE_BYTES = 8 << 20;

/** A deleted one has no definitions. */
export interface SavedFile {
  path: string;
  definitions: Defined[];
  /** Why the index would not hold its symbols. */
  problem?: string;
}

/** The indexer's `readSavedFiles`, which is handed down because that layer lies above this one. */
export type ReadSavedFiles = (
  workspace: Workspace,
  paths: string[],
  isIndexed: (path: string) => boolean,
) => Promise<SavedFile[]>;

/** The files that differ from the index, by path. */
type SavedFiles = Map<string, SavedFile>;

/** Lets `read` see the index overlaid with the saved state of all files that may define what the selector names. */
export async function withSavedCode<Result>(
  workspace: Workspace,
  selector: Ref,
  readFiles: ReadSavedFiles,
  read: (definitions: Definitions, code: Store | undefined, unindexed: SavedFile[]) => Result,
): Promise<Result> {
  const saved: SavedFiles = new Map();
  const view = <Seen>(look: (definitions: Definitions, code: Store | undefined) => Seen): Seen =>
    withCode(workspace, (code) => look(overlay(code, saved), code));
  const matches = (): Defined[] => view((definitions) => meantBy(selector, definitions.named(nameOf(selector))));
  const load = async (paths: string[]): Promise<void> => {
    const sources = [...new Set(paths)].filter((path) => mayBeSource(path) && !saved.has(path));
    const files = sources.length > 0 ? await readFiles(workspace, sources, (path) => isIndexed(workspace, path)) : [];
    for (const file of files) saved.set(file.path, file);
  };

  await load([selector, ...matches()].flatMap(({ path }) => path ?? []));
  // Without an index, its namesakes have to be found too.
  const isKnown = matches().length > 0 && view((_, code) => code !== undefined);
  if (!isKnown) await load(filesMentioning(workspace.root, nameOf(selector)));
  const unindexed = [...saved.values()].filter(({ path, problem }) => problem && path === (selector.path ?? path));
  return view((definitions, code) => read(definitions, code, unindexed));
}

function filesMentioning(root: string, name: string): string[] {
  const args: GitQuestion = ["grep", "-lzIF", "--no-full-name", "--exclude-standard", "-e", name];
  const listed = runGit(root, [...args, "--untracked"]) ?? runGit(root, [...args, "--no-index"]) ?? "";
  return listed.split("\0").filter((path) => path !== "" && !/(^|\/)node_modules\//.test(path));
}

function isIndexed(workspace: Workspace, path: string): boolean {
  const sql = "SELECT hash FROM files WHERE path = ? AND problem IS NULL";
  const bytes = readInside(workspace.root, path, MAX_FILE_BYTES)?.bytes;
  return bytes !== undefined && contentHash(bytes) === withCode(workspace, (code) => code?.value(sql, path));
}

/** The index, with these files in place of its own. */
export function overlay(code: Store | undefined, saved: SavedFiles): Definitions {
  const indexed = code && new IndexedDefinitions(code);
  const fresh = [...saved.values()].flatMap(({ definitions }) => definitions);
  const merge = (old: Defined[] | undefined, fits: (defined: Defined) => boolean): Defined[] => [
    ...(old ?? []).filter(({ path }) => !saved.has(path)),
    ...fresh.filter(fits),
  ];
  return {
    named: (name) => merge(indexed?.named(name), (defined) => nameOf(defined) === name),
    inFile: (path) => merge(indexed?.inFile(path), (defined) => defined.path === path),
    copiesOf: (original) => merge(indexed?.copiesOf(original), (defined) => isSameCode(defined, original)),
  };
}
