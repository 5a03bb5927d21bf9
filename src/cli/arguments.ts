// Checks a command line against a command's flags and operands.
import { parseArgs } from "node:util";
import { UsageError } from "../workspace/errors";
import { didYouMean } from "../workspace/spelling";
import { requireWorkspace } from "../workspace/workspace";
import type { Call, Command, Flag } from "./command";

const COMMON_FLAGS: Record<string, Flag> = {
  json: { help: "Print the result as JSON" },
  config: { value: "FILE", help: "Use this config in place of the nearest rag-rat.toml" },
  help: { short: "h", help: "Show this help" },
};

export function flagsOf(command: Command): Record<string, Flag> {
  return { ...command.flags, ...COMMON_FLAGS };
}

export function readCall(command: Command, args: string[], cwd: string): Call {
  const { given, operands } = readFlags(flagsOf(command), args);
  if (!given.has("help")) checkOperands(command.operands ?? "", operands);
  const text = (flag: string): string | undefined => given.get(flag)?.at(-1);
  return {
    cwd,
    operands,
    text,
    has: (flag) => given.has(flag),
    texts: (flag) => given.get(flag) ?? [],
    number(flag, least, most = Number.POSITIVE_INFINITY) {
      const value = text(flag);
      if (value === undefined) return undefined;
      if (value.trim() !== "" && Number(value) >= least && Number(value) <= most) return Number(value);
      const range = Number.isFinite(most) ? `from ${least} to ${most}` : `of ${least} or more`;
      throw new UsageError(`--${flag} takes a number ${range}, not "${value}".`);
    },
    workspace: () => requireWorkspace(cwd, text("config")),
  };
}

function readFlags(flags: Record<string, Flag>, args: string[]): { given: Map<string, string[]>; operands: string[] } {
  const options = Object.fromEntries(
    Object.entries(flags).map(([name, { value, short }]) => [
      name,
      { type: value ? ("string" as const) : ("boolean" as const), ...(short && { short }) },
    ]),
  );
  // Strict parsing would refuse a value that starts with a dash, as a Markdown list does.
  const { tokens, positionals } = parseArgs({ args, options, strict: false, tokens: true });
  const given = new Map<string, string[]>();
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const flag = Object.hasOwn(flags, token.name) ? flags[token.name] : undefined;
    const known = Object.keys(flags).map((name) => `--${name}`);
    if (!flag) throw new UsageError(`There is no option ${token.rawName}.${didYouMean(token.rawName, known)}`);
    const lacksValue = token.value === undefined || (!token.inlineValue && known.includes(token.value));
    if (flag.value && lacksValue)
      throw new UsageError(`${token.rawName} needs a value: ${token.rawName} ${flag.value}.`);
    if (!flag.value && token.value !== undefined) throw new UsageError(`${token.rawName} takes no value.`);
    given.set(token.name, [...(given.get(token.name) ?? []), token.value ?? ""]);
  }
  return { given, operands: positionals };
}

function checkOperands(usage: string, operands: string[]): void {
  const names = usage.split(" ").filter(Boolean);
  const missing = names[operands.length];
  if (missing && !missing.startsWith("[")) throw new UsageError(`${missing.replace("...", "")} is missing.`);
  if (operands.length > names.length && !usage.includes("...")) {
    throw new UsageError(`"${operands[names.length]}" is one argument too many. Put text with spaces in quotes.`);
  }
}
