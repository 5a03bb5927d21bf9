import { expect, test } from "bun:test";
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { ask, listenerDigest, listening, spawnServer, startListener } from "../support/listener";
import { eventually, indexedRepo, tempRepo } from "../support/repo";
import { SHOP, symbolsIn } from "../support/shop";

const leaderOf = async (socket: string) => (await ask(socket, { kind: "status" })).pid;

test("20 racing servers elect one, and another takes over after kill -9", async () => {
  await using repo = await indexedRepo(SHOP);
  const servers = Array.from({ length: 20 }, () => spawnServer(repo));
  const socket = await listening(repo);
  const leader = await leaderOf(socket);
  // A second winner would bind the path anew within a few rounds.
  for (let round = 0; round < 10; round++, await Bun.sleep(100)) expect(await leaderOf(socket)).toBe(leader);

  const winner = servers.find(({ pid }) => pid === leader);
  winner.kill("SIGKILL");
  await winner.exited;
  expect(symbolsIn(await repo.digest("rg loadCart"))).toEqual(["loadCart"]);
  const successor = await eventually(() => leaderOf(socket));
  expect(servers.filter(({ pid }) => pid === successor && pid !== leader)).toHaveLength(1);
});

test.concurrent("a server indexes on start, and leaves with its socket when stdin closes", async () => {
  await using repo = tempRepo(SHOP);
  const { server, socket } = await startListener(repo);
  await eventually(() => repo.digest("rg loadCart"));
  server.stdin.end();
  expect(await server.exited).toBe(0);
  expect(existsSync(socket)).toBe(false);
});

test.concurrent("a server started without a config becomes active when one appears", async () => {
  await using repo = tempRepo({ ...SHOP, "rag-rat.toml": null });
  spawnServer(repo, { cwd: "src" });
  await Bun.sleep(500);
  expect(existsSync(repo.path(".git/rag-rat"))).toBe(false);
  repo.write({ "rag-rat.toml": "" });
  await listening(repo);
  expect(symbolsIn(await eventually(() => repo.digest("rg loadCart")))).toEqual(["loadCart"]);
});

test.concurrent("a path that is too long, or cannot be bound, moves the socket under /tmp", async () => {
  await using repo = await indexedRepo(SHOP);
  mkdirSync(repo.path(".git/rag-rat/index/listener.sock/in-the-way"), { recursive: true });
  const deep = repo.at(`../${"long".repeat(30)}`);
  deep.write({ ...SHOP, "rag-rat.toml": "" });
  deep.git("init", "-q");
  await deep.ok("index");
  for (const each of [repo, deep]) {
    const { socket } = await startListener(each, { env: { TMPDIR: repo.scratch, XDG_RUNTIME_DIR: repo.scratch } });
    expect(socket).toStartWith(`/tmp/rag-rat-${process.getuid()}/`);
    expect(await listenerDigest(each, socket, "rg loadCart")).toContain("loadCart");
  }
});

test.concurrent("a winner that cannot bind tries again, and the fallback serves meanwhile", async () => {
  await using repo = tempRepo();
  const deep = repo.at(`../${"long".repeat(30)}`);
  deep.write({ ...SHOP, "rag-rat.toml": "" });
  deep.git("init", "-q");
  await deep.ok("index");
  const { socket } = await deep.json("explain", "true");
  mkdirSync(`${socket}/in-the-way`, { recursive: true, mode: 0o700 });
  try {
    const server = spawnServer(deep, { env: { RAG_RAT_HOOK_DEBUG: "1" } });
    expect(new TextDecoder().decode((await server.stderr.getReader().read()).value)).toContain("cannot listen");
    expect(symbolsIn(await deep.digest("rg loadCart"))).toEqual(["loadCart"]);
  } finally {
    rmSync(socket, { recursive: true });
  }
  expect(await listening(deep)).toBe(socket);
});
