// `bun run test:hosts [ARGUMENT…]` installs the pinned clients from npm and runs the *.hosts.ts files against them.
// The arguments go to `bun test`, as in `-t codex`. The tests get namespaces of their own, so nothing that a client
// sends leaves loopback, and no process that it starts outlives the run. Needs Linux x64, `unshare`, `ip`,
// and Node 22.19 or micromamba.
import { mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { condaPackage, npmInstall } from "../bench/registries";
import { CLIENTS } from "./clients";

const RUNTIMES = /^(node|nodejs|npm|npx|corepack|yarn|pnpm|bunx?|deno)$/;

async function recentNode() {
  const own = Bun.which("node");
  const isRecent = own && Bun.semver.satisfies(Bun.spawnSync([own, "--version"]).stdout.toString().trim(), ">=22.19");
  return isRecent ? own : join(await condaPackage("nodejs=22.22.3"), "bin", "node");
}

const bin = mkdtempSync(join(tmpdir(), "rr-bin-"));
for (const { name, npmPackage, executable, needsNode } of CLIENTS) {
  mkdirSync(join(bin, name));
  symlinkSync(join(await npmInstall(npmPackage), "node_modules", executable), join(bin, name, name));
  if (needsNode) symlinkSync(await recentNode(), join(bin, name, "node"));
}
mkdirSync(join(bin, "system"));
for (const name of readdirSync("/usr/bin")) {
  const isHidden = RUNTIMES.test(name) || name === "rag-rat" || CLIENTS.some((client) => client.name === name);
  if (!isHidden) symlinkSync(join("/usr/bin", name), join(bin, "system", name));
}

const files = [...new Bun.Glob("*.hosts.ts").scanSync({ cwd: import.meta.dir, absolute: true })];
const isolated = ["unshare", ...(process.getuid() === 0 ? [] : ["--map-root-user"]), "--net", "--pid", "--mount-proc"];
// The shell stays as process 1, which reaps what the clients leave behind.
const shell = ["--fork", "--kill-child", "sh", "-c", 'ip link set lo up && "$@"; exit $?', "sh"];
const tests = Bun.spawn([...isolated, ...shell, process.execPath, "test", ...files, ...process.argv.slice(2)], {
  env: { PATH: "/usr/bin:/usr/sbin:/bin:/sbin", HOSTS_BIN: bin, HOSTS_VERBOSE: process.env.HOSTS_VERBOSE },
  stdio: ["ignore", "inherit", "inherit"],
});
process.exitCode = await tests.exited;
rmSync(bin, { recursive: true });
