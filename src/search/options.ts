// Splits a program's arguments into options and operands, as getopt does.

/** One shell word, unquoted. */
export interface Argument {
  text: string;
  /** The shell would put something unknown in it, so `text` is not what the program receives. */
  expanded: boolean;
}

export interface CommandLine {
  options: { flag: string; value?: Argument }[];
  operands: Argument[];
  /** How many operands stand before `--`, if there is one. */
  separatorAt?: number;
}

/** Each option is looked up in many lists, so a call with more is read as one with no arguments. */
const MAX_OPTIONS = 256;

/** Whether a space-separated list holds the word. Lists stay strings so that loading them costs nothing. */
export function lists(list: string | undefined, word: string): boolean {
  return list !== undefined && !word.includes(" ") && ` ${list} `.includes(` ${word} `);
}

/**
 * `valueFlags` lists the flags that take a value, with `-NUM` for a bare number such as `-20`. A program that runs
 * another one has only `leading` options: from its first operand on, the arguments are not its own.
 */
export function readOptions(args: Argument[], valueFlags: string, where: "anywhere" | "leading"): CommandLine {
  const options: CommandLine["options"] = [];
  const operands: Argument[] = [];
  for (let at = 0; at < args.length && options.length <= MAX_OPTIONS; at++) {
    const { text, expanded } = args[at] as Argument;
    if (text === "--") return { options, operands: operands.concat(args.slice(at + 1)), separatorAt: operands.length };
    if (!text.startsWith("-") || text === "-") {
      if (where === "leading") return { options, operands: args.slice(at) };
      operands.push({ text, expanded });
    } else if (text.startsWith("--")) {
      const equals = text.indexOf("=");
      if (equals >= 0) options.push({ flag: text.slice(0, equals), value: { text: text.slice(equals + 1), expanded } });
      else options.push({ flag: text, value: lists(valueFlags, text) ? args[++at] : undefined });
    } else if (/^-\d+$/.test(text) && lists(valueFlags, "-NUM")) {
      options.push({ flag: "-NUM", value: { text: text.slice(1), expanded } });
    } else {
      for (let letter = 1; letter < text.length && options.length <= MAX_OPTIONS; letter++) {
        const flag = `-${text[letter]}`;
        if (lists(valueFlags, flag)) {
          const attached = text.slice(letter + 1);
          options.push({ flag, value: attached ? { text: attached, expanded } : args[++at] });
          break;
        }
        options.push({ flag });
      }
    }
  }
  return options.length > MAX_OPTIONS ? { options: [], operands: [] } : { options, operands };
}

/** The value last given to one of the listed flags. */
export function optionValue(line: CommandLine, flags: string | undefined): Argument | undefined {
  return line.options.findLast(({ flag }) => lists(flags, flag))?.value;
}

export function optionValues(line: CommandLine, flags: string | undefined): Argument[] {
  return line.options.flatMap(({ flag, value }) => (value && lists(flags, flag) ? value : []));
}

export function hasOption(line: CommandLine, flags: string | undefined): boolean {
  return line.options.some(({ flag }) => lists(flags, flag));
}

/** Undefined unless the argument is a whole number. */
export function countIn(argument: Argument | undefined): number | undefined {
  return argument && /^\d{1,15}$/.test(argument.text) ? Number(argument.text) : undefined;
}
