// Every command, in the order of the help.
import type { CommandTable } from "./command";

const questions = (): Promise<typeof import("./questions")> => import("./questions");

export const COMMANDS: CommandTable = {
  init: {
    summary: "Write a config, index the repository and show a first digest",
    load: async () => (await import("./init")).command,
  },
  index: { summary: "Bring the index up to date", load: async () => (await import("./index")).command },
  doctor: {
    summary: "Check the set-up, and name a remedy for each fault",
    load: async () => (await import("./doctor")).command,
  },
  explain: {
    summary: "Show what the hook would inject for a command, and why",
    load: async () => (await import("./explain")).command,
  },
  memory: {
    summary: "Record, find and review repo memories",
    subcommands: async () => (await import("./memory/commands")).MEMORY_COMMANDS,
  },
  review: {
    summary: "Show the memories that a change touches, and those that it made stale",
    load: async () => (await import("./review")).command,
  },
  symbol: { summary: "Show where a symbol is defined", load: async () => (await questions()).symbol },
  callers: { summary: "List what calls a symbol", load: async () => (await questions()).callers },
  callees: { summary: "List what a symbol calls", load: async () => (await questions()).callees },
  impact: {
    summary: "Show the memories, callers, tests and commits of a symbol or file",
    load: async () => (await questions()).impact,
  },
  query: { summary: "Search code and docs by relevance", load: async () => (await questions()).query },
  clones: { summary: "List functions that repeat one another", load: async () => (await questions()).clones },
  brief: { summary: "Take a first look at the repository", load: async () => (await questions()).brief },
  install: {
    summary: "Add the plugin to one host, or to all that are found",
    load: async () => (await import("./install")).install,
  },
  uninstall: {
    summary: "Remove the plugin from one host, or from all",
    load: async () => (await import("./uninstall")).uninstall,
  },
  stats: { summary: "Show what the listener has injected here", load: async () => (await import("./stats")).command },
  dump: { summary: "Print the index as sorted JSON lines", load: async () => (await import("./dump")).command },
  mcp: {
    summary: "Serve MCP on stdio, answer hooks and keep the index fresh",
    load: async () => (await import("./mcp")).command,
  },
  "agent-hook": {
    summary: "Answer one hook event on stdin (run by the plugins)",
    load: async () => (await import("./agent-hook")).command,
  },
  indexer: { summary: "Index for a server (run by `mcp`)", load: async () => (await import("./indexer")).command },
};
