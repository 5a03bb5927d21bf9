// Every command, in the order of the help.
import type { CommandTable } from "./command";

export const COMMANDS: CommandTable = {
  memory: {
    summary: "Record, find and review repo memories",
    subcommands: async () => (await import("./memory/commands")).MEMORY_COMMANDS,
  },
  install: {
    summary: "Add the plugin to Claude Code, Codex or opencode, or to all that are found",
    load: async () => (await import("./install")).install,
  },
  uninstall: {
    summary: "Remove the plugin from one host, or from all",
    load: async () => (await import("./uninstall")).uninstall,
  },
};
