// An executable of some platform, and how this machine runs it.
import { dirname, join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { $ } from "bun";
import { unzipSync } from "fflate";
import { DIST } from "../support/project";
import type { Repo } from "../support/repo";

export interface Target {
  /** Ends in the executable. */
  command: string[];
  platform: NodeJS.Platform;
  isWine?: boolean;
  /** What the rest of the command needs. */
  env?: Record<string, string>;
  /** Where the home directory cannot be chosen. */
  home?: string;
  /** A git that it can start. */
  git?: string;
  /** How it spells a path of this machine. */
  pathOf?(path: string): string;
}

export function nativeTarget(executable: string): Target {
  return { command: [executable], platform: process.platform, git: Bun.which("git") ?? undefined };
}

/** The executable out of its archive in dist/. */
export async function unpack(platform: string, folder: Repo) {
  if (platform.startsWith("windows")) {
    folder.write(unzipSync(await Bun.file(join(DIST, `rag-rat-${platform}.zip`)).bytes()));
    return folder.path("rag-rat.exe");
  }
  await $`tar xzf ${join(DIST, `rag-rat-${platform}.tar.gz`)} -C ${folder.root}`;
  return folder.path("rag-rat");
}

/** A target at work in a repository. Its PATH holds no more than its git. */
export class Runner {
  readonly home: string;
  readonly env: Record<string, string>;

  constructor(
    private readonly target: Target,
    readonly repo: Repo,
  ) {
    this.home = target.home ?? repo.env.HOME;
    // On Windows a shell's HOME must not count.
    const homes = target.platform === "win32" ? { USERPROFILE: this.home, HOME: repo.scratch } : { HOME: this.home };
    const PATH = target.git ? dirname(target.git) : "";
    this.env = { ...homes, PATH, SystemRoot: process.env.SystemRoot ?? "", ...target.env };
  }

  path(path = "") {
    return this.target.pathOf?.(this.repo.path(path)) ?? this.repo.path(path);
  }

  /** The output of a command that must succeed. */
  async ok(args: string[], input = "") {
    const child = Bun.spawn([...this.target.command, ...args], {
      cwd: this.repo.root,
      env: this.env,
      stdio: [new Blob([input]), "pipe", "pipe"],
      timeout: 120_000,
    });
    const [stdout, stderr, exitCode] = await Promise.all([child.stdout.text(), child.stderr.text(), child.exited]);
    if (exitCode !== 0) throw new Error(`${args.join(" ")} exited ${exitCode}: ${stderr}${stdout}`);
    return stdout;
  }

  /** Of one of Claude Code's tools, or "". A slow start can use up the time that the hook allows itself. */
  async digest(tool_name: string, tool_input: object, session_id?: string) {
    const payload = { hook_event_name: "PreToolUse", cwd: this.path(), session_id, tool_name, tool_input };
    const reply = await this.ok(["agent-hook"], JSON.stringify(payload));
    return reply && (JSON.parse(reply).hookSpecificOutput.additionalContext as string);
  }

  grep(name: string, session?: string) {
    return this.digest("Bash", { command: `grep -rn ${name} .` }, session);
  }

  /** It ends with the repository. */
  async startServer() {
    const [command, ...args] = [...this.target.command, "mcp"];
    // Wine complains of missing fonts there.
    const stderr = this.target.isWine ? "ignore" : "inherit";
    const client = new Client({ name: "smoke", version: "0" });
    await client.connect(new StdioClientTransport({ command, args, cwd: this.repo.root, env: this.env, stderr }));
    this.repo.resources.defer(() => client.close());
    return client;
  }
}

export async function lookUp(server: Client, symbol: string) {
  return JSON.stringify((await server.callTool({ name: "symbol_lookup", arguments: { symbol } })).content);
}
