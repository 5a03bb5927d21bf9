// What one call of a search program asks for.

import { typeGlobs } from "../file-types";
import {
  type Argument,
  type CommandLine,
  countIn,
  hasOption,
  lists,
  optionValue,
  optionValues,
  readOptions,
} from "../options";
import { CASINGS, DIALECTS, type Search } from "../search";
import type { SearchProgram } from "./tools";

export interface ToolCall {
  patterns: Argument[];
  paths: Argument[];
  settings: Omit<Search, "patterns" | "paths" | "directory">;
  recursive: boolean;
  /** False when it only lists files or prints help. */
  searches: boolean;
}

export function readToolCall(tool: SearchProgram, args: Argument[]): ToolCall {
  const { switches, values } = tool;
  const line = readOptions(
    tool.isLikeAck ? withContextCounts(args) : args,
    Object.values(values).join(" "),
    "anywhere",
  );
  const call: ToolCall = {
    patterns: optionValues(line, values.pattern),
    paths: line.operands,
    settings: settingsOf(tool, line),
    recursive: hasOption(line, switches.recursive) || optionValue(line, values.directories)?.text === "recurse",
    searches: !hasOption(line, switches.noSearch),
  };
  if (call.searches && call.patterns.length === 0 && !hasOption(line, values.patternFile)) {
    call.patterns = line.operands.slice(0, 1);
    call.paths = line.operands.slice(1);
    call.searches = call.patterns.length > 0;
  }
  return tool.reads === "git tree" ? withPathspecs(call, line) : call;
}

function withContextCounts(args: Argument[]): Argument[] {
  return args.flatMap((argument, at) => {
    const takesCount = /^(?:-[a-z]*[ABC]|--(?:after|before)(?:-context)?|--context)$/.test(argument.text);
    return takesCount && countIn(args[at + 1]) === undefined ? [argument, { text: "2", expanded: false }] : argument;
  });
}

function settingsOf(tool: SearchProgram, line: CommandLine): ToolCall["settings"] {
  const { switches, values } = tool;
  const settings: ToolCall["settings"] = { globs: [], dialect: tool.dialect, casing: tool.casing };
  if (tool.reads === "git tree") settings.isTrackedOnly = true;
  for (const { flag, value } of line.options) {
    settings.dialect = DIALECTS.find((dialect) => lists(switches[dialect], flag)) ?? settings.dialect;
    settings.casing = CASINGS.find((casing) => lists(switches[casing], flag)) ?? settings.casing;
    const globs = filterGlobs(tool, flag, value);
    settings.globs.push(...(globs ?? []));
    if (!globs || (flag === "--iglob" && globs[0]?.startsWith("!"))) settings.hasUnknownFilter = true;
  }
  const has = (flags: string | undefined): boolean => hasOption(line, flags);
  const count = (flags: string | undefined): number | undefined => countIn(optionValue(line, flags));
  if (has(switches.nothing) || has(values.rewrite)) settings.prints = "nothing";
  else if (has(switches.matches)) settings.prints = "matches";
  if (has(switches.inverted)) settings.isInverted = true;
  if (has(switches.line) || has(switches.word)) settings.bounds = has(switches.line) ? "line" : "word";
  // ripgrep's first `-u` lifts the ignore files, and its second the rule on hidden files.
  const unrestricted = line.options.filter(({ flag }) => lists("-u --unrestricted", flag)).length;
  if (tool.readsHidden || has(switches.hidden) || unrestricted > 1) settings.readsHidden = true;
  const before = count(values.before) ?? count(values.context) ?? 0;
  const after = count(values.after) ?? count(values.context) ?? 0;
  if (before + after > 0) settings.context = { before, after };
  if (has(values.maxCount)) settings.maxCount = count(values.maxCount) ?? 1;
  const folders = has(switches.flat) ? 0 : count(values.maxFolders);
  if (has(values.maxDepth)) settings.maxDepth = count(values.maxDepth) ?? 1;
  else if (folders !== undefined) settings.maxDepth = folders + 1;
  return settings;
}

/** The globs that an option adds; undefined for a filter that globs cannot express. */
function filterGlobs(
  { switches, values, isLikeAck }: SearchProgram,
  flag: string,
  value: Argument | undefined,
): string[] | undefined {
  if (lists(values.unknownFilter, flag) || lists(switches.unknownFilter, flag)) return undefined;
  if (!value) {
    const isOwn =
      !isLikeAck || !flag.startsWith("--") || lists(`${Object.values(switches).join(" ")} ${DISPLAY_FLAGS}`, flag);
    return isOwn ? [] : globsOfType(flag.slice(2), "");
  }
  const { text, expanded } = value;
  if (lists(values.keep, flag)) return expanded ? undefined : [text];
  if (lists(values.drop, flag)) return expanded ? undefined : [`!${text}`];
  if (lists(values.extension, flag)) return expanded ? undefined : text.split(",").map((end) => `*.${end}`);
  if (lists(values.type, flag)) return globsOfType(text, "");
  return lists(values.notType, flag) ? globsOfType(text, "!") : [];
}

/** Of ag and ack. Any other long flag may be a file type. */
const DISPLAY_FLAGS =
  "--color --nocolor --group --nogroup --heading --noheading --column --numbers --vimgrep --break --nobreak";

function globsOfType(type: string, sign: string): string[] | undefined {
  const globs = typeGlobs(type);
  return globs.length > 0 ? globs.map((glob) => sign + glob) : undefined;
}

// Without `--`, only the repository knows a revision from a path, so the usual spellings have to do.
const REVISION =
  /^(?:(?:[A-Z]+_)?HEAD|main|master|develop|[0-9a-f]{7,40}|v\d[\d.]*)$|^(?:origin|upstream|refs)\/|^\w[\w./-]*(?:[~^]|@\{)/;

/** Git's operands are revisions, then pathspecs, in which `*.py` matches at any depth and `:!` excludes. */
function withPathspecs(call: ToolCall, line: CommandLine): ToolCall {
  const pathspecs =
    line.separatorAt === undefined
      ? call.paths.filter(({ text }) => !REVISION.test(text) && !lists("( )", text))
      : call.paths.slice(Math.max(0, line.separatorAt - (line.operands.length - call.paths.length)));
  const paths: Argument[] = [];
  const globs: string[] = [];
  for (const { text, expanded } of pathspecs) {
    const magic = /^:(?:\([^)]*\)|[!^/]*)/.exec(text)?.[0] ?? "";
    const path = text.slice(magic.length);
    if (/[!^]|exclude/.test(magic)) globs.push(`!${path}`);
    else if (path.startsWith("*")) globs.push(path);
    else if (path) paths.push({ text: path, expanded });
  }
  // Pathspecs add up, whereas a glob would narrow the other paths.
  const addsUp = paths.length > 0 && globs.some((glob) => !glob.startsWith("!"));
  const settings = { ...call.settings, globs: addsUp ? globs.filter((glob) => glob.startsWith("!")) : globs };
  // What a revision holds need not be what the files hold now.
  if (addsUp || pathspecs.length < call.paths.length) settings.hasUnknownFilter = true;
  return { ...call, paths: addsUp ? [] : paths, settings };
}
