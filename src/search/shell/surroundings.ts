// What a command finds around it when it runs, and what the whole command line has come to at its end.

import { type Argument, lists } from "../options";
import { MAX_COMMAND_CHARS } from "../prefilter";
import type { FileRead, FileUses, FileWrite, Search } from "../search";
import { changeDirectory, expandPath, type ShellLocation, startingAt } from "./location";
import { type Contents, type Files, joined, type Stream, UNKNOWN } from "./stream";

export const MAX_SEARCHES = 16;
export const MAX_READS = 32;
export const MAX_WRITES = 32;
const MAX_DEPTH = 48;
/** Loops and variables multiply a command, so all its parts draw on one allowance, counted in characters. */
const MAX_WORK = 4 * MAX_COMMAND_CHARS;
const WORK_PER_STEP = 24;

export interface Shell {
  location: ShellLocation;
  /** Those whose value is known, each as an array. A change replaces the map, so subshells can share it. */
  variables: ReadonlyMap<string, Argument[]>;
}

export interface Surroundings {
  /** Shared by the commands of one shell, so that a `cd` reaches those after it. */
  shell: Shell;
  depth: number;
  stdin?: Stream;
  /** The files that `xargs` or `find` puts where `placeholder` stands. */
  fed?: { files: Files; placeholder: string };
  /** An outer shell has expanded something in this script, whatever its own quotes say. */
  expanded?: boolean;
  /** Shared by the whole command line. */
  record: {
    searches: Search[];
    writes: FileWrite[];
    /** What each `$(…)` last printed, by its text. */
    substituted: Map<string, Stream>;
    workLeft: number;
  };
  /** Those that the script has defined, by name. */
  functions: Map<string, (around: Surroundings) => Stream>;
  runScript(script: string, around: Surroundings): Stream;
}

/** Follows a command line without running it. What it prints at the end is what the agent sees. */
export function usesOf(
  command: string,
  cwd: string,
  home: string | undefined,
  runScript: Surroundings["runScript"],
  top?: string,
): FileUses {
  if (command.length > MAX_COMMAND_CHARS) return { searches: [], reads: [], writes: [] };
  const record: Surroundings["record"] = { searches: [], writes: [], substituted: new Map(), workLeft: MAX_WORK };
  const shell = { location: { ...startingAt(cwd, home), top }, variables: new Map() };
  const shown = runScript(command, { shell, depth: 0, record, functions: new Map(), runScript });
  const reads = shown.flatMap((piece) => (piece.holds === "contents" ? readsIn(piece) : []));
  return {
    searches: distinct(record.searches.map((search) => asShown(search, shown))),
    reads: distinct(reads.slice(0, 4 * MAX_READS)).slice(0, MAX_READS),
    writes: record.writes,
  };
}

function asShown(search: Search, shown: Stream): Search {
  const hits = shown.find((piece) => piece.holds === "hits" && piece.search === search);
  if (hits?.holds !== "hits") return { ...search, prints: "nothing" };
  return hits.isFiltered ? { ...search, prints: "nothing", isFiltered: true } : search;
}

function readsIn({ files, directory, lines, landmark }: Contents): FileRead[] {
  const part = { ...(lines.length > 0 && { lines }), ...(landmark && { landmark }) };
  return pathsOf(files).map((path) => ({ path, directory, ...part }));
}

/** The files as paths with shell globs; none if that cannot be said. */
function pathsOf({ paths, globs, maxDepth, hasUnknownFilter }: Files): string[] {
  if (hasUnknownFilter || (maxDepth ?? 1) !== 1 || globs.some((glob) => glob.startsWith("!"))) return [];
  if (globs.length === 0) return paths;
  const folders = paths.length > 0 ? paths.slice(0, MAX_READS) : ["."];
  const below = globs.slice(0, MAX_READS).map((glob) => (maxDepth ? glob : `**/${glob}`));
  return folders.flatMap((folder) => below.map((glob) => `${folder}/${glob}`));
}

