// The cmdlets that search, read, write or list files, and those that pass on what they are given.

import type { LineRange } from "../../read-model/contact";
import { LAST_LINE } from "../lines";
import { type Argument, countIn, lists } from "../options";
import { expandPath } from "../shell/location";
import { runProgram } from "../shell/programs";
import { searchInput } from "../shell/searchers";
import {
  type Files,
  filtered,
  joined,
  keepLines,
  type Stream,
  UNKNOWN,
  unionOf,
  withoutContents,
} from "../shell/stream";
import { inputsOf, outputChange, recordWrite, type Surroundings } from "../shell/surroundings";
import type { ToolCall } from "../shell/tool-call";
import type { Parameters, Signature } from "./parameters";

export interface Cmdlet extends Signature {
  /** In lower case, with its aliases. */
  names: string;
  run(parameters: Parameters, around: Surroundings): Stream;
}

/** Stands in an argument for the files that a cmdlet has listed. No path can hold a NUL. */
export const LISTED: Argument = { text: "\0", expanded: true };

const PATH = "path=literalpath=lp";
const MAX_RANGES = 32;

const CMDLETS: readonly Cmdlet[] = [
  {
    names: "select-string sls",
    positional: `pattern ${PATH}`,
    named: "context include exclude",
    switches: "simplematch casesensitive quiet list notmatch allmatches raw noemphasis",
    run: selectString,
  },
  {
    names: "get-content gc cat type",
    positional: PATH,
    named: "totalcount=first=head tail=last readcount",
    switches: "raw force wait",
    run: getContent,
  },
  {
    names: "get-childitem gci ls dir",
    positional: `${PATH} filter`,
    named: "include exclude depth",
    switches: "recurse=s file force name",
    run: getChildItem,
  },
  {
    names: "select-object select",
    positional: "property=expandproperty",
    named: "first last skip skiplast index",
    switches: "unique",
    run: selectObject,
  },
  { names: "set-content", positional: `${PATH} value`, switches: "nonewline force", run: write },
  {
    names: "add-content ac",
    positional: `${PATH} value`,
    switches: "nonewline force",
    run: (given, around) => write({ ...given, append: [] }, around),
  },
  {
    names: "out-file",
    positional: `${PATH}=filepath`,
    named: "value=inputobject width",
    switches: "append nonewline force",
    run: write,
  },
  {
    names: "tee-object tee",
    positional: `${PATH}=filepath`,
    switches: "append",
    run: (given, around) => joined([write(given, around), around.stdin ?? []]),
  },
  {
    names: "new-item ni",
    positional: PATH,
    named: "itemtype=type value",
    switches: "force",
    run: (given, around) => (/^f/i.test(given.itemtype?.[0]?.text ?? "file") ? write(given, around) : UNKNOWN),
  },
  {
    names: "copy-item cpi copy cp move-item mi move mv",
    positional: `${PATH} destination`,
    switches: "force recurse",
    run: ({ path = [], destination }, around) =>
      destination ? asInBash("cp", [...path, ...destination], around) : UNKNOWN,
  },
  { names: "set-location sl cd chdir", positional: PATH, run: ({ path = [] }, around) => asInBash("cd", path, around) },
  { names: "push-location pushd", positional: PATH, run: ({ path = [] }, around) => asInBash("pushd", path, around) },
  { names: "pop-location popd", positional: "", run: (_, around) => asInBash("popd", [], around) },
  {
    names: "write-output echo write",
    positional: "inputobject",
    run: ({ inputobject }, { stdin }) => inputobject?.map(({ text }) => ({ holds: "text", text })) ?? stdin ?? [],
  },
  {
    names: "out-string out-host oh write-host",
    positional: "",
    named: "width",
    switches: "stream",
    run: (_, { stdin }) => stdin ?? [],
  },
  {
    names: "format-table ft format-list fl",
    positional: "property",
    switches: "autosize wrap hidetableheaders",
    run: selectObject,
  },
  {
    names: "sort-object sort",
    positional: "property",
    switches: "unique descending",
    run: (_, { stdin }) => withoutContents(stdin ?? []),
  },
  {
    names: "where-object where ?",
    positional: "filterscript",
    run: (_, { stdin }) => filtered(keepLines(withoutContents(stdin ?? []), undefined)),
  },
];

export function cmdletNamed(name: string): Cmdlet | undefined {
  return CMDLETS.find(({ names }) => lists(names, name));
}

function asInBash(program: string, operands: Argument[], around: Surroundings): Stream {
  const paths = operands.map((path) => expandPath(path, around.shell.location));
  return runProgram([{ text: program, expanded: false }, { text: "--", expanded: false }, ...paths], around);
}

/** Surroundings in which `LISTED` stands for the files in a stream, if it holds any. */
export function withListed(stream: Stream | undefined, around: Surroundings): Surroundings | undefined {
  const files = unionOf(
    (stream ?? []).flatMap((piece) => (piece.holds === "names" && piece.areObjects ? piece.files : [])),
  );
  return files && { ...around, fed: { files, placeholder: LISTED.text } };
}

function globsOf(keep: Argument[] = [], drop: Argument[] = []): Pick<Files, "globs" | "hasUnknownFilter"> {
  if ([...keep, ...drop].some(({ expanded }) => expanded)) return { globs: [], hasUnknownFilter: true };
  return { globs: [...keep.map(({ text }) => text), ...drop.map(({ text }) => `!${text}`)] };
}

