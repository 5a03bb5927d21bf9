// The programs with which an agent reads a file when its host has no tool for that.
import { type Argument, type CommandLine, hasOption, optionValue, readOptions } from "./options";
import type { FileRead } from "./search";

/** Each with its flags that take a value. */
const VIEWERS: ReadonlyMap<string, string> = new Map([
  ["cat", ""],
  ["nl", "-b -n -s -v -w"],
  ["head", "-c -n --bytes --lines"],
  ["tail", "-c -n"],
  ["sed", "-e -f"],
]);

export function readViewer(
  program: string,
  args: Argument[],
): ({ operands: Argument[] } & Pick<FileRead, "lines">) | undefined {
  const valueFlags = VIEWERS.get(program);
  if (valueFlags === undefined) return undefined;
  const line = readOptions(args, valueFlags, "anywhere");
  if (program === "head") return { operands: line.operands, lines: linesOfHead(line) };
  if (program !== "sed") return { operands: line.operands };
  const operands = line.operands.slice(hasOption(line, valueFlags) ? 0 : 1);
  const [, first, last] = /^(\d+),(\d+)p$/.exec((optionValue(line, "-e") ?? line.operands[0])?.text ?? "") ?? [];
  return { operands, lines: first && hasOption(line, "-n") ? [Number(first), Number(last)] : undefined };
}

function linesOfHead(line: CommandLine): FileRead["lines"] {
  if (hasOption(line, "-c --bytes")) return undefined;
  // `-20` arrives as the flags `-2` and `-0`.
  const digits = line.options.map(({ flag }) => /^-(\d)$/.exec(flag)?.[1] ?? "").join("");
  const count = Number(optionValue(line, "-n --lines")?.text ?? (digits || 10));
  return count > 0 ? [1, count] : undefined;
}
