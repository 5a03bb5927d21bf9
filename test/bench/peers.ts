// The tools that we measure ourselves against, installed from npm into the cache and run without a network.
// GitNexus has a noncommercial licence: it is only measured.
import { copyFileSync, existsSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { scratchFolder } from "./cache";
import { npmInstall } from "./registries";

export type Peer = { command: string[]; env?: Record<string, string> };

const QUIET = {
  LANG: "C.UTF-8",
  NO_COLOR: "1",
  DO_NOT_TRACK: "1",
  SCARF_ANALYTICS: "false",
  NO_UPDATE_NOTIFIER: "1",
  GITNEXUS_NO_UPDATE_NOTIFIER: "1",
  GITNEXUS_LBUG_EXTENSION_INSTALL: "load-only",
  CODEGRAPH_TELEMETRY: "0",
  CODEGRAPH_NO_UPDATE_CHECK: "1",
  CODEGRAPH_NO_DOWNLOAD: "1",
};

/** Through its bundle's own launcher, which is its fastest route: the package's `bin` starts one more Node. */
export async function codegraph(): Promise<Peer> {
  const modules = join(await npmInstall("@colbymchenry/codegraph@1.6.1"), "node_modules");
  return {
    command: [join(modules, `@colbymchenry/codegraph-linux-${process.arch}/bin/codegraph`)],
    // Its MCP server leaves a daemon behind, which then ends soon after its last client.
    env: { CODEGRAPH_DAEMON_IDLE_TIMEOUT_MS: "5000" },
  };
}

/** Without its full-text extension, which npm does not carry. `hook` is its Claude Code hook. */
export async function gitnexus(): Promise<Peer & { hook: Peer }> {
  const nodePackage = `node-linux-${process.arch}`;
  const node = join(await npmInstall(`${nodePackage}@24.24.0`), "node_modules", nodePackage, "bin/node");
  const modules = join(await npmInstall("gitnexus@1.6.12"), "node_modules");
  // All that its database's install script does when a prebuilt binary is there.
  const addon = (name: string) => join(modules, "@ladybugdb", name, "lbugjs.node");
  if (!existsSync(addon("core"))) copyFileSync(addon(`core-linux-${process.arch}`), addon("core"));
  const env = { PATH: [dirname(node), join(modules, ".bin"), "/usr/bin", "/bin"].join(":") };
  return {
    command: [node, join(modules, "gitnexus/dist/cli/index.js")],
    env,
    hook: { command: [node, join(modules, "gitnexus/hooks/claude/gitnexus-hook.cjs")], env },
  };
}

/**
 * Runs programs with a scratch HOME, telemetry off and only a loopback interface. Entering it takes about a
 * millisecond, so run rag-rat in it too: `Bun.spawn(sandbox.run(peer, ["sync"], folder))`.
 */
export async function peerSandbox() {
  const isRoot = process.getuid?.() === 0;
  // It keeps the network namespace alive until its stdin closes.
  const holder = Bun.spawn(["unshare", isRoot ? "-n" : "-rn", "sh", "-c", "ip link set lo up && echo && exec cat"], {
    env: { PATH: `${process.env.PATH}:/usr/sbin:/sbin` },
    stdin: "pipe",
  });
  if ((await holder.stdout.getReader().read()).done) {
    throw new Error("The peers run in a network namespace. That takes iproute2, and root or user namespaces.");
  }
  const enter = ["nsenter", `--target=${holder.pid}`, "--net", ...(isRoot ? [] : ["--user", "--preserve-credentials"])];
  const scratch = await scratchFolder();
  const [HOME, TMPDIR] = [join(scratch.path, "home"), join(scratch.path, "tmp")];
  for (const folder of [HOME, TMPDIR]) mkdirSync(folder);
  return {
    run: ({ command, env }: Peer, args: string[], cwd: string) => ({
      cmd: [...enter, ...command, ...args],
      cwd,
      env: { PATH: "/usr/bin:/bin", HOME, TMPDIR, ...QUIET, ...env },
    }),
    async [Symbol.asyncDispose]() {
      await holder.stdin.end();
      await holder.exited;
      await scratch[Symbol.asyncDispose]();
    },
  };
}
