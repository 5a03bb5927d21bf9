// Follows one simple command through the programs that run other programs, down to one that uses files.

import type { LineRange } from "../../read-model/contact";
import { LAST_LINE } from "../lines";
import { type Argument, hasOption, lists, optionValue, optionValues, readOptions } from "../options";
import { readFind } from "./find";
import { changeDirectory, expandPath } from "./location";
import { runApplyPatch, runPatch } from "./patches";
import { runJavaScript, runPython } from "./scripts";
import { runSearcher } from "./searchers";
import { type Files, joined, keepLines, type Piece, type Stream, textOf, UNKNOWN, unionOf } from "./stream";
import { deeper, filesNamed, inputOf, namesIn, type Surroundings, subshell } from "./surroundings";
import { TOOLS } from "./tools";
import { VIEWERS } from "./viewers";
import { setVariable } from "./words";
import { WRITERS } from "./writers";

/** Records the searches and writes of one call, and returns what it prints. */
export type ProgramReader = (args: Argument[], around: Surroundings) => Stream;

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
  ["busybox", {}],
  ["command", { inert: "-v -V" }],
  ["env", { values: "-u --unset -a --argv0", chdir: "-C --chdir" }],
  ["exec", { values: "-a" }],
  ["ionice", { values: "-c -n --class --classdata" }],
  ["nice", { values: "-n --adjustment" }],
  ["noglob", {}],
  ["nohup", {}],
  ["stdbuf", { values: "-i -o -e --input --output --error" }],
  ["sudo", { values: "-u -g -h -p -C -T --user --group --host --prompt", chdir: "-D --chdir", inert: "-l --list" }],
  ["time", { values: "-f -o --format --output" }],
  ["timeout", { values: "-k -s --kill-after --signal", operands: 1 }],
]);

const PROGRAMS: Readonly<Record<string, ProgramReader>> = {
  ...VIEWERS,
  ...WRITERS,
  cd: runCd,
  pushd: runPushd,
  popd: runPopd,
  read: runRead,
  eval: runEval,
  ls: runLs,
  unset: forgetVariables,
  set: runSet,
  git: runGit,
  rtk: runRtk,
  xargs: runXargs,
  find: runFind,
  apply_patch: runApplyPatch,
  patch: runPatch,
  node: runJavaScript,
  bun: runJavaScript,
  uv: runInEnvironment,
  poetry: runInEnvironment,
};

export function runProgram([name, ...args]: Argument[], outer: Surroundings): Stream {
  const around = deeper(outer);
  if (!name || !around) return UNKNOWN;
  const defined = around.functions.get(name.text);
  if (defined) return defined(withParameters(args, around));
  const file = name.text.slice(name.text.lastIndexOf("/") + 1);
  const program = file.endsWith(".exe") ? file.slice(0, -".exe".length) : file;
  // Homebrew puts a `g` before the names of GNU's programs.
  const known = lists("ggrep gegrep gfgrep gsed gawk gcat ghead gtail gfind gxargs gtimeout", program)
    ? program.slice(1)
    : program;
  const tool = TOOLS.get(known);
  if (tool) return runSearcher(tool, args, around);
  const wrapper = WRAPPERS.get(known);
  if (wrapper) return runWrapper(wrapper, args, around);
  if (lists("bash sh zsh dash ksh", known)) return runShell(args, around);
  if (known === "py" || known.startsWith("python")) return runPython(args, around);
  return Object.hasOwn(PROGRAMS, known) ? (PROGRAMS[known] as ProgramReader)(args, around) : UNKNOWN;
}

function runWrapper(wrapper: Wrapper, args: Argument[], around: Surroundings): Stream {
  const line = readOptions(args, `${wrapper.values ?? ""} ${wrapper.chdir ?? ""}`, "leading");
  if (hasOption(line, wrapper.inert)) return UNKNOWN;
  const rest = line.operands.slice(wrapper.operands);
  const start = rest.findIndex(({ text }) => text !== "-" && !/^\w+=/.test(text));
  const directory = optionValue(line, wrapper.chdir);
  return start < 0 ? UNKNOWN : runProgram(rest.slice(start), directory ? subshell(around, directory) : around);
}

