// Asks git read-only questions. The hook never does.

/** Git's output, or undefined if git is missing or fails. */
export function runGit(directory: string, args: string[], input?: string): string | undefined {
  try {
    const stdin = input === undefined ? "ignore" : Buffer.from(input);
    const { success, stdout } = Bun.spawnSync({ ...invocation(directory, args), stdin, stderr: "ignore" });
    return success ? stdout.toString() : undefined;
  } catch {
    return undefined;
  }
}

/** For questions that can take long, which must not hold up a server. Undefined also when time runs out. */
export async function askGit(directory: string, args: string[], timeout: number): Promise<Uint8Array | undefined> {
  try {
    const git = Bun.spawn({ ...invocation(directory, args), stdin: "ignore", stderr: "ignore", timeout });
    const [output, status] = await Promise.all([new Response(git.stdout).bytes(), git.exited]);
    return status === 0 ? output : undefined;
  } catch {
    return undefined;
  }
}

/** Options to put before a command that compares the working tree, which would run the filters that git's config names. */
export function withoutFilters(directory: string): string[] {
  const keys = runGit(directory, ["config", "-z", "--name-only", "--get-regexp", "^filter\\."])?.split("\0") ?? [];
  return keys.filter(Boolean).map((key) => `--config-env=${key}=${NOTHING}`);
}

const NOTHING = "RAG_RAT_NOTHING";

function invocation(cwd: string, args: string[]): { cmd: string[]; cwd: string; env: NodeJS.ProcessEnv } {
  // A git hook passes GIT_DIR and its kin down, and they would point git at another checkout.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^GIT_(?!CONFIG_|EXEC_)/.test(name)));
  // These settings name programs, which a checkout must not be able to have run.
  const inert = ["-c", "core.fsmonitor=false", "-c", "log.showSignature=false", "--no-optional-locks", "--no-pager"];
  return {
    cmd: ["git", ...inert, ...args],
    cwd,
    env: { ...env, GIT_NO_LAZY_FETCH: "1", GIT_TERMINAL_PROMPT: "0", [NOTHING]: "" },
  };
}

export function isIgnoredByGit(directory: string, path: string): boolean {
  return runGit(directory, ["check-ignore", "--quiet", "--no-index", "--", path]) !== undefined;
}
