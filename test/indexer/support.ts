// Looks into a repository's index, and at a server's processes.
import { readdirSync, readFileSync } from "node:fs";
import { dumpLines } from "../../src/query/dump";
import { disconnect, readSnapshot } from "../../src/store/read";
import { CODE, databasePath } from "../../src/store/schema";
import type { Store } from "../../src/store/store";
import { cacheDirectory, findSiteFor, type State } from "../../src/workspace/site";
import { ask, startListener } from "../support/listener";
import type { Server } from "../support/mcp";
import { EXECUTABLE, eventually, type Repo, type RunOptions } from "../support/repo";

export function siteIn(repo: Repo) {
  const site = findSiteFor(repo.root);
  // Outside git it lies under HOME, which is not this process's.
  return { ...site, stateDirectory: site.stateDirectory.replace(cacheDirectory(), `${repo.env.HOME}/.cache/rag-rat`) };
}

export const databaseOf = (repo: Repo) => databasePath(siteIn(repo), CODE);

/** Undefined when there is no index. */
export function peek<Result>(site: State, read: (code: Store) => Result) {
  try {
    return readSnapshot(site, CODE, (code) => code && read(code));
  } finally {
    disconnect(site, CODE);
  }
}

export const dumpOf = (site: State) => peek(site, (code) => [...dumpLines(code)]);

/** The files that gave symbols or text. */
export const filesIn = (repo: Repo) =>
  peek(siteIn(repo), (code) => code.column<string>("SELECT path FROM files WHERE lines > 0 ORDER BY path"));

export const namesIn = (repo: Repo) =>
  peek(siteIn(repo), (code) => code.column<string>("SELECT name FROM symbols ORDER BY name"));

/** Waits, without prompting the server, until the index holds exactly these symbols. */
export const untilNames = (repo: Repo, ...names: string[]) =>
  eventually(() => Bun.deepEquals(namesIn(repo), names.toSorted())).catch(() => {
    throw new Error(`the index holds ${namesIn(repo)}, and not ${names}`);
  });

/** A Python file that defines these functions. */
export const defining = (...names: string[]) => names.map((name) => `def ${name}():\n    pass\n`).join("");

export const statusOf = (socket: string) => ask(socket, { kind: "status" });

export async function caughtUp(socket: string) {
  const since = Date.now();
  await eventually(async () => (await ask(socket, { kind: "catch_up", since })).done);
}

/** A listener that has finished its first passes. */
export async function startWatching(repo: Repo, options?: RunOptions) {
  const listener = await startListener(repo, options);
  await caughtUp(listener.socket);
  return listener;
}

/** Runs the executable behind a command that changes its circumstances, such as its limits. */
export function spawnBehind(repo: Repo, wrapper: string[], args: string[], executable = EXECUTABLE) {
  const child = Bun.spawn([...wrapper, executable, ...args], {
    cwd: repo.root,
    env: repo.env,
    stdio: ["pipe", "pipe", "pipe"],
  });
  repo.resources.defer(async () => {
    child.kill();
    await child.exited;
  });
  return child;
}

export async function runBehind(repo: Repo, wrapper: string[], ...args: string[]) {
  const child = spawnBehind(repo, wrapper, args);
  const [stdout, stderr, exitCode] = await Promise.all([child.stdout.text(), child.stderr.text(), child.exited]);
  return { stdout, stderr, exitCode };
}

export const IS_LINUX = process.platform === "linux";

/** Linux only. */
export const childrenOf = (pid: number) =>
  readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean).map(Number);

/** As the kernel counts them. Linux only. */
export function watchesOf(pid: number) {
  const read = (descriptor: string) => {
    try {
      return readFileSync(`/proc/${pid}/fdinfo/${descriptor}`, "utf8");
    } catch {
      return "";
    }
  };
  return readdirSync(`/proc/${pid}/fdinfo`).flatMap((descriptor) => read(descriptor).match(/^inotify/gm) ?? []).length;
}

/** `symbol_lookup`, asked again only if the answer admits that a busy machine has outlasted the tool's wait. */
export function lookUp(server: Server, symbol: string, worktree?: string) {
  return eventually(async () => {
    const { text } = await server.call("symbol_lookup", { symbol, worktree });
    return /under way|still being built/.test(text) ? undefined : text;
  });
}
