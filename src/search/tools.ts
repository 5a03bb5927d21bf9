// The search programs: what their flags mean, and what one call of them asks for.

import { typeGlobs } from "./file-types";
import { type Argument, type CommandLine, hasOption, lists, readOptions } from "./options";
import { CASINGS, type Casing, DIALECTS, type Dialect } from "./search";

/** Flags are space-separated lists, by meaning. A flag that is not listed takes no value and changes nothing here. */
export interface Tool {
  dialect: Dialect;
  casing: Casing;
  /** What it reads when given no path and no `recursive` flag. */
  reads: "stdin" | "piped stdin or directory" | "git tree";
  switches: Partial<Record<Dialect | Casing | "recursive" | "noSearch", string>>;
  values: Partial<Record<"pattern" | "patternFile" | "keep" | "drop" | "type" | "notType" | "other", string>>;
}

export interface ToolCall {
  patterns: Argument[];
  paths: Argument[];
  globs: string[];
  dialect: Dialect;
  casing: Casing;
  recursive: boolean;
  /** False when it only lists files or prints help. */
  searches: boolean;
}

const PATTERN_FLAGS = { pattern: "-e --regexp", patternFile: "-f --file" };
const CONTEXT_FLAGS = "-A -B -C -m --after-context --before-context --context --max-count";
const POSIX_SWITCHES = {
  basic: "-G --basic-regexp",
  extended: "-E --extended-regexp",
  perl: "-P --perl-regexp",
  fixed: "-F --fixed-strings",
  insensitive: "-i -y --ignore-case",
  sensitive: "--no-ignore-case",
  noSearch: "-V --version --help",
};

const grep: Tool = {
  dialect: "basic",
  casing: "sensitive",
  reads: "stdin",
  switches: { ...POSIX_SWITCHES, recursive: "-r -R --recursive --dereference-recursive" },
  values: {
    ...PATTERN_FLAGS,
    keep: "--include",
    drop: "--exclude --exclude-dir",
    other: `${CONTEXT_FLAGS} -d -D --directories --devices --binary-files --exclude-from --label --group-separator`,
  },
};

const ugrep: Tool = {
  dialect: "perl",
  casing: "sensitive",
  reads: "piped stdin or directory",
  switches: { ...grep.switches, smart: "-j --smart-case" },
  values: {
    ...grep.values,
    keep: "-g --glob --iglob --include",
    type: "-t -O --file-type --file-extension",
    other: `${grep.values.other} -J -K -M -N --jobs --range --file-magic --neg-regexp --include-dir --include-from`,
  },
};

const rg: Tool = {
  dialect: "perl",
  casing: "sensitive",
  reads: "piped stdin or directory",
  switches: {
    fixed: "-F --fixed-strings",
    perl: "--no-fixed-strings",
    insensitive: "-i --ignore-case",
    sensitive: "-s --case-sensitive",
    smart: "-S --smart-case",
    noSearch: "--files --type-list --generate --pcre2-version -h --help -V --version",
  },
  values: {
    ...PATTERN_FLAGS,
    keep: "-g --glob --iglob",
    type: "-t --type",
    notType: "-T --type-not",
    other:
      `${CONTEXT_FLAGS} -d -E -j -M -r --color --colors --context-separator --dfa-size-limit --encoding --engine ` +
      "--field-context-separator --field-match-separator --hostname-bin --hyperlink-format --ignore-file " +
      "--max-columns --max-depth --maxdepth --max-filesize --path-separator --pre --pre-glob --regex-size-limit " +
      "--replace --sort --sortr --threads --type-add --type-clear",
  },
};

const ag: Tool = {
  dialect: "perl",
  casing: "smart",
  reads: "piped stdin or directory",
  switches: {
    fixed: "-F -Q --fixed-strings --literal",
    insensitive: "-i --ignore-case",
    sensitive: "-s --case-sensitive",
    smart: "-S --smart-case",
    noSearch: "-g --filename-pattern --list-file-types -h --help -V --version",
  },
  values: {
    drop: "--ignore --ignore-dir",
    other:
      "-A -B -C -G -m -p -W --color-line-number --color-match --color-path --depth --file-search-regex " +
      "--max-count --pager --path-to-ignore --width --workers",
  },
};

const gitGrep: Tool = {
  dialect: "basic",
  casing: "sensitive",
  reads: "git tree",
  switches: POSIX_SWITCHES,
  values: { ...PATTERN_FLAGS, other: `${CONTEXT_FLAGS} --max-depth --threads` },
};

export const TOOLS: ReadonlyMap<string, Tool> = new Map([
  ["grep", grep],
  ["egrep", { ...grep, dialect: "extended" }],
  ["fgrep", { ...grep, dialect: "fixed" }],
  ["ugrep", ugrep],
  ["rg", rg],
  ["ag", ag],
  ["git grep", gitGrep],
]);

export function readToolCall(tool: Tool, args: Argument[]): ToolCall {
  const { switches, values } = tool;
  const line = readOptions(args, Object.values(values).join(" "), "anywhere");
  const call: ToolCall = {
    patterns: [],
    paths: line.operands,
    globs: [],
    dialect: tool.dialect,
    casing: tool.casing,
    recursive: hasOption(line, switches.recursive),
    searches: !hasOption(line, switches.noSearch),
  };
  for (const { flag, value } of line.options) {
    call.dialect = DIALECTS.find((dialect) => lists(switches[dialect], flag)) ?? call.dialect;
    call.casing = CASINGS.find((casing) => lists(switches[casing], flag)) ?? call.casing;
    if (value && lists(values.pattern, flag)) call.patterns.push(value);
    else if (value && !value.expanded) call.globs.push(...filterGlobs(tool, flag, value.text));
  }
  if (call.searches && call.patterns.length === 0 && !hasOption(line, values.patternFile)) {
    call.patterns = line.operands.slice(0, 1);
    call.paths = line.operands.slice(1);
    call.searches = call.patterns.length > 0;
  }
  return tool.reads === "git tree" ? withPathspecs(call, line) : call;
}

function filterGlobs({ values }: Tool, flag: string, value: string): string[] {
  if (lists(values.keep, flag)) return [value];
  if (lists(values.drop, flag)) return [`!${value}`];
  if (lists(values.type, flag)) return typeGlobs(value);
  if (lists(values.notType, flag)) return typeGlobs(value).map((glob) => `!${glob}`);
  return [];
}

// Without `--`, only the repository knows a revision from a path, so the usual spellings have to do.
const REVISION =
  /^(?:(?:[A-Z]+_)?HEAD|main|master|develop|[0-9a-f]{7,40}|v\d[\d.]*)$|^(?:origin|upstream|refs)\/|^\w[\w./-]*(?:[~^]|@\{)/;

/** Git's operands are revisions, then pathspecs, in which `*.py` matches at any depth and `:!` excludes. */
function withPathspecs(call: ToolCall, line: CommandLine): ToolCall {
  const pathspecs =
    line.separatorAt === undefined
      ? call.paths.filter(({ text }) => !REVISION.test(text) && !lists("( )", text))
      : line.operands.slice(line.separatorAt).filter((operand) => call.paths.includes(operand));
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
  return addsUp
    ? { ...call, paths: [], globs: globs.filter((glob) => glob.startsWith("!")) }
    : { ...call, paths, globs };
}
