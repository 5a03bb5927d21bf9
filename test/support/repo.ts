// A temporary git repository, and the built executable running in it.
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

/** TEST_EXECUTABLE names another build, such as a release. */
export const EXECUTABLE = process.env.TEST_EXECUTABLE ?? join(import.meta.dir, "../../dist/rag-rat");

/** The system's tools and git. `install` and `doctor` must not find the developer's own agent clients. */
const PATH = [...new Set(["/usr/bin", "/bin", dirname(Bun.which("git") ?? "/bin/git")])].join(":");

export type Files = Record<string, string | Uint8Array | null>;
export interface RunOptions {
  /** Relative to the repository. */
  cwd?: string;
  stdin?: string | Uint8Array;
  env?: Record<string, string>;
}

export class Repo {
  /** Closed, latest first, before the folder is removed. */
  readonly resources = new AsyncDisposableStack();

  constructor(
    readonly root: string,
    /** Holds the repository and HOME, and has room for what must lie outside them. */
    readonly scratch: string,
  ) {}

  get env() {
    return { PATH, HOME: join(this.scratch, "home"), GIT_CONFIG_NOSYSTEM: "1" };
  }

  path(path = "") {
    return join(this.root, path);
  }

  /** `null` deletes. */
  write(files: Files) {
    for (const [path, content] of Object.entries(files)) {
      if (content === null) rmSync(this.path(path), { recursive: true, force: true });
      else {
        mkdirSync(dirname(this.path(path)), { recursive: true });
        writeFileSync(this.path(path), content);
      }
    }
  }

  read(path: string) {
    return readFileSync(this.path(path), "utf8");
  }

  git(...args: string[]) {
    const identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"];
    const result = Bun.spawnSync(["git", ...identity, ...args], { cwd: this.root, env: this.env });
    if (!result.success) throw new Error(`git ${args.join(" ")}: ${result.stderr}`);
    return result.stdout.toString();
  }

  commit(message = "change") {
    this.git("add", "-A");
    this.git("commit", "-q", "--allow-empty", "-m", message);
  }

  /** Another checkout in the same scratch folder, such as a worktree or a clone. It is cleaned up with this one. */
  at(path: string) {
    const other = new Repo(this.path(path), this.scratch);
    this.resources.use(other.resources);
    return other;
  }

  spawn(args: string[], { cwd, stdin, env }: RunOptions = {}) {
    return Bun.spawn([EXECUTABLE, ...args], {
      cwd: this.path(cwd),
      env: { ...this.env, ...env },
      stdin: stdin === undefined ? "ignore" : new Blob([stdin]),
      stdout: "pipe",
      stderr: "pipe",
    });
  }

  async run(args: string[], options?: RunOptions) {
    const child = this.spawn(args, options);
    const [stdout, stderr, exitCode] = await Promise.all([child.stdout.text(), child.stderr.text(), child.exited]);
    return { stdout, stderr, exitCode };
  }

  /** The output of a command that must succeed. */
  async ok(...args: string[]) {
    const { stdout, stderr, exitCode } = await this.run(args);
    if (exitCode !== 0) throw new Error(`rag-rat ${args.join(" ")} exited ${exitCode}: ${stderr}${stdout}`);
    return stdout;
  }

  async json(...args: string[]) {
    return JSON.parse(await this.ok(...args, "--json"));
  }

  async dump() {
    return (await this.ok("dump"))
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  }

  /** The context that the hook injects for a Claude Code payload, or "". It must exit 0 and keep stderr empty. */
  async hook(payload: object, options?: RunOptions): Promise<string> {
    const stdin = JSON.stringify({ hook_event_name: "PreToolUse", session_id: "s", cwd: this.root, ...payload });
    const { stdout, stderr, exitCode } = await this.run(["agent-hook"], { ...options, stdin });
    if (exitCode !== 0 || stderr !== "") throw new Error(`the hook exited ${exitCode}: ${stderr}`);
    return stdout === "" ? "" : JSON.parse(stdout).hookSpecificOutput.additionalContext;
  }

  /** The digest for a shell command. */
  digest(command: string, payload: object = {}) {
    return this.hook({ tool_name: "Bash", tool_input: { command }, ...payload });
  }

  async [Symbol.asyncDispose]() {
    await this.resources.disposeAsync();
    rmSync(this.scratch, { recursive: true, force: true });
  }
}

/** A git repository with an empty config, unless `files` replaces it or sets it to null. Nothing is committed. */
export function tempRepo(files: Files = {}, { git = true } = {}) {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "rr-")));
  const repo = new Repo(join(scratch, "repo"), scratch);
  mkdirSync(repo.root);
  mkdirSync(repo.env.HOME);
  if (git) repo.git("init", "-q", "-b", "main", "--template=");
  repo.write({ "rag-rat.toml": "", ...files });
  return repo;
}

export async function indexedRepo(files: Files) {
  const repo = tempRepo(files);
  await repo.ok("index");
  return repo;
}

/** Polls until `check` gives something truthy. The limit only ends a test that has failed. */
export async function eventually<T>(check: () => T | Promise<T>, limitMs = 20_000): Promise<NonNullable<T>> {
  const end = Date.now() + limitMs;
  // On a busy machine the blocking set-up of concurrent tests can use up the time between two checks.
  for (let checks = 0; checks < 5 || Date.now() < end; checks++, await Bun.sleep(20)) {
    const result = await check();
    if (result) return result;
  }
  throw new Error(`still false after ${limitMs} ms: ${check}`);
}
