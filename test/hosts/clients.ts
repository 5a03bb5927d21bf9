// The real clients, and how each one's model says the same things. A scenario written with these runs on all of them.
import { claude } from "./clients/claude";
import { codex } from "./clients/codex";
import { copilot } from "./clients/copilot";
import { gemini } from "./clients/gemini";
import { kilo } from "./clients/kilo";
import { opencode } from "./clients/opencode";
import { pi } from "./clients/pi";
import { qwen } from "./clients/qwen";
import type { Machine } from "./machine";
import type { Mirror } from "./mirror";
import type { ToolCall } from "./model";

export interface Client {
  name: string;
  /** Its package, and where its executable lies in node_modules. */
  npmPackage: string;
  executable: string;
  /** It is a script. The others get no JavaScript runtime. */
  needsNode?: boolean;
  /** For all its commands. */
  env?: Record<string, string>;
  /** A file under the home with settings of the user's own, and its text. */
  settings: [path: string, text: string];
  /** Its own commands change its settings for us, so only this much of the text is sure to stay. */
  keeps?: string;
  /** Installs the plugin with the client's own commands, from a marketplace or package on the mirror. */
  addPlugin?(machine: Machine, mirror: Mirror): Promise<void>;
  /** What the user does once after installing. */
  approve?(machine: Machine): Promise<void>;
  /** What a teammate does to take up what `install --project` committed. Undefined if the client has no such thing. */
  acceptProject?(machine: Machine, project: string): Promise<void> | void;
  /** Prepares a headless session with the model at `url`, and gives its arguments and environment. */
  session(url: string, project: string, machine: Machine): { args: string[]; env: Record<string, string> };
  /** Recognises the request by which it compacts a conversation. */
  asksForSummary: RegExp;
  /** A use of tokens at which it compacts. Undefined if the hook would not hear of that. */
  fullContext: number | undefined;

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

export const CLIENTS: Client[] = [claude, codex, opencode, copilot, gemini, qwen, pi, kilo];
