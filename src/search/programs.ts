// Follows one simple command through the programs that run other programs, down to a search.

import { readFind } from "./find";
import { type Argument, hasOption, lists, optionValue, readOptions } from "./options";
import type { FileRead, Search } from "./search";
import { readToolCall, TOOLS, type Tool } from "./tools";
import { readViewer } from "./viewers";
import { changeDirectory, expandPath, type Place } from "./words";

interface Files {
  paths: string[];
  globs: string[];
}

/** What flows through a pipe: the contents of files, a list of their names, or anything else. */
export type Stream = ({ holds: "contents" | "names" } & Files) | { holds: "output" };
export const OUTPUT: Stream = { holds: "output" };

/** The surroundings of a command. */
export interface Scope {
  /** Shared by the commands of one shell, so that a `cd` reaches those after it. */
  shell: { place: Place };
  depth: number;
  stdin?: Stream;
  /** The files that `xargs` or `find` puts where `placeholder` stands. */
  fed?: Files & { placeholder: string };
  /** An outer shell has expanded something in this script, whatever its own quotes say. */
  expanded?: boolean;
  report(search: Search): void;
  reportRead(read: FileRead): void;
  runScript(script: string, scope: Scope): Stream;
}

export const MAX_DEPTH = 48;

interface Wrapper {
  /** Flags that take a value. */
  values?: string;
  /** Flags whose value is the directory to run in. */
  chdir?: string;
  /** Flags with which it runs nothing. */
  inert?: string;
  /** Operands of its own, before the command. */
  operands?: number;
}

const WRAPPERS: ReadonlyMap<string, Wrapper> = new Map<string, Wrapper>([
  ["builtin", {}],
  ["command", { inert: "-v -V" }],
  ["env", { values: "-u --unset -a --argv0", chdir: "-C --chdir" }],
  ["exec", { values: "-a" }],
  ["nice", { values: "-n --adjustment" }],
  ["nohup", {}],
  ["stdbuf", { values: "-i -o -e --input --output --error" }],
  ["sudo", { values: "-u -g -h -p -C -T --user --group --host --prompt", chdir: "-D --chdir", inert: "-l --list" }],
  ["time", { values: "-f -o --format --output" }],
  ["timeout", { values: "-k -s --kill-after --signal", operands: 1 }],
]);

/** Reports the searches that the command makes, and returns what it prints. */
export function runProgram([name, ...args]: Argument[], outer: Scope): Stream {
  if (!name || outer.depth > MAX_DEPTH) return OUTPUT;
  const scope = { ...outer, depth: outer.depth + 1 };
  const file = name.text.slice(name.text.lastIndexOf("/") + 1);
  const program = file.endsWith(".exe") ? file.slice(0, -".exe".length) : file;
  const tool = TOOLS.get(program);
  if (tool) return runTool(tool, args, scope);
  const wrapper = WRAPPERS.get(program);
  if (wrapper) return runWrapper(wrapper, args, scope);
  if (lists("bash sh zsh dash ksh", program)) return runShell(args, scope);
  if (lists("cd pushd popd", program)) return runCd(program, args, scope);
  if (lists("sort uniq head tail", program) && scope.stdin?.holds === "names") return scope.stdin;
  if (program === "git") return runGit(args, scope);
  if (program === "xargs") return runXargs(args, scope);
  if (program === "find") return runFind(args, scope);
  const viewed = readViewer(program, args);
  if (!viewed) return OUTPUT;
  const files = namedFiles(viewed.operands, scope);
  const { directory } = scope.shell.place;
  if (viewed.operands.length > 0)
    for (const path of files?.paths ?? []) scope.reportRead({ path, directory, lines: viewed.lines });
  return files && program === "cat" ? { holds: "contents", paths: files.paths, globs: files.globs } : OUTPUT;
}

/** A scope whose `cd` does not reach the commands after it. */
export function subshell(scope: Scope, directory?: Argument): Scope {
  const { place } = scope.shell;
  return { ...scope, shell: { place: directory ? changeDirectory(place, directory) : place } };
}

