// The programs that show files, or pass on what they are given.

import type { LineRange } from "../../read-model/contact";
import { LAST_LINE } from "../lines";
import {
  type Argument,
  type CommandLine,
  countIn,
  hasOption,
  optionValue,
  optionValues,
  readOptions,
} from "../options";
import { linesOfAwk } from "./awk";
import type { ProgramReader } from "./programs";
import { filtered, joined, keepLines, type Stream, UNKNOWN, withLandmark, withoutContents } from "./stream";
import { inputOf, inputsOf, recordWrite, type Surroundings } from "./surroundings";

export const VIEWERS: Readonly<Record<string, ProgramReader>> = {
  cat: showsAll(""),
  nl: showsAll("-b -d -f -h -i -l -n -s -v -w"),
  less: showsAll("-b -h -j -p -P -x -y -z"),
  more: showsAll("-n"),
  expand: showsAll("-t"),
  fold: (args, around) => keepLines(showsAll("-w")(args, around), undefined),
  tr: (args, { stdin }) => (args.map(({ text }) => text).join(" ") === "-d \\r" && stdin) || UNKNOWN,
  tac: (args, around) => keepLines(showsAll("-s")(args, around), undefined),
  sort: reorders("-k -o -S -t -T"),
  uniq: reorders("-f -s -w"),
  bat: runBat,
  batcat: runBat,
  head: runHead,
  tail: runTail,
  cut: runCut,
  awk: runAwk,
  mawk: runAwk,
  nawk: runAwk,
};

function showsAll(valueFlags: string): ProgramReader {
  return (args, around) => inputOf(filesOf(readOptions(args, valueFlags, "anywhere")), around);
}

/** `+20` is where a pager or `tail` starts. */
function filesOf(line: CommandLine): Argument[] {
  return line.operands.filter(({ text }) => !/^\+[\d/FG]/.test(text));
}

function reorders(valueFlags: string): ProgramReader {
  return (args, around) => withoutContents(showsAll(valueFlags)(args, around));
}

/** Without ranges, which lines are kept is unknown. */
function keepOfEach(line: CommandLine, ranges: LineRange[] | undefined, around: Surroundings): Stream {
  return joined(inputsOf(filesOf(line), around).map((input) => keepLines(input, ranges && { ranges })));
}

/** The count of `head` or `tail`; undefined for one of bytes. */
function readCount(args: Argument[]): { line: CommandLine; sign?: string; count?: number } {
  const line = readOptions(args, "-c -n -s -NUM --bytes --lines --pid", "anywhere");
  const text =
    (optionValue(line, "-n --lines -NUM") ?? line.operands.find(({ text }) => /^\+\d/.test(text)))?.text ?? "10";
  const [, sign, digits] = hasOption(line, "-c --bytes") ? [] : (/^([+-]?)(\d{1,15})$/.exec(text) ?? []);
  return { line, sign, count: digits === undefined ? undefined : Number(digits) };
}

function runHead(args: Argument[], around: Surroundings): Stream {
  const { line, sign, count } = readCount(args);
  return keepOfEach(line, count === undefined ? undefined : [[1, sign === "-" ? -count - 1 : count]], around);
}

function runTail(args: Argument[], around: Surroundings): Stream {
  const { line, sign, count } = readCount(args);
  if (count === 0 && sign !== "+") return [];
  return keepOfEach(
    line,
    count === undefined ? undefined : [[sign === "+" ? Math.max(count, 1) : -count, LAST_LINE]],
    around,
  );
}

function runBat(args: Argument[], around: Surroundings): Stream {
  const values = "-r -l -H -m --line-range --language --highlight-line --style --theme --paging --color --tabs --wrap";
  const line = readOptions(args, values, "anywhere");
  const ranges = optionValues(line, "-r --line-range").map(({ text }): LineRange => {
    const [, from, colon, plus, to] = /^(\d*)(:?)(\+?)(\d*)$/.exec(text) ?? [];
    const first = Number(from || 1);
    return [first, colon === "" ? first : to ? Number(to) + (plus ? first : 0) : LAST_LINE];
  });
  return keepOfEach(line, ranges.length > 0 && ranges.length <= 32 ? ranges : [[1, LAST_LINE]], around);
}

/** Enough of a line to read it by. */
const MIN_CUT_CHARS = 40;

/** Only `cut -c1-200`, which trims long lines, leaves them readable. */
function runCut(args: Argument[], around: Surroundings): Stream {
  const line = readOptions(args, "-b -c -d -f --bytes --characters --delimiter --fields", "anywhere");
  const width = /^1?-(\d+)$/.exec(optionValue(line, "-b -c --bytes --characters")?.text ?? "")?.[1];
  const input = inputOf(line.operands, around);
  if (Number(width) >= MIN_CUT_CHARS) return filtered(input);
  // `cut -d: -f1` leaves the names of the files with hits.
  return input.map((piece) => {
    const { paths, globs } = piece.holds === "hits" ? piece.search : { paths: [], globs: [] };
    return { holds: "names", files: { paths, globs, hasUnknownFilter: true } };
  });
}

function runAwk(args: Argument[], around: Surroundings): Stream {
  const line = readOptions(args, "-F -v -f -i", "leading");
  if (hasOption(line, "-f")) return UNKNOWN;
  const [program, ...rest] = line.operands;
  const files = rest.filter(({ text }) => !/^\w+=/.test(text));
  if (optionValue(line, "-i")?.text === "inplace") {
    for (const file of files) recordWrite(file, {}, around);
    return [];
  }
  const numbers = new Map<string, number | undefined>();
  for (const { flag, value } of line.options) {
    const [name = "", text = ""] = flag === "-v" ? (value?.text.split("=") ?? []) : [];
    numbers.set(name, countIn({ text, expanded: false }));
  }
  const ranges = linesOfAwk(program?.text ?? "", numbers);
  if (ranges?.length === 0) return UNKNOWN;
  const inputs = program?.text.includes("FNR") ? inputsOf(files, around) : [inputOf(files, around)];
  const output = joined(inputs.map((input) => keepLines(input, ranges && { ranges })));
  return filtered(withLandmark(output, program?.text ?? ""));
}
