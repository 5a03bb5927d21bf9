// The files that an installation puts on the machine: a copy of this executable, and the plugins that it carries.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { BUNDLE_ROOT } from "../workspace/bundle";
import { statOf } from "../workspace/files";
import { cacheDirectory, homeDirectory } from "../workspace/site";
import { VERSION } from "../workspace/version";
import { writeAtomically } from "../workspace/write";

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

/** File by file, because a running session may be using them. */
export function unpackPlugins(): void {
  const carried = [".claude-plugin", "plugins"].flatMap((folder) => filesUnder(BUNDLE_ROOT, folder));
  for (const path of carried) {
    const content = readFileSync(join(BUNDLE_ROOT, path));
    const isScript = content.toString("latin1", 0, 2) === "#!";
    const needsDirectStart = isWindows && path.endsWith("plugin.json");
    writeIfChanged(
      join(pluginsFolder(), path),
      needsDirectStart ? withDirectStart(content) : content,
      isScript ? 0o755 : 0o644,
    );
  }
  for (const path of filesUnder(pluginsFolder(), "plugins")) {
    if (!carried.includes(path)) rmSync(join(pluginsFolder(), path));
  }
}

export function removePlugins(): void {
  rmSync(pluginsFolder(), { recursive: true, force: true });
}

/** The manifests start the MCP server through sh, which Windows lacks. */
function withDirectStart(content: Buffer): Buffer {
  const manifest = JSON.parse(content.toString());
  Object.assign(manifest.mcpServers["rag-rat"], { command: cachedExecutable(VERSION), args: ["mcp"] });
  return Buffer.from(JSON.stringify(manifest, null, 2));
}

function filesUnder(root: string, folder: string): string[] {
  return readdirSync(join(root, folder), { recursive: true, encoding: "utf8" })
    .map((path) => join(folder, path))
    .filter((path) => statOf(join(root, path))?.isFile());
}

function writeIfChanged(path: string, content: Buffer, mode: number): void {
  const isRunnable = (): boolean => isWindows || (statSync(path).mode & mode & 0o100) === (mode & 0o100);
  if (existsSync(path) && isRunnable() && readFileSync(path).equals(content)) return;
  mkdirSync(dirname(path), { recursive: true });
  writeAtomically(path, content, mode);
}
