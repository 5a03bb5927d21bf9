// A user's machine: an empty home, one client, the system's tools, and no JavaScript runtime unless the client needs one.
import { copyFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { DIST } from "../support/project";
import { eventually, type Files, type Repo, tempRepo } from "../support/repo";
import type { Client } from "./clients";
import { type Step, scriptedModel } from "./model";

const BIN = process.env.HOSTS_BIN;
if (!BIN) throw new Error("Run these with `bun run test:hosts`, which isolates the clients.");

/** As each client's `session` has it among its arguments. */
const PROMPT = "Go.";

export class Machine {
  private readonly disk = tempRepo({}, { git: false });
  readonly env: Record<string, string>;

  constructor(readonly client: Client) {
    this.env = {
      // The space finds any path that is not quoted.
      HOME: join(this.disk.scratch, "my home"),
      TMPDIR: join(this.disk.scratch, "tmp"),
      PATH: `${BIN}/${client.name}:${BIN}/system`,
      SHELL: "/bin/bash",
      LANG: "C.UTF-8",
      ...client.env,
    };
    for (const folder of [this.env.HOME, this.env.TMPDIR]) mkdirSync(folder);
    this.write(...client.settings);
  }

  home(path = "") {
    return join(this.env.HOME, path);
  }

  write(path: string, content: string | object) {
    mkdirSync(dirname(this.home(path)), { recursive: true });
    writeFileSync(this.home(path), typeof content === "string" ? content : JSON.stringify(content));
  }

  /** The output of a command that must succeed. */
  run(...command: string[]) {
    return this.runIn(this.home(), command);
  }

  /** Runs the release's executable as a file that was just downloaded, and is deleted afterwards. */
  async runDownload(...args: string[]) {
    const download = this.home("download");
    copyFileSync(join(DIST, "rag-rat-linux-x64"), download);
    return this.run(download, ...args).finally(() => rmSync(download));
  }

  /**
   * One headless session. `opening` is all that the model was told before its first call, and `replies` has what was
   * new to it after each call: the tool's result and what hooks added.
   */
  async session(project: Repo, script: Step[], env: Record<string, string> = {}, prompt = PROMPT) {
    await using model = scriptedModel(script, this.client.asksForSummary);
    const session = this.client.session(model.url, project.root, this);
    const args = session.args.map((arg) => (arg === PROMPT ? prompt : arg));
    await this.runIn(project.root, [this.client.name, ...args], { ...session.env, ...env });
    const [opening, ...replies] = model.heard;
    if (process.env.HOSTS_VERBOSE) console.log(replies);
    if (model.failures.length > 0) throw model.failures[0];
    const calls = script.filter((step) => typeof step !== "function").length;
    if (replies.length !== calls) throw new Error(`${calls} calls got ${replies.length} replies: ${replies}`);
    return { opening, replies };
  }

  private async runIn(cwd: string, command: string[], env = {}) {
    const child = Bun.spawn(command, { cwd, env: { ...this.env, ...env }, stderr: "pipe", timeout: 240_000 });
    const [stdout, stderr, exitCode] = await Promise.all([child.stdout.text(), child.stderr.text(), child.exited]);
    if (exitCode !== 0) throw new Error(`${command.join(" ")} exited ${exitCode}: ${stderr}${stdout}`);
    return stdout;
  }

  [Symbol.asyncDispose]() {
    return this.disk[Symbol.asyncDispose]();
  }
}

/** A committed repository. It is not indexed: that is left to the server that the client starts. */
export function project(files: Files) {
  const repo = tempRepo(files);
  repo.commit();
  return repo;
}

/** A step that waits until the client's server listens, and the digest for `name` holds `text`. */
export function untilServed(repo: Repo, name: string, text = "Matching symbols"): Step {
  return () =>
    eventually(async () => {
      const { stdout } = await repo.run(["explain", "--json", `rg ${name}`]);
      const { listener, context } = JSON.parse(stdout || "{}");
      return listener && context?.includes(text);
    }, 30_000);
}
