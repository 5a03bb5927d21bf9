// The programs that change files, and those that spell out the text that goes into one.

import { type Argument, hasOption, optionValue, readOptions } from "../options";
import type { ProgramReader } from "./programs";
import { runPerl, runSed } from "./sed";
import { type Stream, textOf, UNKNOWN } from "./stream";
import { MAX_WRITES, outputChange, recordWrite, type Surroundings, spend } from "./surroundings";

export const WRITERS: Readonly<Record<string, ProgramReader>> = {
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
  const change = outputChange(textOf(around.stdin), hasOption(line, "-a --append"));
  for (const file of line.operands) recordWrite(file, change, around);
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
