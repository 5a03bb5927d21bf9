// Runs one command: results go to stdout and errors to stderr. The status is 0, 1 on failure and 2 on misuse.
import { describeError, errorCode, UsageError } from "../workspace/errors";
import { leaveWorkingDirectory } from "../workspace/programs";
import { didYouMean } from "../workspace/spelling";
import { VERSION } from "../workspace/version";
import { inertJson } from "../workspace/visible";
import { flagsOf, readCall } from "./arguments";
import type { Command, CommandTable } from "./command";
import { COMMANDS } from "./commands";
import { print, warn } from "./output";

export async function runCli(args: string[]): Promise<number> {
  const words = ["rag-rat"];
  try {
    const cwd = leaveWorkingDirectory();
    if (["--version", "-V", "version"].includes(args[0] ?? "")) return await show(`rag-rat ${VERSION}`);
    return await dispatch(COMMANDS, args[0] === "help" ? [...args.slice(1), "--help"] : args, words, cwd);
  } catch (error) {
    // A reader such as `head` has all it wanted.
    if (errorCode(error) === "EPIPE") return 0;
    const isMisuse = error instanceof UsageError;
    warn(describeError(error) + (isMisuse ? ` See \`${words.join(" ")} --help\`.` : ""));
    return isMisuse ? 2 : 1;
  }
}

/** `words` collects the command's name as it is recognised. */
async function dispatch(table: CommandTable, args: string[], words: string[], cwd: string): Promise<number> {
  const at = args.findIndex((arg, place) => !arg.startsWith("-") && args[place - 1] !== "--config");
  const name = args[at];
  if (name === undefined) {
    if (args.includes("--help") || args.includes("-h")) return show(tableHelp(table, words));
    console.error(tableHelp(table, words));
    return 2;
  }
  const entry = Object.hasOwn(table, name) ? table[name] : undefined;
  if (!entry) throw new UsageError(`There is no command "${name}".${didYouMean(name, Object.keys(table))}`);
  words.push(name);
  const rest = args.toSpliced(at, 1);
  if ("subcommands" in entry) return dispatch(await entry.subcommands(), rest, words, cwd);

  const command = await entry.load();
  const call = readCall(command, rest, cwd);
  if (call.has("help")) return show(commandHelp(command, entry.summary, words));
  const report = await command.run(call);
  if (report) await print(call.has("json") ? inertJson(report.json) : report.text);
  return report?.failed ? 1 : 0;
}

async function show(text: string): Promise<number> {
  await print(text);
  return 0;
}

function tableHelp(table: CommandTable, words: string[]): string {
  const rows = Object.entries(table).map(([name, { summary }]): [string, string] => [name, summary]);
  return `Usage: ${words.join(" ")} COMMAND [--help]\n\n${columns(rows)}`;
}

function commandHelp(command: Command, summary: string, words: string[]): string {
  const rows = Object.entries(flagsOf(command)).map(([name, { short, value, help }]): [string, string] => [
    `${short ? `-${short}, ` : ""}--${name} ${value ?? ""}`,
    help,
  ]);
  return `${summary}\n\nUsage: ${[...words, "[OPTIONS]", command.operands ?? ""].join(" ").trim()}\n\n${columns(rows)}`;
}

function columns(rows: [string, string][]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`).join("\n");
}
