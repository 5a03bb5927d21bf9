// What an agent client is to the installer, and what its entries share.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Harvest } from "../harvest/harvest";
import { UserError } from "../workspace/errors";
import { textOf } from "../workspace/files";
import { findProgram } from "../workspace/programs";
import { homeDirectory } from "../workspace/site";
import type { Change } from "./changes";

export const MARKETPLACE = "rag-rat";
export const PLUGIN_ID = `rag-rat@${MARKETPLACE}`;

export interface Installer {
  /** Also the name of its program. */
  name: string;
  title: string;
  /** Read from the client's files. Undefined if the plugin is not among them. */
  plugin(): InstalledPlugin | undefined;
  /** `source` is laid out like this repository. The plugin replaces any that came from elsewhere. */
  add(source: string): void;
  /** Whether there was anything to remove. */
  remove(): boolean;
  /** The setting that keeps all hooks from running in a session at `cwd`. */
  hooksSwitch?(cwd: string): Switch | undefined;
  /** The fields that a hook of its manifest needs on Windows, unless the manifest has them already. */
  windowsHook?(executable: string): object;
  /** What makes it offer the plugin to everyone who opens the checkout, if it can. The last is its own alone. */
  inCheckout?(top: string): Change[];
  /** Adds what the user typed in its past sessions. Only `memory harvest` calls it. */
  readSessions?(harvest: Harvest): Promise<void>;
  /** What the user still has to approve before the plugin works. */
  pendingApproval?(): Promise<string | undefined>;
}

export interface InstalledPlugin {
  /** Undefined if the client follows a package's latest. */
  version: string | undefined;
  enabled: boolean;
  /** It comes with an executable, and does not look for one. */
  selfContained?: boolean;
}

export interface Switch {
  /** With its value, as the user would look for it. */
  setting: string;
  file: string;
}

/** The folder that an environment variable names, or else the default under the home directory. */
export function settingsFolder(variable: string, fallback: string): string {
  const folder = process.env[variable] || `~/${fallback}`;
  return resolve(folder.replace(/^~(?=$|[\\/])/, homeDirectory));
}

/** A file that is there but cannot be understood stops the installer, so that nothing overwrites it. */
export function readSettings<Settings>(path: string, read: (path: string) => Settings): Settings | undefined {
  if (!existsSync(path)) return undefined;
  try {
    return read(path);
  } catch (error) {
    const reason = (error instanceof Error ? error.message : String(error)).split("\n")[0];
    throw new UserError(`${path} cannot be read (${reason}). Correct it and try again.`);
  }
}

/** Of any JSON manifest, and undefined for a missing or damaged one. */
export function versionIn(manifest: string): string | undefined {
  return /"version": *"(.*?)"/.exec(textOf(manifest) ?? "")?.[1];
}

const CLIENT_TIMEOUT_MS = 60_000;

/** Clients that have commands for their plugins are asked to change their own settings. */
export function runClient(host: Installer, ...args: string[]): void {
  const program = findProgram(host.name);
  if (!program) throw new UserError(`\`${host.name}\` is not on PATH. Add it, or install ${host.title} first.`);
  const { success, stdout, stderr } = Bun.spawnSync([program.path, ...args], {
    env: program.env,
    timeout: CLIENT_TIMEOUT_MS,
  });
  if (success) return;
  const said = Bun.stripANSI(`${stderr}`.trim() || `${stdout}`.trim()) || "no message";
  throw new UserError(
    `\`${host.name} ${args.join(" ")}\` failed: ${said}\nIf ${host.title} is out of date, update it and try again.`,
  );
}
