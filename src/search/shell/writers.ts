// The programs that change files, and those that spell out the text that goes into one.

import { type Argument, type CommandLine, hasOption, lists, optionValue, readOptions } from "../options";
import type { Program } from "./programs";
import { changesOf, linesPrinted, readSedScript } from "./sed";
import { filtered, joined, keepLines, type Stream, textOf, UNKNOWN } from "./stream";
import {
  type Change,
  inputOf,
  inputsOf,
  MAX_WRITES,
  outputChange,
  recordWrite,
  type Surroundings,
  spend,
} from "./surroundings";

export const WRITERS: Readonly<Record<string, Program>> = {
  echo: runEcho,
  printf: runPrintf,
  tee: runTee,
  cp: runCopy,
  mv: runCopy,
  sed: runSed,
  perl: runPerl,
};

function runEcho(args: Argument[]): Stream {
  const flags = /^-[neE]+$/.test(args[0]?.text ?? "") ? (args[0] as Argument).text : "";
  const text = args
    .slice(flags ? 1 : 0)
    .map((argument) => argument.text)
    .join(" ");
  return [{ holds: "text", text: (flags.includes("e") ? unescaped(text) : text) + (flags.includes("n") ? "" : "\n") }];
}

function runPrintf(args: Argument[], around: Surroundings): Stream {
  const [format = "", ...values] = args.slice(args[0]?.text === "--" ? 1 : 0).map(({ text }) => text);
  let text = "";
  let used = 0;
  // The format is used again until the values run out.
  do {
    text += unescaped(format).replace(/%[-\d.]{0,9}([a-z%])/g, (_, kind) =>
      kind === "%" ? "%" : (values[used++] ?? ""),
    );
  } while (used > 0 && used < values.length && spend(around, format.length));
  return [{ holds: "text", text }];
}

function unescaped(text: string): string {
  return text.replace(/\\([nt\\])/g, (_, escaped) => (escaped === "n" ? "\n" : escaped === "t" ? "\t" : "\\"));
}

function runTee(args: Argument[], around: Surroundings): Stream {
  const line = readOptions(args, "", "anywhere");
  recordChanges(line.operands, [outputChange(textOf(around.stdin), hasOption(line, "-a --append"))], around);
  return around.stdin ?? UNKNOWN;
}

function runCopy(args: Argument[], around: Surroundings): Stream {
  const line = readOptions(args, "-t -S --target-directory --suffix", "anywhere");
  const folder = optionValue(line, "-t --target-directory");
  const sources = folder ? line.operands : line.operands.slice(0, -1);
  const target = folder ?? line.operands.at(-1);
  if (!target) return [];
  const nameOf = ({ text }: Argument): string => text.slice(text.lastIndexOf("/") + 1);
  // Only the disk knows a folder from a file, so the usual spellings have to do.
  const losesExtension = sources.every((source) => /.\.\w+$/.test(nameOf(source))) && !nameOf(target).includes(".");
  const isFolder = folder || sources.length > 1 || losesExtension || /^\.{0,2}$/.test(nameOf(target));
  for (const source of sources.slice(0, MAX_WRITES)) {
    const inside = {
      text: `${target.text.replace(/\/$/, "")}/${nameOf(source)}`,
      expanded: target.expanded || source.expanded,
    };
    if (!around.fed || !source.text.includes(around.fed.placeholder))
      recordWrite(isFolder ? inside : target, { isWhole: true }, around);
  }
  return [];
}

function runSed(args: Argument[], around: Surroundings): Stream {
  // What follows `-i` in the same argument is a backup's suffix. On macOS the suffix is the next argument.
  const plain = args.flatMap((argument, at) => {
    if (args[at - 1]?.text === "-i" && /^(?:\.\w+)?$/.test(argument.text) && at + 2 < args.length) return [];
    return { ...argument, text: /^-[nErsuz]*i/.exec(argument.text)?.[0] ?? argument.text };
  });
  const line = readOptions(plain, "-e -f -l --expression --file", "anywhere");
  const given = scriptsOf(line, "-e --expression");
  const files = line.operands.slice(given.length > 0 || hasOption(line, "-f --file") ? 0 : 1);
  const scripts = files.length === line.operands.length ? given : line.operands.slice(0, 1);
  const isReadable = !hasOption(line, "-f --file -z --null-data");
  const commands = isReadable ? readSedScript(scripts.map(({ text }) => text).join("\n")) : undefined;
  const isQuiet = hasOption(line, "-n --quiet --silent");
  const isExpanded = scripts.some(({ expanded }) => expanded);
  if (hasOption(line, "-i --in-place")) {
    const dialect = hasOption(line, "-E -r --regexp-extended") ? "extended" : "basic";
    const changes = commands && !isQuiet ? changesOf(commands, dialect) : [{}];
    recordChanges(files, isExpanded ? changes.map(withoutPattern) : changes, around);
    return [];
  }
  const filters = commands ? linesPrinted(commands, isQuiet) : [undefined];
  if (filters[0]?.ranges.length === 0) return UNKNOWN;
  const inputs = hasOption(line, "-s --separate") ? inputsOf(files, around) : [inputOf(files, around)];
  const output = joined(inputs.map((input) => filters.reduce(keepLines, input)));
  return commands?.every(({ letter, isExact }) => isExact && lists("p d q", letter)) ? output : filtered(output);
}

function runPerl(args: Argument[], around: Surroundings): Stream {
  const plain = args.map((argument) => ({
    ...argument,
    text: /^-[\dalnpw]*i|^-[MI]/.exec(argument.text)?.[0] ?? argument.text,
  }));
  const line = readOptions(plain, "-e -E", "leading");
  const scripts = scriptsOf(line, "-e -E");
  if (!hasOption(line, "-i")) return UNKNOWN;
  const commands = readSedScript(scripts.map(({ text }) => text).join(";"));
  const isUnderstood = commands?.every(({ letter }) => letter === "s") && commands.length > 0;
  const changes = commands && isUnderstood ? changesOf(commands, "perl") : [{}];
  // After `-0` a match may span lines.
  const isByLine = !hasOption(line, "-0") && !scripts.some(({ expanded }) => expanded);
  recordChanges(
    line.operands.slice(scripts.length > 0 ? 0 : 1),
    isByLine ? changes : changes.map(withoutPattern),
    around,
  );
  return [];
}

function scriptsOf(line: CommandLine, flags: string): Argument[] {
  return line.options.flatMap(({ flag, value }) => (value && lists(flags, flag) ? value : []));
}

function withoutPattern({ pattern: _, ...change }: Change): Change {
  return change;
}

function recordChanges(files: Argument[], changes: Change[], around: Surroundings): void {
  for (const file of files.slice(0, MAX_WRITES)) for (const change of changes) recordWrite(file, change, around);
}
