// Linked worktrees need no set-up.
import { expect, test } from "bun:test";
import { existsSync, writeFileSync } from "node:fs";
import { askListener } from "../../src/hook/ask";
import { socketPaths } from "../../src/listener/address";
import { Worktrees } from "../../src/listener/worktrees";
import { ask, listening } from "../support/listener";
import { startServer } from "../support/mcp";
import { eventually, type Repo, tempRepo } from "../support/repo";
import { symbolsIn } from "../support/shop";
import { databaseOf, defining, dumpOf, lookUp, namesIn, siteIn, startWatching, statusOf, untilNames } from "./support";

function shop() {
  const repo = tempRepo({
    "pay.py": defining("charge"),
    "cart.py": "from pay import *\ncharge()\nbill()\n",
    "other.py": defining("other"),
  });
  repo.commit();
  return repo;
}

/** In which `charge` is called `bill`. */
function addWorktree(repo: Repo, path: string) {
  repo.git("worktree", "add", "-q", "--detach", path);
  const worktree = repo.at(path);
  worktree.write({ "pay.py": defining("bill") });
  return worktree;
}

test.concurrent("a new worktree's index starts from a sound sibling's, and is its own", async () => {
  await using repo = shop();
  await repo.ok("index");
  const inside = addWorktree(repo, ".claude/worktrees/task");
  expect(await inside.json("index")).toMatchObject({ parsed: 1, rebuilt: false });
  expect(symbolsIn(await inside.digest("rg 'charge|bill'"))).toEqual(["bill"]);
  expect(await repo.json("index")).toMatchObject({ parsed: 0 });
  expect(symbolsIn(await repo.digest("rg 'charge|bill'"))).toEqual(["charge"]);

  writeFileSync(databaseOf(repo), "damaged".repeat(1000));
  const beside = addWorktree(repo, "../beside");
  expect(await beside.json("index")).toMatchObject({ parsed: 0, rebuilt: false });
  const adopted = dumpOf(siteIn(beside));
  await beside.ok("index", "--full");
  expect(adopted).toEqual(dumpOf(siteIn(beside)));
});

test.concurrent("a hook in an unserved worktree gets the main server to serve it, until it is removed", async () => {
  await using repo = shop();
  const { server, socket } = await startWatching(repo);
  const worktree = addWorktree(repo, ".claude/worktrees/task");
  expect(symbolsIn(await eventually(() => worktree.digest("rg 'charge|bill'")))).toEqual(["bill"]);
  const itsSocket = await listening(worktree);
  expect(await statusOf(itsSocket)).toMatchObject({ pid: server.pid });
  worktree.write({ "pay.py": defining("invoice") });
  await untilNames(worktree, "invoice", "other");
  expect(namesIn(repo)).toEqual(["charge", "other"]);

  repo.git("worktree", "remove", "--force", worktree.root);
  await eventually(async () => (await statusOf(itsSocket)).pid === undefined);
  await Bun.sleep(500);
  expect(existsSync(repo.path(".git/worktrees/task"))).toBe(false);
  expect(await statusOf(socket)).toMatchObject({ pid: server.pid });
});

test.concurrent("a listener serves only real worktrees of its own repository", async () => {
  await using repo = shop();
  const { socket } = await startWatching(repo);
  const real = addWorktree(repo, "../real");
  repo.git("clone", "-q", ".", "../clone");
  const foreign = addWorktree(repo.at("../clone"), "../foreign");
  // A copy of a worktree still points at the original's git directory.
  repo.write({ "../copy/.git": real.read(".git"), "../copy/rag-rat.toml": "", "../plain/rag-rat.toml": "" });
  const configs = ["../clone", "../foreign", "../copy", "../plain", "../missing"].map((path) =>
    repo.path(`${path}/rag-rat.toml`),
  );
  for (const config of [...configs, real.path("pay.py"), "../real/rag-rat.toml", 7]) {
    expect(await ask(socket, { kind: "worktree", config })).toHaveProperty("error");
  }
  expect([real, foreign].map((each) => existsSync(siteIn(each).stateDirectory))).toEqual([false, false]);
});

test.concurrent("a tool's worktree argument is served on first use", async () => {
  await using repo = shop();
  const server = await startServer(repo);
  const worktree = addWorktree(repo, "../task");
  expect(await lookUp(server, "bill", worktree.root)).toContain("pay.py:1");
  expect(await statusOf(await listening(worktree))).toMatchObject({ pid: server.pid });
  expect(await lookUp(server, "bill")).not.toContain("pay.py:1");
});

test.concurrent("a server stops serving an idle worktree, but not its own", async () => {
  await using repo = shop();
  const worktree = addWorktree(repo, "../task");
  const worktrees = new Worktrees(() => siteIn(repo), askListener, 300);
  repo.resources.defer(() => worktrees.stop());
  expect(await worktrees.ready(siteIn(worktree))).toBeUndefined();
  expect(namesIn(worktree)).toEqual(["bill", "other"]);
  const isServed = (each: Repo) => socketPaths(siteIn(each)).some(existsSync);
  expect(isServed(worktree)).toBe(true);
  await eventually(() => !isServed(worktree));
  expect(isServed(repo)).toBe(true);
});
