// `bun test/release/foreign/run.ts [ARGUMENT…]` smoke-tests the Windows and musl builds in dist/ on Debian x64, or says
// why it cannot. The arguments go to `bun test`, as in `-t Wine`. The tests get namespaces of their own, so nothing
// that claude.exe sends leaves loopback, and Wine's services end with the run.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { $ } from "bun";
import { fetchClaude } from "./claude";
import { fetchMusl, muslCommand } from "./musl";
import { fetchWine } from "./wine";

const ISOLATED = ["unshare", "--net", "--pid", "--mount-proc", "--fork", "--kill-child"];

const succeeds = async (command: string[]) => (await $`${command}`.quiet().nothrow()).exitCode === 0;

async function whatIsLacking() {
  if (process.platform !== "linux" || process.arch !== "x64") return "Linux x64";
  if (!(await succeeds(["grep", "-qx", "ID=debian", "/etc/os-release"]))) return "Debian";
  if (process.getuid() !== 0) return "root";
  return (await succeeds([...ISOLATED, "true"])) ? undefined : "the right to make namespaces and mounts";
}

const lacking = await whatIsLacking();
if (lacking) {
  console.error(`The Windows and musl builds were not smoke-tested: that takes ${lacking}.`);
  process.exit(0);
}

if ((await $`apt-get indextargets`.text()) === "") await $`apt-get update -qq`;
// One after the other, as they share apt's lists.
await Promise.all([fetchWine().then(fetchMusl), fetchClaude()]);
const canRunMusl = await succeeds([...(await muslCommand()), "true"]);
if (!canRunMusl) console.error("The musl build was not smoke-tested: that takes an overlay mount.");

const files = ["windows", ...(canRunMusl ? ["musl"] : [])].map((name) => join(import.meta.dir, `${name}.foreign.ts`));
// The shell stays as process 1, which reaps what Wine leaves behind.
const shell = ["sh", "-c", 'ip link set lo up && "$@"; exit $?', "sh"];
const TMPDIR = mkdtempSync(join(tmpdir(), "rr-"));
const tests = Bun.spawn([...ISOLATED, ...shell, process.execPath, "test", ...files, ...process.argv.slice(2)], {
  env: { PATH: "/usr/bin:/usr/sbin:/bin:/sbin", TMPDIR, RAG_RAT_BENCH_CACHE: process.env.RAG_RAT_BENCH_CACHE },
  stdio: ["ignore", "inherit", "inherit"],
});
process.exitCode = await tests.exited;
rmSync(TMPDIR, { recursive: true });