function runTool(tool: Tool, args: Argument[], scope: Scope): Stream {
  const call = readToolCall(tool, args);
  const { stdin, fed } = scope;
  const readsDirectory = call.recursive || tool.reads === "git tree" || (tool.reads !== "stdin" && !stdin);
  const named = call.paths.length === 0 && readsDirectory ? { paths: [], globs: [] } : namedFiles(call.paths, scope);
  if (!named) return stdin?.holds === "names" ? stdin : OUTPUT;
  const files = { paths: named.paths, globs: [...named.globs, ...call.globs] };
  if (call.searches) {
    const isUnknown = ({ text, expanded }: Argument): boolean =>
      expanded ||
      (fed !== undefined && text.includes(fed.placeholder)) ||
      (!!scope.expanded && /\$[\w{(]|`/.test(text));
    const expanded = call.patterns.filter(isUnknown).map(({ text }) => text);
    scope.report({
      patterns: call.patterns.map(({ text }) => text),
      ...(expanded.length > 0 && { expanded }),
      ...files,
      directory: scope.shell.place.directory,
      dialect: call.dialect,
      casing: call.casing,
    });
  }
  // Only `xargs` reads a stream as names, and whatever it gets from a search lies within the searched files.
  return { holds: "names", ...files };
}

/** The files behind a program's operands; undefined when all it reads is another program's output. */
function namedFiles(operands: Argument[], { stdin, fed, shell }: Scope): Files | undefined {
  const piped = stdin?.holds === "contents" ? stdin : undefined;
  if (operands.length === 0) return piped;
  // A set, so that repeating `-` or `{}` cannot multiply their paths.
  const sources = new Set<Files>();
  for (const operand of operands) {
    if (lists("- /dev/stdin", operand.text)) {
      if (piped) sources.add(piped);
    } else if (fed && operand.text.startsWith(fed.placeholder)) {
      sources.add(fed);
    } else if (operand.text !== "/dev/null" && !operand.text.startsWith("<(")) {
      sources.add({ paths: [expandPath(operand, shell.place).text], globs: [] });
    }
  }
  const all = [...sources];
  if (all.length <= 1) return all[0];
  return { paths: all.flatMap(({ paths }) => (paths.length > 0 ? paths : ["."])), globs: [] };
}

function runWrapper(wrapper: Wrapper, args: Argument[], scope: Scope): Stream {
  const line = readOptions(args, `${wrapper.values ?? ""} ${wrapper.chdir ?? ""}`, "leading");
  if (hasOption(line, wrapper.inert)) return OUTPUT;
  const rest = line.operands.slice(wrapper.operands);
  const start = rest.findIndex(({ text }) => text !== "-" && !/^\w+=/.test(text));
  const directory = optionValue(line, wrapper.chdir);
  return start < 0 ? OUTPUT : runProgram(rest.slice(start), directory ? subshell(scope, directory) : scope);
}

function runShell(args: Argument[], scope: Scope): Stream {
  const line = readOptions(args, "-o -O --rcfile --init-file", "leading");
  const script = line.operands[0];
  if (!script || !hasOption(line, "-c")) return OUTPUT;
  return scope.runScript(script.text, { ...subshell(scope), expanded: scope.expanded || script.expanded });
}

function runCd(program: string, args: Argument[], { shell }: Scope): Stream {
  const { place } = shell;
  const target = readOptions(args, "", "leading").operands[0];
  const unknown = { ...place, directory: undefined };
  if (program === "cd") shell.place = changeDirectory(place, target ?? { text: "~", expanded: false });
  else if (program === "pushd") shell.place = target ? { ...changeDirectory(place, target), pushed: place } : unknown;
  else shell.place = place.pushed ?? unknown;
  return OUTPUT;
}

function runGit(args: Argument[], outer: Scope): Stream {
  const line = readOptions(args, "-C -c --git-dir --work-tree --namespace", "leading");
  const [subcommand, ...rest] = line.operands;
  const tool = TOOLS.get(`git ${subcommand?.text}`);
  if (!tool) return OUTPUT;
  let scope = outer;
  for (const { flag, value } of line.options) if (lists("-C --work-tree", flag)) scope = subshell(scope, value);
  return runTool(tool, rest, scope);
}

function runXargs(args: Argument[], scope: Scope): Stream {
  const values = "-a -d -E -I -J -L -n -P -s --arg-file --delimiter --max-args --max-chars --max-procs";
  const line = readOptions(args, values, "leading");
  const replaced = optionValue(line, "-I -J --replace")?.text || (hasOption(line, "-i --replace") ? "{}" : undefined);
  // No argument can hold a NUL, so it is free to stand for the names that xargs appends.
  const placeholder = replaced ?? "\0";
  const command = replaced ? line.operands : [...line.operands, { text: placeholder, expanded: true }];
  const { paths, globs } = scope.stdin?.holds === "names" ? scope.stdin : { paths: [], globs: [] };
  return runProgram(command, { ...subshell(scope), stdin: undefined, fed: { paths, globs, placeholder } });
}

function runFind(args: Argument[], scope: Scope): Stream {
  const find = readFind(args);
  const paths = find.paths.map((text) => expandPath({ text, expanded: text.includes("$") }, scope.shell.place).text);
  const fed = { paths, globs: find.globs, placeholder: "{}" };
  const printed = find.commands.map((command) => runProgram(command, { ...subshell(scope), stdin: undefined, fed }));
  return printed.at(-1) ?? { holds: "names", paths, globs: find.globs };
}
