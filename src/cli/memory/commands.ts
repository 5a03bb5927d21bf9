// The `memory` commands, in the order of the help.
import type { CommandTable } from "../command";

const read = (): Promise<typeof import("./read")> => import("./read");
const write = (): Promise<typeof import("./write")> => import("./write");

export const MEMORY_COMMANDS: CommandTable = {
  add: { summary: "Record a memory", load: async () => (await write()).add },
  list: { summary: "List the memories and what they are bound to", load: async () => (await read()).list },
  show: { summary: "Print one memory in full", load: async () => (await read()).show },
  search: { summary: "Find memories by words, symbol or path", load: async () => (await read()).search },
  edit: { summary: "Change a memory's text, status or scope", load: async () => (await write()).edit },
  rebind: { summary: "Change what a memory is bound to", load: async () => (await write()).rebind },
  confirm: { summary: "Say that memories hold for the code as it is now", load: async () => (await write()).confirm },
  retire: { summary: "Keep memories, but stop recalling them", load: async () => (await write()).retire },
  doctor: { summary: "Find broken files, and anchors that are stale or gone", load: async () => (await read()).doctor },
  harvest: {
    summary: "List what you told agents in past sessions here, to make memories of",
    load: async () => (await import("./harvest")).harvest,
  },
};
