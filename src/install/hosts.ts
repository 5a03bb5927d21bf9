// The agent clients that rag-rat plugs into.
import { UsageError } from "../workspace/errors";
import { findProgram } from "../workspace/programs";
import { didYouMean } from "../workspace/spelling";
import type { Installer } from "./host";
import { claude } from "./hosts/claude";
import { codex } from "./hosts/codex";
import { copilot } from "./hosts/copilot";
import { cursor } from "./hosts/cursor";
import { gemini } from "./hosts/gemini";
import { kilo } from "./hosts/kilo";
import { opencode } from "./hosts/opencode";
import { pi } from "./hosts/pi";
import { qwen } from "./hosts/qwen";

export const HOSTS: readonly Installer[] = [claude, codex, opencode, copilot, gemini, qwen, pi, kilo, cursor];
export const HOST_NAMES = HOSTS.map(({ name }) => name);

export function hostNamed(name: string): Installer {
  const host = HOSTS.find((host) => host.name === name.toLowerCase());
  if (host) return host;
  throw new UsageError(`HOST is one of ${HOST_NAMES.join(", ")}, not "${name}".${didYouMean(name, HOST_NAMES)}`);
}

export function isOnPath(host: Installer): boolean {
  return findProgram(host.name) !== undefined;
}
