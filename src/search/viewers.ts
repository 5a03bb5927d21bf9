// The programs with which an agent reads a file when its host has no tool for that.
import { type Argument, hasOption, optionValue, readOptions } from "./options";
import type { FileRead } from "./search";

/** Each with its flags that take a value. */
const VIEWERS: ReadonlyMap<string, string> = new Map([
  ["cat", ""],
  ["nl", "-b -n -s -v -w"],
  ["head", "-c -n"],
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
  if (program !== "sed") return { operands: line.operands };
  const operands = line.operands.slice(hasOption(line, valueFlags) ? 0 : 1);
  const [, first, last] = /^(\d+),(\d+)p$/.exec((optionValue(line, "-e") ?? line.operands[0])?.text ?? "") ?? [];
  return { operands, lines: first && hasOption(line, "-n") ? [Number(first), Number(last)] : undefined };
}
