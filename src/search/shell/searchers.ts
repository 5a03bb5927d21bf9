// Records a search, of the files that its operands or its input stand for.

import { type Argument, lists } from "../options";
import type { Search } from "../search";
import { resolveFrom } from "./location";
import {
  type Contents,
  type Files,
  filtered,
  joined,
  keepLines,
  type Stream,
  UNKNOWN,
  unionOf,
  withoutContents,
} from "./stream";
import { filesNamed, inputOf, MAX_SEARCHES, type Surroundings } from "./surroundings";
import { readToolCall, type ToolCall } from "./tool-call";
import type { SearchProgram } from "./tools";

export function runSearcher(tool: SearchProgram, args: Argument[], around: Surroundings): Stream {
  const call = readToolCall(tool, args);
  const readsDirectory = call.recursive || tool.reads === "git tree" || (tool.reads !== "stdin" && !around.stdin);
  if (call.paths.length === 0 && readsDirectory) return recordSearch(call, { paths: [], globs: [] }, around);
  const isFed = call.paths.some((path) => around.fed && filesNamed(path, around) === around.fed.files);
  const isShallow = tool.depth !== undefined && !call.recursive && !isFed && call.paths.length > 0;
  return searchInput(isShallow ? { ...call, settings: { maxDepth: tool.depth, ...call.settings } } : call, around);
}

/** Searches the files among a call's operands or input, and filters the rest of the input. */
export function searchInput(call: ToolCall, around: Surroundings): Stream {
  const readsStdin = call.paths.length === 0 || call.paths.some(({ text }) => lists("- /dev/stdin", text));
  const input = (readsStdin && around.stdin) || [];
  const piped = input.flatMap((piece) => (piece.holds === "contents" ? filesPiped(piece, around) : []));
  // A set, so that repeating `{}` cannot multiply its paths.
  const files = unionOf([...new Set(call.paths.flatMap((path) => filesNamed(path, around) ?? [])), ...piped]);
  const passed = call.settings.prints === "nothing" ? [] : filtered(keepLines(withoutContents(input), undefined));
  const found = files ? recordSearch(call, files, around) : UNKNOWN;
  // `grep -n '' file` is a way to number its lines.
  const { patterns, settings, paths } = call;
  const showsAll = patterns.some(({ text }) => text === "" || text === "^") && !settings.prints && !settings.isInverted;
  if (showsAll && settings.maxCount === undefined) return inputOf(paths, around);
  // `grep -v '^#' file` and `grep . file` show most of it.
  const showsMost = settings.isInverted || patterns.some(({ text }) => text === "." || text === ".*");
  if (showsMost && !settings.prints && settings.maxCount === undefined) {
    const shown = filtered(keepLines(inputOf(paths, around), undefined));
    return files ? joined([found, shown]) : shown;
  }
  return files ? joined([found, passed]) : passed;
}

function filesPiped({ files, directory, lines, isInexact }: Contents, { shell: { location } }: Surroundings): Files {
  const isHere = directory === location.directory;
  const paths = isHere
    ? files.paths
    : files.paths.map((path) => resolveFrom({ ...location, directory }, path) ?? "$PWD");
  return { ...files, paths, ...((lines.length > 0 || isInexact) && { hasUnknownFilter: true }) };
}

function recordSearch({ patterns, settings, searches }: ToolCall, named: Files, around: Surroundings): Stream {
  const { fed, record, shell } = around;
  const described = { ...settings, ...named, globs: [...named.globs, ...settings.globs] };
  // A file must pass the globs of both programs, whereas globs that keep add up.
  const keeps = (glob: string): boolean => !glob.startsWith("!");
  if (named.globs.some(keeps) && settings.globs.some(keeps)) described.hasUnknownFilter = true;
  const { paths, globs, maxDepth, hasUnknownFilter } = described;
  const listed = {
    paths,
    globs,
    ...(maxDepth !== undefined && { maxDepth }),
    ...(hasUnknownFilter && { hasUnknownFilter }),
  };
  if (!searches) return [{ holds: "names", files: listed }];
  const isUnknown = ({ text, expanded }: Argument): boolean =>
    expanded || (fed !== undefined && text.includes(fed.placeholder)) || (!!around.expanded && /\$[\w{(]|`/.test(text));
  const expanded = patterns.filter(isUnknown).map(({ text }) => text);
  const search: Search = {
    patterns: patterns.map(({ text }) => text),
    ...(expanded.length > 0 && { expanded }),
    directory: shell.location.directory,
    ...described,
  };
  if (record.searches.length < MAX_SEARCHES) record.searches.push(search);
  if (search.prints !== "nothing") return [{ holds: "hits", search }];
  return [{ holds: "names", files: { ...listed, hasUnknownFilter: true } }];
}
