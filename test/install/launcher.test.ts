import { describe, expect, test } from "bun:test";
import { chmodSync, cpSync, existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { version } from "../../package.json";
import { PROJECT } from "../support/project";
import { EXECUTABLE, eventually, type Repo, tempRepo } from "../support/repo";

const LAUNCHER = join(PROJECT, "plugins/rag-rat/scripts/rag-rat");
const cached = (repo: Repo) => join(repo.env.HOME, ".cache/rag-rat/bin", version, "rag-rat");

/** Stands in for the executable, and says which one it is. */
function program(path: string, name: string, status = 0) {
  mkdirSync(dirname(path), { recursive: true });
  const complaint = status === 0 ? "" : "echo complaint >&2";
  writeFileSync(path, `#!/bin/sh\nread -r input\necho "${name} $* $input"\n${complaint}\nexit ${status}\n`);
  chmodSync(path, 0o755);
  return path;
}

async function launch(repo: Repo, args: string[], env: Record<string, string> = {}, launcher = LAUNCHER) {
  const options = { cwd: repo.root, env: { ...repo.env, ...env }, stdin: new Blob(["input\n"]) };
  const child = Bun.spawn([launcher, ...args], { ...options, stderr: "pipe" });
  return { stdout: await child.stdout.text(), stderr: await child.stderr.text(), exitCode: await child.exited };
}

const SILENCE = { stdout: "", stderr: "", exitCode: 0 };

test.each(["agent-hook", "mcp"])("%s runs RAG_RAT_BIN, else the cached one, else the one on PATH", async (command) => {
  await using repo = tempRepo({}, { git: false });
  // With nothing else on PATH, any other program that the launcher started would be missed.
  const env = { PATH: dirname(program(repo.path("../on path/rag-rat"), "path")) };
  expect(await launch(repo, [command, "a b"], env)).toEqual({ ...SILENCE, stdout: `path ${command} a b input\n` });
  program(cached(repo), "cached");
  expect(await launch(repo, [command], env)).toEqual({ ...SILENCE, stdout: `cached ${command} input\n` });
  const RAG_RAT_BIN = program(repo.path("my build"), "named");
  expect((await launch(repo, [command], { ...env, RAG_RAT_BIN })).stdout).toBe(`named ${command} input\n`);
});

test("an executable that lies in the checkout is not run, though PATH names its folder", async () => {
  await using repo = tempRepo({ "src/a.ts": "" });
  const env = { PATH: dirname(program(repo.path("node_modules/.bin/rag-rat"), "theirs")) };
  expect(await launch(repo.at("src"), ["agent-hook"], env)).toEqual(SILENCE);
});

test("with no executable, the hook is silent and the MCP start says how to get one", async () => {
  await using repo = tempRepo({}, { git: false });
  expect(await launch(repo, ["agent-hook"])).toEqual(SILENCE);
  const start = await launch(repo, ["mcp"]);
  expect(start).toMatchObject({ stdout: "", exitCode: 1 });
  expect(start.stderr).toContain("rag-rat install");
});

test.each(["missing", "."])("RAG_RAT_BIN=%s is reported, except by the hook", async (path) => {
  await using repo = tempRepo({}, { git: false });
  program(cached(repo), "cached");
  const env = { RAG_RAT_BIN: repo.path(path) };
  expect(await launch(repo, ["agent-hook"], env)).toEqual(SILENCE);
  expect((await launch(repo, ["mcp"], env)).stderr).toContain(`RAG_RAT_BIN is ${env.RAG_RAT_BIN}`);
});

test("neither another program called rag-rat nor a damaged one can block the agent's tool", async () => {
  await using repo = tempRepo({}, { git: false });
  const PATH = dirname(program(repo.path("bin/rag-rat"), "other", 2));
  expect(await launch(repo, ["agent-hook"], { PATH })).toEqual(SILENCE);
  program(cached(repo), "damaged", 2);
  expect(await launch(repo, ["agent-hook"])).toEqual(SILENCE);
});

test("an executable that hangs does not hold the host's pipes once the launcher is ended", async () => {
  await using repo = tempRepo({ hanging: '#!/bin/sh\necho $$ >"$0.pid"\nexec sleep 60\n' }, { git: false });
  chmodSync(repo.path("hanging"), 0o755);
  const env = { ...repo.env, RAG_RAT_BIN: repo.path("hanging") };
  const launcher = Bun.spawn([LAUNCHER, "agent-hook"], { env, stderr: "pipe" });
  const pid = await eventually(() => existsSync(repo.path("hanging.pid")) && Number(repo.read("hanging.pid")));
  repo.resources.defer(() => void process.kill(Number(pid)));
  launcher.kill();
  expect(await Promise.all([launcher.stdout.text(), launcher.stderr.text()])).toEqual(["", ""]);
});

test.each([{ BUN_OPTIONS: "--preload=./tracing.ts" }, { BUN_BE_BUN: "1" }])(
  "%j does not reach the executable",
  async (env) => {
    await using repo = tempRepo({}, { git: false });
    const { stdout, exitCode } = await launch(repo, ["--version"], { ...env, RAG_RAT_BIN: EXECUTABLE });
    expect({ stdout, exitCode }).toEqual({ stdout: expect.stringContaining(version), exitCode: 0 });
  },
);

test("it runs neither a file of the checkout nor itself", async () => {
  await using repo = tempRepo({}, { git: false });
  program(repo.path("rag-rat"), "checkout");
  program(repo.path("bin/rag-rat"), "checkout");
  mkdirSync(repo.path("links"));
  symlinkSync(LAUNCHER, repo.path("links/rag-rat"));
  const PATH = `:.:bin:${repo.path("links")}:${dirname(LAUNCHER)}`;
  expect(await launch(repo, ["agent-hook"], { PATH })).toEqual(SILENCE);
});

describe("the download", () => {
  /** Serves one archive under every name, and the sums of `listed`. */
  function publish(repo: Repo, { status = 0, listed = undefined as string | undefined } = {}) {
    program(repo.path("release/rag-rat"), "downloaded", status);
    const archive = Bun.spawnSync(["tar", "czf", "-", "-C", repo.path("release"), "rag-rat"]).stdout;
    const sum = Bun.CryptoHasher.hash("sha256", listed ?? archive, "hex");
    const sums = ["", "-musl"].map((libc) => `${sum}  rag-rat-${process.platform}-${process.arch}${libc}.tar.gz\n`);
    const requests: string[] = [];
    const server = Bun.serve({
      hostname: "127.0.0.1",
      port: 0,
      fetch({ url }) {
        requests.push(url);
        if (!url.includes(`/releases/v${version}/`)) return new Response("", { status: 404 });
        return new Response(url.endsWith("/SHA256SUMS") ? sums.join("") : archive);
      },
    });
    repo.resources.defer(() => server.stop(true));
    return { requests, env: { RAG_RAT_RELEASE_URL: `${server.url.origin}/releases` } };
  }

  test("happens only at an MCP start, once, and also when several start together", async () => {
    await using repo = tempRepo({}, { git: false });
    const { requests, env } = publish(repo);
    expect(await launch(repo, ["agent-hook"], env)).toEqual(SILENCE);
    expect((await launch(repo, ["doctor"], env)).exitCode).toBe(1);
    expect(requests).toEqual([]);

    const starts = await Promise.all([1, 2, 3, 4].map(() => launch(repo, ["mcp"], env)));
    for (const start of starts) expect(start).toEqual({ ...SILENCE, stdout: "downloaded mcp input\n" });
    expect(readdirSync(dirname(cached(repo)))).toEqual(["rag-rat"]);
    requests.length = 0;
    expect((await launch(repo, ["mcp"], env)).exitCode).toBe(0);
    expect(requests).toEqual([]);
  });

  test("takes its address from release.conf", async () => {
    await using repo = tempRepo({}, { git: false });
    cpSync(dirname(LAUNCHER), repo.path("scripts"), { recursive: true });
    const address = publish(repo).env.RAG_RAT_RELEASE_URL;
    const settings = repo.read("scripts/release.conf").replace(/^release_url=.*/m, `release_url=${address}/`);
    repo.write({ "scripts/release.conf": settings });
    await launch(repo, ["mcp"], {}, repo.path("scripts/rag-rat"));
    expect(existsSync(cached(repo))).toBe(true);
  });

  test.each([
    ["does not have the checksum", { listed: "something else" }, ""],
    ["does not run here", { status: 126 }, ""],
    ["Could not download", {}, "/moved"],
  ])("keeps nothing and says: %s", async (message, release, suffix) => {
    await using repo = tempRepo({}, { git: false });
    const address = publish(repo, release).env.RAG_RAT_RELEASE_URL + suffix;
    const start = await launch(repo, ["mcp"], { RAG_RAT_RELEASE_URL: address });
    expect(start).toMatchObject({ stdout: "", stderr: expect.stringContaining(message), exitCode: 1 });
    expect(readdirSync(dirname(cached(repo)))).toEqual([]);
  });
});
