// What a command is: arguments in, a report out.
import type { Workspace } from "../workspace/workspace";

export interface Flag {
  help: string;
  /** What its value is called in the help. A flag without one is a switch. */
  value?: string;
  short?: string;
}

export interface Command {
  /** Such as `ID [FILE]` or `WORDS...`. It also says how many are accepted. */
  operands?: string;
  /** Besides `--json`, `--config` and `--help`. */
  flags?: Record<string, Flag>;
  run(call: Call): Promise<Report | undefined> | Report | undefined;
}

export interface Call {
  /** Where the user ran it. The process itself has moved to `/`. */
  cwd: string;
  operands: string[];
  has(flag: string): boolean;
  /** The last value given. */
  text(flag: string): string | undefined;
  texts(flag: string): string[];
  /** Refuses what is not a number within the bounds. */
  number(flag: string, least: number, most?: number): number | undefined;
  /** From `--config`, or else found above `cwd`. */
  workspace(): Workspace;
}

export interface Report {
  text: string;
  /** Printed in place of the text under `--json`. */
  json: unknown;
  /** Makes the exit status 1. */
  failed?: boolean;
}

/** A row of a command table. Nothing of a command is loaded until it is chosen. */
type Entry = { summary: string } & ({ load(): Promise<Command> } | { subcommands(): Promise<CommandTable> });

export type CommandTable = Record<string, Entry>;
