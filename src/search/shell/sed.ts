// The lines that sed, or Perl in its place, prints or changes.

import type { LineRange } from "../../read-model/contact";
import { countsFromEnd, LAST_LINE, linesOutside } from "../lines";
import { type Argument, hasOption, lists, optionValues, readOptions } from "../options";
import type { Dialect, LineFilter } from "../search";
import { readSedScript, type SedCommand } from "./sed-script";
import { filtered, joined, keepLines, type Stream, UNKNOWN, withLandmark } from "./stream";
import { type Change, inputOf, inputsOf, MAX_WRITES, recordWrite, type Surroundings } from "./surroundings";

const MAX_RANGES = 64;

export function runSed(args: Argument[], around: Surroundings): Stream {
  // What follows `-i` in the same argument is a backup's suffix. On macOS the suffix is the next argument.
  const plain = args.flatMap((argument, at) => {
    if (args[at - 1]?.text === "-i" && /^(?:\.\w+)?$/.test(argument.text) && at + 2 < args.length) return [];
    return { ...argument, text: /^-[nErsuz]*i/.exec(argument.text)?.[0] ?? argument.text };
  });
  const line = readOptions(plain, "-e -f -l --expression --file", "anywhere");
  const given = optionValues(line, "-e --expression");
  const files = [...line.operands];
  const scripts = given.length > 0 || hasOption(line, "-f --file") ? given : files.splice(0, 1);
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
  const filters = commands && !isExpanded ? linesPrinted(commands, isQuiet) : [undefined];
  if (filters[0]?.ranges.length === 0) return UNKNOWN;
  const inputs = hasOption(line, "-s --separate") ? inputsOf(files, around) : [inputOf(files, around)];
  const output = joined(inputs.map((input) => filters.reduce(keepLines, input)));
  return commands?.every(({ letter, isExact }) => isExact && lists("p d q", letter))
    ? output
    : filtered(withLandmark(output, scripts[0]?.text ?? ""));
}

/** `print if 7..9`, `print "$.: $_" if $. >= 7 && $. <= 9` */
const PERL_RANGE =
  /^ *print(?: +"[^"]*")? +if[ (]+(?:\$\. *[>=]= *)?(\d+) *(?:\.\.|&&) *(?:\$\. *[<=]= *)?(\d+)[ );]*$/;

export function runPerl(args: Argument[], around: Surroundings): Stream {
  const plain = args.map((argument) => ({
    ...argument,
    text: /^-[\dalnpw]*i|^-[MI]/.exec(argument.text)?.[0] ?? argument.text,
  }));
  const line = readOptions(plain, "-e -E", "leading");
  const scripts = optionValues(line, "-e -E");
  const script = scripts.map(({ text }) => text).join(";");
  const files = line.operands.slice(scripts.length > 0 ? 0 : 1);
  if (!hasOption(line, "-i")) {
    const [, first, last] = (hasOption(line, "-n") && PERL_RANGE.exec(script.slice(0, 200))) || [];
    return first ? keepLines(inputOf(files, around), { ranges: [[Number(first), Number(last)]] }) : UNKNOWN;
  }
  const commands = readSedScript(script);
  const isUnderstood = commands?.every(({ letter }) => letter === "s") && commands.length > 0;
  const changes = commands && isUnderstood ? changesOf(commands, "perl") : [{}];
  // After `-0` a match may span lines.
  const isByLine = !hasOption(line, "-0") && !scripts.some(({ expanded }) => expanded);
  recordChanges(files, isByLine ? changes : changes.map(withoutPattern), around);
  return [];
}

function withoutPattern({ pattern: _, ...change }: Change): Change {
  return change;
}

function recordChanges(files: Argument[], changes: Change[], around: Surroundings): void {
  for (const file of files.slice(0, MAX_WRITES)) for (const change of changes) recordWrite(file, change, around);
}

/** `isQuiet` is `-n`. A filter of undefined keeps lines that cannot be told. */
function linesPrinted(commands: SedCommand[], isQuiet: boolean): (LineFilter | undefined)[] {
  // These move lines about, or choose by a jump.
  if (commands.some(({ letter }) => "nNgGxDbtT".includes(letter))) return [undefined];
  const ranges: LineRange[] = [];
  // The lines that get no further than the commands so far.
  const gone: LineRange[] = [];
  const print = ([first, last]: LineRange): void => {
    if (first < 0) ranges.push([first, last]);
    else for (const [from, to] of linesOutside(gone)) ranges.push([Math.max(first, from), Math.min(last, to)]);
  };
  let isExact = true;
  for (const command of commands) {
    const { letter, flags } = command;
    const prints = "pPl".includes(letter) || flags?.includes("p");
    const drops = "dcqQ".includes(letter);
    const dropsKnown = drops && command.isExact && !command.ranges.some(countsFromEnd);
    if (prints) command.ranges.forEach(print);
    if (prints ? !command.isExact || letter === "s" : drops && !dropsKnown) isExact = false;
    if (!dropsKnown) continue;
    const [stop = LAST_LINE] = command.ranges[0] ?? [];
    if ("dc".includes(letter)) gone.push(...command.ranges);
    // A line that is gone never gets to stop the script.
    else if (gone.some(([first, last]) => first <= stop && stop <= last)) isExact = false;
    else {
      if (letter === "q" && !isQuiet) print([stop, stop]);
      for (const range of ranges) range[1] = Math.min(range[1], stop);
      gone.push([stop, LAST_LINE]);
    }
  }
  if (!isQuiet) print([1, LAST_LINE]);
  const filter = { ranges: ranges.filter(([first, last]) => first <= last) };
  return filter.ranges.length > MAX_RANGES ? [undefined] : isExact ? [filter] : [filter, undefined];
}

function changesOf(commands: SedCommand[], dialect: Dialect): Change[] {
  if (commands.some(({ letter }) => !"sydaicrRp=".includes(letter))) {
    const text = commands.flatMap((command) => command.text ?? []).join("\n");
    return [text ? { text } : {}];
  }
  return commands
    .filter(({ letter }) => !"p=".includes(letter))
    .map(({ letter, ranges, regex, flags = "", text }): Change => {
      if (letter === "a" && ranges.some(countsFromEnd)) return { text, isAppend: true };
      const casing = /i/i.test(flags) ? "insensitive" : "sensitive";
      // Unlike grep, sed knows `\t`.
      const patterns =
        regex && !regex.includes("\\n") && !flags.includes("x")
          ? [regex.replace(/\\./gs, (pair) => (pair === "\\t" ? "\t" : pair))]
          : undefined;
      return {
        ...(text !== undefined && { text }),
        ...(!ranges.some(([first, last]) => first === 1 && last === LAST_LINE) && { lines: [{ ranges }] }),
        ...(patterns && { pattern: { patterns, dialect, casing } }),
      };
    });
}
