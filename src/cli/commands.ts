// Every command, in the order of the help.
import type { CommandTable } from "./command";

export const COMMANDS: CommandTable = {
  memory: {
    summary: "Record, find and review repo memories",
    subcommands: async () => (await import("./memory/commands")).MEMORY_COMMANDS,
  },
};
