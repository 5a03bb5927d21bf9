// The `memory` commands, in the order of the help.
import type { CommandTable } from "../command";

export const MEMORY_COMMANDS: CommandTable = {
  add: { summary: "Record a memory", load: async () => (await import("./add")).add },
  list: { summary: "List the memories and what they are bound to", load: async () => (await import("./read")).list },
  show: { summary: "Print one memory in full", load: async () => (await import("./read")).show },
};