function runShell(args: Argument[], around: Surroundings): Stream {
  const line = readOptions(args, "-o -O --rcfile --init-file", "leading");
  const [script, , ...parameters] = line.operands;
  const piped = script ? undefined : textOf(around.stdin);
  if (piped) return around.runScript(piped, { ...subshell(around), stdin: undefined, expanded: true });
  if (!script || !hasOption(line, "-c")) return UNKNOWN;
  const inner = { ...withParameters(parameters, around), expanded: around.expanded || script.expanded };
  return around.runScript(script.text, inner);
}

function runEval(args: Argument[], around: Surroundings): Stream {
  // What it runs may come from another program, and then nothing here describes it.
  return args.some(({ expanded }) => expanded)
    ? UNKNOWN
    : around.runScript(args.map(({ text }) => text).join(" "), around);
}

/** Of a folder it lists bare names, which are no paths from here. */
function runLs(args: Argument[]): Stream {
  const paths = args.map(({ text }) => text).filter((text) => text !== "-1");
  const listsFiles = paths.length > 0 && paths.every((path) => /^[^-$`~][^$`]*\.\w+$/.test(path));
  return listsFiles ? [{ holds: "names", files: { paths, globs: [] } }] : UNKNOWN;
}

function runInEnvironment([subcommand, ...rest]: Argument[], around: Surroundings): Stream {
  const wrapper = { values: "-p --python --with --project --extra --group", chdir: "--directory" };
  return subcommand?.text === "run" ? runWrapper(wrapper, rest, around) : UNKNOWN;
}

function runSet([first, ...rest]: Argument[], around: Surroundings): Stream {
  if (first?.text === "--") setParameters(rest, around);
  return [];
}

function withParameters(values: Argument[], around: Surroundings): Surroundings {
  const inner = subshell(around);
  setParameters(values, inner);
  return inner;
}

function setParameters(values: Argument[], { shell }: Surroundings): void {
  setVariable(shell, "@", values);
  for (let at = 0; at < 9; at++) setVariable(shell, String(at + 1), values[at] && values.slice(at, at + 1));
}

/** In `find … | while read file`, the variable stands for all the files at once. */
function runRead(args: Argument[], around: Surroundings): Stream {
  forgetVariables(args, around);
  const [name, other] = readOptions(args, "-d", "leading").operands;
  if (name && !other) setVariable(around.shell, name.text, namesIn(around.stdin));
  return [];
}

function forgetVariables(names: Argument[], { shell }: Surroundings): Stream {
  for (const { text } of names) setVariable(shell, text, undefined);
  return [];
}

function runCd(args: Argument[], { shell }: Surroundings): Stream {
  const [target = { text: "~", expanded: false }] = readOptions(args, "", "leading").operands;
  shell.location = changeDirectory(shell.location, target);
  return [];
}

function runPushd(args: Argument[], { shell }: Surroundings): Stream {
  const [target = { text: "", expanded: true }] = readOptions(args, "", "leading").operands;
  shell.location = { ...changeDirectory(shell.location, target), pushed: shell.location };
  return UNKNOWN;
}

function runPopd(_args: Argument[], { shell }: Surroundings): Stream {
  shell.location = shell.location.pushed ?? { ...shell.location, directory: undefined };
  return UNKNOWN;
}

function runGit(args: Argument[], outer: Surroundings): Stream {
  const line = readOptions(args, "-C -c --git-dir --work-tree --namespace", "leading");
  const [subcommand, ...rest] = line.operands;
  let around = outer;
  for (const { flag, value } of line.options) if (lists("-C --work-tree", flag)) around = subshell(around, value);
  const tool = TOOLS.get(`git ${subcommand?.text}`);
  if (tool) return runSearcher(tool, rest, around);
  if (subcommand?.text === "mv") return runProgram(line.operands, around);
  if (subcommand?.text === "apply") return runPatch(rest, around);
  if (subcommand?.text === "blame") return runBlame(rest, around);
  if (subcommand?.text === "rev-parse" && rest[0]?.text === "--show-toplevel") return topOf(around);
  // The lines of another revision need not be where they are now. The path is taken to start here, at the top.
  const committed = rest.flatMap((object) =>
    object.text.startsWith("HEAD:") ? { ...object, text: object.text.slice(5) } : [],
  );
  return subcommand?.text === "show" && committed.length > 0 ? inputOf(committed, around) : UNKNOWN;
}

