// The real clients, and how each one's model says the same things. A scenario written with these runs on all of them.
import { claude } from "./clients/claude";
import { codex } from "./clients/codex";
import { opencode } from "./clients/opencode";
import type { Machine } from "./machine";
import type { Mirror } from "./mirror";
import type { ToolCall } from "./model";

export interface Client {
  name: string;
  /** The package with its native executable, and where that lies in node_modules. */
  npmPackage: string;
  executable: string;
  /** Installs the plugin with the client's own commands, from a marketplace or package on the mirror. */
  addPlugin(machine: Machine, mirror: Mirror): Promise<void>;
  /** What the user does once after installing. */
  approve?(machine: Machine): Promise<void>;
  /** The arguments and environment of a headless session with the model at `url`. */
  session(url: string, project: string): { args: string[]; env: Record<string, string> };
  /** Recognises the request by which it compacts a conversation. */
  asksForSummary: RegExp;

  shell(command: string): ToolCall;
  /** With its search tool, or else the shell. */
  grep(pattern: string): ToolCall;
  mcp(tool: string, input: object): ToolCall;
  /** The whole file, or its first lines. Paths are absolute. */
  read(path: string, lines?: number): ToolCall;
  write(path: string, content: string): ToolCall;
  /** Both texts are whole lines, without the last line break. */
  edit(path: string, before: string, after: string): ToolCall;
}

export const CLIENTS: Client[] = [claude, codex, opencode];
