// The definitions of files as they are on disk, which the index may not hold yet, or may never be able to.
import { languageOf } from "../languages";
import { fingerprintOf, isSameCode } from "../languages/fingerprint";
import type { Store } from "../store/store";
import { nameOf, type Selector } from "../store/symbols";
import { readInside } from "../workspace/boundary";
import { type GitQuestion, runGit } from "../workspace/git";
import { contentHash, decodeText } from "../workspace/text";
import type { Workspace } from "../workspace/workspace";
import { type Defined, type Definitions, IndexedDefinitions, select, withCode } from "./definitions";

const MAX_FILE_BYTES = 8 << 20;
const PARSE_DEADLINE_MS = 10_000;

/** The files that differ from the index, by path. A deleted one has no definitions. */
type Saved = Map<string, Defined[]>;

/** Lets `read` see the index overlaid with the saved state of all files that may define what the selector names. */
export async function withSavedCode<Result>(
  workspace: Workspace,
  selector: Selector,
  read: (definitions: Definitions, code: Store | undefined) => Result,
): Promise<Result> {
  const saved: Saved = new Map();
  const view = <Seen>(look: (definitions: Definitions, code: Store | undefined) => Seen): Seen =>
    withCode(workspace, (code) => look(overlay(code, saved), code));
  const matches = (): Defined[] => view((definitions) => select(definitions, selector));

  await load(workspace, selector.path === undefined ? matches().map(({ path }) => path) : [selector.path], saved);
  // Without an index, its namesakes have to be found too.
  const isKnown = (selector.path !== undefined || matches().length > 0) && view((_, code) => code !== undefined);
  if (!isKnown) await load(workspace, filesMentioning(workspace.root, nameOf(selector)), saved);
  return view(read);
}

function filesMentioning(root: string, name: string): string[] {
  const args: GitQuestion = ["grep", "-lzIF", "--no-full-name", "--exclude-standard", "-e", name];
  const listed = runGit(root, [...args, "--untracked"]) ?? runGit(root, [...args, "--no-index"]) ?? "";
  return listed.split("\0").filter((path) => path !== "" && !/(^|\/)node_modules\//.test(path));
}

async function load(workspace: Workspace, paths: string[], saved: Saved): Promise<void> {
  for (const path of new Set(paths)) {
    const language = languageOf(path);
    if (!language || saved.has(path)) continue;
    const bytes = readInside(workspace.root, path, MAX_FILE_BYTES)?.bytes ?? new Uint8Array();
    const indexedHash = withCode(workspace, (code) => code?.value("SELECT hash FROM files WHERE path = ?", path));
    if (indexedHash === contentHash(bytes)) continue;
    const source = decodeText(bytes);
    const { extractFacts } = await import("../languages/extract");
    const facts = await extractFacts(language, path, source, PARSE_DEADLINE_MS).catch(() => undefined);
    const file = { language: language.name, source, comments: facts?.comments ?? [] };
    const definitions = (facts?.definitions ?? []).map((definition) => {
      return { path, qualified: definition.qualified, line: definition.line, ...fingerprintOf(file, definition) };
    });
    saved.set(path, definitions);
  }
}

function overlay(code: Store | undefined, saved: Saved): Definitions {
  const indexed = code && new IndexedDefinitions(code);
  const fresh = [...saved.values()].flat();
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
