// Turns the symbols and paths that someone names into what a memory file records.
import { isAbsolute } from "node:path";
import { nameOf, parseRef, type Ref, refOf } from "../read-model/ref";
import { meantBy, select } from "../read-model/select";
import { suggestionFor } from "../read-model/suggest";
import type { Store } from "../store/store";
import { statInside } from "../workspace/boundary";
import { UserError } from "../workspace/errors";
import { isGlob, isTooComplex } from "../workspace/globs";
import { pathInside, realPath, typedPath } from "../workspace/paths";
import type { Workspace } from "../workspace/workspace";
import type { Defined } from "./definitions";
import { focusEntry, type MemoryText, sourcesIn } from "./focus";
import { printImprint, takeImprint } from "./imprint";
import { type BoundTo, cleanList, type Memory } from "./memory";
import { type ReadSavedFiles, type SavedFile, withSavedCode } from "./saved-code";

export type Targets = BoundTo & Pick<Memory, "fingerprints">;

const MAX_CANDIDATES = 20;

/** Throws if a symbol or path does not exist, or a symbol is ambiguous. */
export async function resolveTargets(
  workspace: Workspace,
  given: Partial<BoundTo>,
  about: MemoryText,
  readFiles: ReadSavedFiles,
): Promise<Targets> {
  const symbols = new Map<string, string[]>();
  for (const text of given.symbols ?? []) symbols.set(...(await resolveSymbol(workspace, text, about, readFiles)));
  return {
    symbols: [...symbols.keys()],
    paths: cleanList(given.paths?.map((path) => resolvePath(workspace, path))),
    triggers: cleanList(given.triggers),
    fingerprints: [...symbols.values()].flat(),
  };
}

function resolveSymbol(
  workspace: Workspace,
  text: string,
  about: MemoryText,
  readFiles: ReadSavedFiles,
): Promise<[ref: string, fingerprints: string[]]> {
  const selector = selectorOf(workspace, text);
  return withSavedCode(workspace, selector, readFiles, (definitions, code, unindexed) => {
    const meant = (ref: Ref): Defined[] => meantBy(ref, definitions.named(nameOf(ref)));
    const saved = meant(selector);
    // Only the index knows what a type inherits.
    const all = saved.length > 0 || !code ? saved : select(code, selector).flatMap(meant);
    const groups = [...Map.groupBy(new Set(all), refOf)];
    const [ref, overloads] = groups[0] ?? [];
    if (!ref || !overloads?.[0]) throw missing(text, selector, code, unindexed);
    if (groups.length > 1) throw ambiguous(text, groups);
    const imprints = overloads.map((symbol) => takeImprint(definitions, symbol, code !== undefined));
    const focus = focusEntry(definitions, sourcesIn(workspace.root), ref, overloads[0], about) ?? "";
    return [ref, cleanList([...imprints.map((imprint) => printImprint(ref, imprint)), focus])];
  });
}

/** Like `parseRef`, but the path may be absolute. */
export function selectorOf(workspace: Workspace, text: string): Ref {
  const selector = parseRef(text);
  if (selector.qualified === "") throw new UserError(`"${text}" names no symbol. Give name, Type.name or path::name.`);
  if (selector.path === undefined) return selector;
  return { ...selector, path: storedPath(workspace, text.slice(0, text.indexOf("::"))) };
}

function missing(text: string, selector: Ref, code: Store | undefined, [unindexed]: SavedFile[]): UserError {
  const hint = code ? suggestionFor(code, selector) : "";
  const cause = unindexed ? ` ${unindexed.path} is not indexed: ${unindexed.problem}.` : "";
  return new UserError(
    `There is no symbol ${text}.${cause}${hint} What has no definition can be bound as a path or a trigger.`,
  );
}

function ambiguous(text: string, groups: [string, Defined[]][]): UserError {
  const lines = groups.slice(0, MAX_CANDIDATES).map(([ref, [first]]) => `\n  ${ref} (line ${first?.line})`);
  const more = groups.length > MAX_CANDIDATES ? `\n  and ${groups.length - MAX_CANDIDATES} more` : "";
  return new UserError(`${text} is ambiguous. Name one of these:${lines.join("")}${more}`);
}

/** `text` is absolute or relative to the root, and need not exist. */
export function storedPath({ root }: Workspace, text: string): string {
  const path = isAbsolute(text.trim()) ? pathInside(root, realPath(text.trim())) : typedPath(text);
  if (path === undefined) throw new UserError(`${text} is outside ${root}. Name a path inside it.`);
  return path;
}

function resolvePath(workspace: Workspace, text: string): string {
  if (text.trim() === "") throw new UserError("The path is empty. Name a file or folder, or . for the repository.");
  const path = storedPath(workspace, text);
  const stat = statInside(workspace.root, path);
  if (!stat && isGlob(path)) return plainGlob(path);
  if (!stat)
    throw new UserError(`There is no ${path} in ${workspace.root}. Name a file or folder that exists, or a glob.`);
  return path === "" ? "." : path + (stat.isDirectory() ? "/" : "");
}

/** As its file will be read: all that is in a folder is that folder. */
function plainGlob(glob: string): string {
  if (isTooComplex(glob)) throw new UserError(`The glob ${glob} is too long, or has over three braces. Split it up.`);
  return glob.replace(/(?<=^|\/)\*\*?$/, "") || ".";
}