function selectString(given: Parameters, outer: Surroundings): Stream {
  if (!given.pattern) return UNKNOWN;
  const listed = given.path ? undefined : withListed(outer.stdin, outer);
  const paths = listed ? [LISTED] : (given.path ?? []);
  const [before = 0, after = before] = given.context?.map(countIn) ?? [];
  const settings: ToolCall["settings"] = {
    ...globsOf(given.include, given.exclude),
    dialect: given.simplematch ? "fixed" : "perl",
    casing: given.casesensitive ? "sensitive" : "insensitive",
    ...(given.quiet && { prints: "nothing" }),
    ...(given.notmatch && { isInverted: true }),
    ...(given.list && { maxCount: 1 }),
    ...(before + after > 0 && { context: { before, after } }),
    ...(paths.length > 0 && !paths.includes(LISTED) && { maxDepth: 0 }),
  };
  return searchInput({ patterns: given.pattern, paths, settings, recursive: false, searches: true }, listed ?? outer);
}

function getContent(given: Parameters, outer: Surroundings): Stream {
  const listed = given.path ? undefined : withListed(outer.stdin, outer);
  const paths = listed ? [LISTED] : given.path;
  if (!paths?.length) return UNKNOWN;
  const inputs = inputsOf(paths, listed ?? outer);
  // With `-Raw` a file is one object, so a later `-First` counts files.
  if (given.raw) return keepLines(joined(inputs), undefined);
  return joined(
    inputs.map((stdin) => selectObject({ first: given.totalcount, last: given.tail }, { ...outer, stdin })),
  );
}

function getChildItem(given: Parameters, { shell }: Surroundings): Stream {
  const paths = (given.path ?? []).map((path) => expandPath(path, shell.location).text);
  const isDeep = given.recurse !== undefined || given.depth !== undefined;
  // With `-Recurse`, a wildcard in the last part is tried in every folder below.
  const lastParts = paths.map((path) => path.slice(path.lastIndexOf("/") + 1));
  const hasWildcard = lastParts.length > 0 && lastParts.every((part) => /[*?]/.test(part));
  const wildcards =
    isDeep && hasWildcard ? lastParts.filter((text) => text !== "*").map((text) => ({ text, expanded: false })) : [];
  const keeps = [wildcards, given.filter ?? [], given.include ?? []].filter((globs) => globs.length > 0);
  const files: Files = {
    paths: isDeep && hasWildcard ? paths.map((path) => path.slice(0, path.lastIndexOf("/") + 1) || ".") : paths,
    ...globsOf(keeps[0], given.exclude),
    ...(keeps.length > 1 && { hasUnknownFilter: true }),
    ...(given.force && { readsHidden: true }),
    ...((!isDeep || given.depth) && { maxDepth: hasWildcard && !isDeep ? 0 : (countIn(given.depth?.[0]) ?? 0) + 1 }),
  };
  return [{ holds: "names", files, areObjects: !given.name }];
}

function selectObject(given: Parameters, { stdin = [] }: Surroundings): Stream {
  const properties = given.property?.map(({ text }) => text.toLowerCase());
  if (properties && !properties.includes("line") && !properties.includes("*")) return UNKNOWN;
  if (given.index) return keepIndexed(stdin, given.index.map(({ text }) => text).join(","));
  const ranges: Record<string, (count: number) => LineRange> = {
    // Together with `-Last`, `-Skip` counts from the end.
    skip: (count) => (given.last ? [1, -count - 1] : [count + 1, LAST_LINE]),
    skiplast: (count) => [1, -count - 1],
    first: (count) => [1, count],
    last: (count) => (count > 0 ? [-count, LAST_LINE] : [1, 0]),
  };
  if (given.first && given.last) return keepLines(stdin, undefined);
  return Object.entries(ranges).reduce((stream, [name, rangeOf]) => {
    const count = countIn(given[name]?.[0]);
    return given[name] ? keepLines(stream, count === undefined ? undefined : { ranges: [rangeOf(count)] }) : stream;
  }, stdin);
}

/** `index` is as in `[0..9]`, `[4,7]` or `[-5..-1]`. */
export function keepIndexed(stream: Stream, index: string): Stream {
  const ranges = index
    .replace(/[\s()]/g, "")
    .split(/[,+]/, MAX_RANGES + 1)
    .map((part): LineRange | undefined => {
      const [, from, to = from] = /^(-?\d{1,15})(?:\.\.(-?\d{1,15}))?$/.exec(part) ?? [];
      const [first = 0, last = 0] = [from, to].map((text) => Number(text) + (text?.startsWith("-") ? 0 : 1));
      return first * last > 0 ? [Math.min(first, last), Math.max(first, last)] : undefined;
    });
  // A plus joins ranges, but adds numbers.
  const isKnown =
    ranges.length <= MAX_RANGES && !/(?:^|[^.\d])\d+\+|\+\d+(?![.\d])/.test(index.replace(/\s/g, "").slice(0, 400));
  return keepLines(stream, isKnown && ranges.every((range) => range !== undefined) ? { ranges } : undefined);
}

/** Each object becomes a line. */
export function linesOf(stream: Stream | undefined): string | undefined {
  const lines = (stream ?? []).flatMap((piece) => (piece.holds === "text" ? `${piece.text}\n` : []));
  return lines.length > 0 ? lines.join("") : undefined;
}

function write({ path = [], value, append }: Parameters, around: Surroundings): Stream {
  const text = linesOf(value?.map(({ text }) => ({ holds: "text", text })) ?? around.stdin);
  for (const target of path) recordWrite(target, outputChange(text, append !== undefined), around);
  return [];
}
