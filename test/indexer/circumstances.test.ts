// Checkouts that are deleted or lie very deep, and indexers that are stopped.
import { expect, test } from "bun:test";
import { existsSync, readdirSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { acquireLock, LockIsHeld } from "../../src/store/lock";
import { CODE } from "../../src/store/schema";
import { lockForWriting } from "../../src/store/write";
import { listenerDigest, spawnServer } from "../support/listener";
import { indexedRepo, tempRepo } from "../support/repo";
import { SHOP, titlesIn } from "../support/shop";
import { databaseOf, defining, IS_LINUX, siteIn, startWatching, untilNames } from "./support";

const oursFirst = (a: string, b: string) => Number(b.startsWith("rag-rat")) - Number(a.startsWith("rag-rat"));

test.concurrent.each([
  ["one watch for each directory", {}],
  ["one recursive watch", { RAG_RAT_RECURSIVE_WATCH: "1" }],
])("with %s, servers put nothing back into a checkout that is slowly deleted", async (_, env) => {
  await using repo = tempRepo(SHOP);
  repo.commit();
  const waiting = spawnServer(repo, { env });
  const { server } = await startWatching(repo, { env });
  // Ours go first and HEAD last, and meanwhile files go that the watcher hears of.
  const inGit = readdirSync(repo.path(".git")).filter((name) => !["HEAD", "objects"].includes(name));
  const objects = readdirSync(repo.path(".git/objects")).map((name) => `objects/${name}`);
  const paths = [...inGit.sort(oursFirst), "../src", "../docs", ...objects, "objects", "HEAD"];
  for (const path of paths) {
    rmSync(join(repo.root, ".git", path), { recursive: true });
    if (!path.startsWith("rag-rat")) await Bun.sleep(100);
  }
  rmdirSync(repo.path(".git"));
  await Bun.sleep(500);
  rmSync(repo.root, { recursive: true });
  await Bun.sleep(500);
  for (const each of [server, waiting]) each.stdin.end();
  expect(await Promise.all([server.exited, waiting.exited])).toEqual([0, 0]);
  expect([existsSync(repo.root), readdirSync(repo.env.HOME)]).toEqual([false, []]);
});

test.concurrent("a server puts back the index's folder when only that is deleted", async () => {
  await using repo = tempRepo({ "a.py": defining("first") });
  await startWatching(repo);
  rmSync(dirname(databaseOf(repo)), { recursive: true });
  await untilNames(repo, "first");
});

test.concurrent.if(IS_LINUX).each([400, 470, 2000])("a checkout works at a path of %d bytes", async (bytes) => {
  await using outer = tempRepo({}, { git: false });
  const folder = "é".repeat(50);
  const rest = bytes - outer.root.length - 2;
  const repo = outer.at(`${`${folder}/`.repeat(rest / 101)}x${"x".repeat(rest % 101)}`);
  repo.write({ ...SHOP, "rag-rat.toml": "" });
  repo.git("init", "-q");
  await repo.ok("memory", "add", "--kind", "Risk", "--title", "Deep", "--symbol", "loadCart", "--private");
  const { socket } = await startWatching(repo);
  expect(titlesIn(await listenerDigest(repo, socket, "rg loadCart"))).toEqual(["Deep"]);
  await repo.ok("index", "--full");
  expect(titlesIn(await repo.digest("rg loadCart", { session_id: "other" }))).toEqual(["Deep"]);
});

test.concurrent("a checkout deeper than the hook will look is refused as such", async () => {
  await using repo = tempRepo({ [`${"d/".repeat(70)}rag-rat.toml`]: "" }, { git: false });
  const { stderr, exitCode } = await repo.run(["index"], { cwd: "d/".repeat(70) });
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining("too long, or too deep")]);
});

test.concurrent("a command that waits for an indexer names it, without a terminal too, and then goes on", async () => {
  await using repo = await indexedRepo(SHOP);
  using lock = await lockForWriting(siteIn(repo), CODE);
  const waiting = [repo.spawn(["index"]), repo.spawn(["memory", "doctor"])];
  expect((await repo.run(["symbol", "loadCart"])).stderr).toContain(`Process ${process.pid} holds`);
  for (const { stderr } of waiting) {
    const said = new TextDecoder().decode((await stderr.getReader().read()).value);
    expect(said).toContain(`Waiting for indexing to finish. Process ${process.pid} holds`);
  }
  lock[Symbol.dispose]();
  expect(await Promise.all(waiting.map(({ exited }) => exited))).toEqual([0, 0]);
});

test.concurrent("a wait that nobody is told of ends with the holder's name", async () => {
  await using repo = tempRepo({}, { git: false });
  using _held = await acquireLock(repo.root, "example");
  const error = await acquireLock(repo.root, "example", undefined, 50).catch((error) => error);
  expect(error).toBeInstanceOf(LockIsHeld);
  expect(error.message).toStartWith(`Process ${process.pid} holds the lock example.`);
});