/** The files that a stream lists, as arguments; undefined if it holds anything else. */
export function namesIn(stream: Stream = []): Argument[] | undefined {
  // As an argument, a folder would also stand for what lies deeper in it.
  const isShallow = ({ globs, maxDepth }: Files): boolean => globs.length === 0 && maxDepth !== undefined;
  const listed = stream.map((piece) =>
    piece.holds === "names" && !isShallow(piece.files) ? pathsOf(piece.files) : [],
  );
  if (listed.length === 0 || listed.some((paths) => paths.length === 0)) return undefined;
  return listed
    .flat()
    .slice(0, MAX_READS)
    .map((text) => ({ text, expanded: /[*?{$`]/.test(text) }));
}

function distinct<T>(items: T[]): T[] {
  return items.length < 2 ? items : [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
}

/** False once the command line has used up its allowance. */
export function spend({ record }: Surroundings, characters: number): boolean {
  record.workLeft -= characters;
  return record.workLeft >= 0;
}

/** One level further in; undefined when that is too deep or too much. */
export function deeper(around: Surroundings): Surroundings | undefined {
  return around.depth <= MAX_DEPTH && spend(around, WORK_PER_STEP) ? { ...around, depth: around.depth + 1 } : undefined;
}

/** Surroundings whose `cd` and variables do not reach the commands after them. */
export function subshell(around: Surroundings, directory?: Argument): Surroundings {
  const { location, variables } = around.shell;
  return { ...around, shell: { location: directory ? changeDirectory(location, directory) : location, variables } };
}

/** The files that an operand names; undefined for a device or another program's output. */
export function filesNamed(operand: Argument, { fed, shell }: Surroundings): Files | undefined {
  if (fed && operand.text.startsWith(fed.placeholder)) return fed.files;
  if (/^(?:\/dev\/|[<>]\(|-?$)/.test(operand.text)) return undefined;
  const { text, expanded } = expandPath(operand, shell.location);
  const isUnknown = expanded && /[$`]|^~/.test(text);
  return { paths: [text], globs: [], ...(isUnknown && { hasUnknownFilter: true }) };
}

/** What a program reads: one stream for each of its operands, or else its standard input. */
export function inputsOf(operands: Argument[], around: Surroundings): Stream[] {
  const stdin = around.stdin ?? UNKNOWN;
  if (operands.length === 0) return [stdin];
  const stdinAt = operands.findIndex(({ text }) => lists("- /dev/stdin", text));
  const { directory } = around.shell.location;
  return operands.slice(0, MAX_READS).map((operand, at) => {
    const files = filesNamed(operand, around);
    return files ? [{ holds: "contents", files, directory, lines: [] }] : at === stdinAt ? stdin : UNKNOWN;
  });
}

export function inputOf(operands: Argument[], around: Surroundings): Stream {
  return joined(inputsOf(operands, around));
}

export type Change = Omit<FileWrite, "path" | "directory" | "pattern"> & {
  pattern?: Pick<Search, "patterns" | "dialect" | "casing">;
};

export function recordWrite(target: Argument, { pattern, ...change }: Change, around: Surroundings): void {
  const { writes } = around.record;
  const files = writes.length < MAX_WRITES ? filesNamed(target, around) : undefined;
  const { directory } = around.shell.location;
  // In `rg -l old src | xargs sed -i s/old/new/` the list is unknown, but the pattern finds the same files.
  const isListed = pattern !== undefined && files?.hasUnknownFilter && files === around.fed?.files;
  const keeps = files?.globs.filter((glob) => !glob.startsWith("!")) ?? [];
  const reached = isListed ? { paths: files.paths, globs: keeps.length > 0 ? keeps : ["*"] } : files;
  for (const path of reached ? pathsOf(reached).slice(0, MAX_WRITES - writes.length) : []) {
    const search = pattern && { ...pattern, paths: [path], directory, globs: [] };
    writes.push({ path, directory, ...change, ...(search && { pattern: search }) });
  }
}

/** The change that output makes to the file that it is sent to. */
export function outputChange(text: string | undefined, isAppend: boolean): Change {
  return { ...(text !== undefined && { text }), ...(isAppend ? { isAppend } : { isWhole: true }) };
}
