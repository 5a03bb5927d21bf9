// The files that an installation puts on the machine: a copy of this executable, and the plugins that it carries.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { dirname, join, posix, sep } from "node:path";
import { BUNDLE_ROOT } from "../workspace/bundle";
import { statOf } from "../workspace/files";
import { isWithin } from "../workspace/paths";
import { cacheDirectory, homeDirectory } from "../workspace/site";
import { VERSION } from "../workspace/version";
import { writeAtomically } from "../workspace/write";
import type { Installer } from "./host";
import { startDirectly } from "./windows";

const isWindows = process.platform === "win32";

/** Holds a folder for each version. The launchers look here too. */
export function executablesFolder(): string {
  return join(cacheDirectory(), "bin");
}

export function cachedExecutable(version: string): string {
  return join(executablesFolder(), version, isWindows ? "rag-rat.exe" : "rag-rat");
}

/** Clients keep reading from here, so it is not in the cache, and its name has no version. */
export function pluginsFolder(): string {
  return join(homeDirectory(), ".local", "share", "rag-rat");
}

export function cacheExecutable(): void {
  writeIfChanged(cachedExecutable(VERSION), readFileSync(process.execPath), 0o755);
}

/** By their paths within a folder, with `/`. */
export type Files = Map<string, Buffer>;

/** Those that this executable carries are laid out like this repository. */
export function carriedFiles(folder: string): Files {
  return filesIn(join(BUNDLE_ROOT, folder));
}

export function unpackPlugins(hosts: readonly Installer[]): void {
  const plugins = carriedFiles("plugins");
  if (isWindows) startDirectly(plugins, hosts, cachedExecutable(VERSION));
  writeFolder(join(pluginsFolder(), "plugins"), plugins);
  writeFolder(join(pluginsFolder(), ".claude-plugin"), carriedFiles(".claude-plugin"));
}

export function removePlugins(): void {
  rmSync(pluginsFolder(), { recursive: true, force: true });
}

export function filesIn(folder: string): Files {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((path) => path.replaceAll(sep, "/"));
  const files = paths.filter((path) => statOf(join(folder, path))?.isFile());
  return new Map(files.map((path) => [path, readFileSync(join(folder, path))]));
}

export function under(folder: string, files: Files): Files {
  return new Map([...files].map(([path, content]) => [`${folder}/${path}`, content]));
}

/** File by file, because a running session may be using them. */
export function writeFolder(folder: string, files: Files): void {
  removeStrays(folder, "", files);
  for (const [path, content] of files) {
    const isScript = content.toString("latin1", 0, 2) === "#!";
    writeIfChanged(join(folder, path), content, isScript ? 0o755 : 0o644);
  }
}

/** Links go too, so that nothing is written through one. */
function removeStrays(folder: string, path: string, files: Files): void {
  const absolute = join(folder, path);
  const stat = statOf(absolute, "keep");
  if (stat?.isDirectory() && [...files.keys()].some((file) => file !== path && isWithin(file, path))) {
    for (const name of readdirSync(absolute)) removeStrays(folder, posix.join(path, name), files);
  } else if (!(stat?.isFile() && files.has(path))) rmSync(absolute, { recursive: true, force: true });
}

function writeIfChanged(path: string, content: Buffer, mode: number): void {
  const isRunnable = (): boolean => isWindows || (statSync(path).mode & mode & 0o100) === (mode & 0o100);
  if (existsSync(path) && isRunnable() && readFileSync(path).equals(content)) return;
  mkdirSync(dirname(path), { recursive: true });
  writeAtomically(path, content, mode);
}