function runBlame(args: Argument[], around: Surroundings): Stream {
  const line = readOptions(args, "-L --date --since --ignore-rev", "anywhere");
  const ranges = optionValues(line, "-L").map(({ text }): LineRange => {
    const [, first = 1, plus, last] = /^(\d+),(\+?)(\d+)$/.exec(text) ?? [];
    return [Number(first), last ? Number(last) + (plus ? Number(first) - 1 : 0) : LAST_LINE];
  });
  // A second operand is a revision.
  const input = line.operands.length === 1 ? inputOf(line.operands, around) : UNKNOWN;
  return ranges.length > 0 ? keepLines(input, { ranges }) : input;
}

function topOf({ shell }: Surroundings): Stream {
  const { top, directory } = shell.location;
  const isInside = top !== undefined && `${directory}/`.startsWith(`${top}/`);
  return isInside ? [{ holds: "names", files: { paths: [top], globs: [] } }] : UNKNOWN;
}

/** A proxy that shortens other programs' output. Its own `grep` is ripgrep, but takes grep's flags and `\|`. */
function runRtk(args: Argument[], around: Surroundings): Stream {
  const [subcommand, ...rest] = readOptions(args, "", "leading").operands;
  const tool = TOOLS.get(`rtk ${subcommand?.text}`);
  if (tool) return runSearcher(tool, rest, around);
  if (!subcommand || subcommand.text === "proxy") return runProgram(rest, around);
  if (subcommand.text !== "read") return runProgram([subcommand, ...rest], around);
  return inputOf(readOptions(rest, "-l -m --level --max-lines --tail-lines", "anywhere").operands, around);
}

function runXargs(args: Argument[], around: Surroundings): Stream {
  const values = "-a -d -E -I -J -L -n -P -s --arg-file --delimiter --max-args --max-chars --max-procs";
  const line = readOptions(args, values, "leading");
  const replaced = optionValue(line, "-I -J --replace")?.text || (hasOption(line, "-i --replace") ? "{}" : undefined);
  // No argument can hold a NUL, so it is free to stand for the names that xargs appends.
  const placeholder = replaced ?? "\0";
  const command = replaced ? line.operands : [...line.operands, { text: placeholder, expanded: true }];
  const files = unionOf((around.stdin ?? []).map((piece) => filesListed(piece, around))) ?? ANY_FILES;
  return runProgram(command, { ...subshell(around), stdin: undefined, fed: { files, placeholder } });
}

const ANY_FILES: Files = { paths: [], globs: [], hasUnknownFilter: true };

function filesListed(piece: Piece, around: Surroundings): Files {
  if (piece.holds === "names") return piece.files;
  // Whatever comes from a search lies within the searched files.
  if (piece.holds === "hits") return { paths: piece.search.paths, globs: piece.search.globs, hasUnknownFilter: true };
  const names = piece.holds === "text" ? piece.text.slice(0, 4096).match(/\S+/g) : undefined;
  return unionOf(names?.flatMap((text) => filesNamed({ text, expanded: true }, around) ?? []) ?? []) ?? ANY_FILES;
}

function runFind(args: Argument[], around: Surroundings): Stream {
  const find = readFind(args);
  const paths = find.files.paths.map((text) => expandPath({ text, expanded: false }, around.shell.location).text);
  const fed = { files: { ...find.files, paths }, placeholder: "{}" };
  if (find.commands.length === 0) return [{ holds: "names", files: fed.files }];
  return joined(find.commands.map((command) => runProgram(command, { ...subshell(around), stdin: undefined, fed })));
}
