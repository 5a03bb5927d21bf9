// Asks git read-only questions. The hook never does.

/** Git's output, or undefined if git is missing or fails. */
export function runGit(directory: string, args: string[], input?: string): string | undefined {
  // A git hook passes GIT_DIR and its kin down, and they would point git at another checkout.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^GIT_(?!CONFIG_|EXEC_)/.test(name)));
  // These settings name programs, which a checkout must not be able to have run.
  const inert = ["-c", "core.fsmonitor=false", "-c", "log.showSignature=false", "--no-optional-locks", "--no-pager"];
  try {
    const { success, stdout } = Bun.spawnSync(["git", ...inert, ...args], {
      cwd: directory,
      env: { ...env, GIT_NO_LAZY_FETCH: "1", GIT_TERMINAL_PROMPT: "0" },
      stdin: input === undefined ? "ignore" : Buffer.from(input),
      stderr: "ignore",
    });
    return success ? stdout.toString() : undefined;
  } catch {
    return undefined;
  }
}

export function isIgnoredByGit(directory: string, path: string): boolean {
  return runGit(directory, ["check-ignore", "--quiet", "--no-index", "--", path]) !== undefined;
}
