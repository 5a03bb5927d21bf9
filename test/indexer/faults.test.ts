// Whatever goes wrong, the last good index keeps answering or is rebuilt, and `doctor` names the cause.
import { Database } from "bun:sqlite";
import { expect, test } from "bun:test";
import { existsSync, readdirSync, readFileSync, rmSync, truncateSync, utimesSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import * as fc from "fast-check";
import { bindSocket } from "../../src/listener/socket";
import { hasRecordedStamp, recordStamp } from "../../src/store/health";
import { tryLock } from "../../src/store/lock";
import { CODE, databasePath, MEMORIES } from "../../src/store/schema";
import { listenerDigest, startListener } from "../support/listener";
import { startServer } from "../support/mcp";
import { eventually, indexedRepo, type Repo, tempRepo } from "../support/repo";
import { memoryFile, SHOP, symbolsIn, titlesIn } from "../support/shop";
import { databaseOf, defining, dumpOf, lookUp, peek, runBehind, siteIn, spawnBehind } from "./support";

/** Ten files that call one another, with other names in each edition. */
function edition(name: string) {
  const file = (at: number) => {
    const functions = Array.from(
      { length: 20 },
      (_, n) => `func ${name}${at}x${n}() { ${name}${(at + 1) % 10}x${n}() }\n`,
    );
    return [`f${at}.go`, `package shop\n${functions.join("")}`];
  };
  return Object.fromEntries(Array.from({ length: 10 }, (_, at) => file(at)));
}

const stateFiles = (repo: Repo) => readdirSync(dirname(databaseOf(repo)));

const KILLED_RUNS = [
  { run: "a first index", kills: 10, args: ["index"], isFirst: true },
  { run: "an update", kills: 25, args: ["index"], isFirst: false },
  { run: "a rebuild", kills: 15, args: ["index", "--full"], isFirst: false },
];

test.concurrent.each(KILLED_RUNS)(
  "$kills kills at random points of $run leave no partial index",
  async ({ kills, args, isFirst }) => {
    await using repo = tempRepo();
    const dumpNow = () => dumpOf(siteIn(repo))?.join("\n");
    let runMs = 0;
    /** Whether the run was killed before it had finished. */
    const runFor = async (limitMs: number) => {
      const [start, child] = [performance.now(), repo.spawn(args)];
      const timer = setTimeout(() => child.kill("SIGKILL"), limitMs);
      await child.exited;
      clearTimeout(timer);
      if (!child.signalCode) runMs = performance.now() - start;
      return child.signalCode !== null;
    };
    const editions = [];
    for (const files of [edition("old"), edition("new")]) {
      repo.write(files);
      await runFor(200_000);
      editions.push({ files, dump: dumpNow() });
    }
    const percents = await fc.sample(fc.integer({ min: 10, max: 100 }), { seed: kills, numRuns: 500, unbiased: true });
    let held = editions[1].dump;
    for (let killed = 0; killed < kills; ) {
      if (isFirst && held !== undefined) {
        rmSync(dirname(databaseOf(repo)), { recursive: true });
        held = undefined;
      }
      const next = editions.find(({ dump }) => dump !== held);
      repo.write(next.files);
      const wasKilled = await runFor((runMs * percents.pop()) / 100);
      killed += Number(wasKilled);
      const allowed = wasKilled ? [held, next.dump] : [next.dump];
      held = dumpNow();
      expect(allowed).toContain(held);
      expect(peek(siteIn(repo), (code) => code.value("PRAGMA integrity_check")) ?? "ok").toBe("ok");
    }
    repo.write(editions[0].files);
    await repo.ok("index");
    expect(dumpNow()).toBe(editions[0].dump);
    expect(stateFiles(repo).filter((name) => name.includes("draft"))).toEqual([]);
  },
  240_000,
);

function execute(path: string, sql: string) {
  using database = new Database(path);
  database.run(sql);
}

function scribble(path: string) {
  writeFileSync(path, readFileSync(path).fill(0x55, 8192));
}

const WITH_MEMORY = { ...SHOP, ...memoryFile("Cents", { symbols: ["loadCart"] }) };

test.concurrent("a damaged index is named by doctor and rebuilt by index, and the memories stay", async () => {
  await using repo = await indexedRepo(WITH_MEMORY);
  const [path, whole] = [databaseOf(repo), dumpOf(siteIn(repo))];
  const damages = [
    () => writeFileSync(path, "not a database".repeat(999)),
    () => truncateSync(path, 0),
    () => scribble(path),
    () => execute(path, "DROP TABLE chunk_words"),
    () => execute(path, "DROP INDEX symbols_by_name"),
  ];
  for (const damage of damages) {
    damage();
    await repo.digest("rg 'loadCart|working days'");
    expect(await repo.run(["doctor"])).toMatchObject({ exitCode: 1, stdout: expect.stringContaining("is damaged") });
    expect(await repo.json("index")).toMatchObject({ rebuilt: true });
    expect(dumpOf(siteIn(repo))).toEqual(whole);
  }
  expect(titlesIn(await repo.digest("rg loadCart"))).toEqual(["Cents"]);
});

test.concurrent("a server rebuilds what is damaged or deleted without being asked", async () => {
  await using repo = await indexedRepo(WITH_MEMORY);
  const path = databaseOf(repo);
  // As by a failing disk, which leaves no trace on the file's stamp. Only a reader can meet it.
  scribble(path);
  recordStamp(path);
  const { socket } = await startListener(repo);
  const damages = [
    () => {},
    () => scribble(path),
    () => scribble(databasePath(siteIn(repo), MEMORIES)),
    () => rmSync(path),
    () => rmSync(repo.path(".git/rag-rat-cache"), { recursive: true, maxRetries: 5 }),
    () => rmSync(repo.path(".git/rag-rat"), { recursive: true, maxRetries: 5 }),
  ];
  for (const damage of damages) {
    damage();
    await eventually(async () => {
      const digest = await listenerDigest(repo, socket, "rg loadCart", { session_id: "" }).catch(() => "");
      const isSound = [CODE, MEMORIES].every((schema) => hasRecordedStamp(databasePath(siteIn(repo), schema)));
      return isSound && titlesIn(digest).length + symbolsIn(digest).length === 2;
    });
    expect(peek(siteIn(repo), (code) => code.value("PRAGMA integrity_check"))).toBe("ok");
  }
});

test.concurrent("on a full disk the last index keeps answering, and the next run recovers", async () => {
  await using repo = await indexedRepo({ "a.py": defining("kept") });
  repo.write(edition("more"));
  // A limit on the size of files fails writes as a full disk does.
  const cramped = ["sh", "-c", 'trap "" XFSZ; ulimit -f 80; exec "$@"', "-"];
  for (const args of [["index"], ["index", "--full"]]) {
    expect(await runBehind(repo, cramped, ...args)).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining("disk is full"),
    });
    expect(symbolsIn(await repo.digest("rg 'kept|more1x1'"))).toEqual(["kept"]);
  }
  expect(stateFiles(repo).filter((name) => name.includes("draft"))).toEqual([]);
  await repo.ok("index");
  expect(symbolsIn(await repo.digest("rg 'kept|more1x1'"))).toEqual(["kept", "more1x1"]);
});

// Root ignores permissions unless it gives that right up.
const OBEYING_PERMISSIONS = process.getuid() === 0 ? ["setpriv", "--bounding-set=-dac_override"] : ["env"];
const canBeDenied =
  Bun.which(OBEYING_PERMISSIONS[0]) !== null && Bun.spawnSync([...OBEYING_PERMISSIONS, "true"]).success;

test.concurrent.if(canBeDenied)("a read-only checkout is answered from its last index", async () => {
  await using repo = await indexedRepo({ "a.py": defining("kept") });
  repo.write({ "b.py": defining("later") });
  const run = (...args: string[]) => runBehind(repo, OBEYING_PERMISSIONS, ...args);
  Bun.spawnSync(["chmod", "-R", "a-w", repo.root]);
  repo.resources.defer(() => void Bun.spawnSync(["chmod", "-R", "u+w", repo.root]));
  expect(await run("index")).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("No permission") });
  expect((await run("explain", "rg kept")).stdout).toContain("a.py:1");
  expect((await run("doctor")).stdout).toContain("is read-only here");

  const server = spawnBehind(repo, OBEYING_PERMISSIONS, ["mcp"]);
  const params = { name: "symbol_lookup", arguments: { symbol: "kept" } };
  server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params })}\n`);
  server.stdin.end();
  expect(await server.stdout.text()).toMatch(/a\.py:1.*could not be brought up to date/);
});

test.concurrent("another version's index is left alone until it is long unused", async () => {
  await using repo = await indexedRepo({ "a.py": defining("first") });
  const other = databaseOf(repo).replace(/-v\d+\.sqlite$/, "-v0.sqlite");
  writeFileSync(other, "theirs");
  await repo.ok("index", "--full");
  expect(await repo.ok("doctor")).toContain("code-v0.sqlite is another version's index");
  utimesSync(other, 0, 0);
  await repo.ok("index");
  expect(existsSync(other)).toBe(false);
});

test.concurrent("beside the listener of another version, a server keeps its own index fresh for its tools", async () => {
  await using repo = tempRepo({ "a.py": defining("first") });
  const site = siteIn(repo);
  using _elected = tryLock(site.stateDirectory, "listener");
  const socket = bindSocket(site, async (line) => ({
    reply: { ...JSON.parse(line), version: "0.0.1", pid: 1, done: {} },
  }));
  repo.resources.defer(() => socket.close());
  const server = await startServer(repo);
  expect(await lookUp(server, "first")).toContain("a.py:1");
  repo.write({ "b.py": defining("second") });
  expect(await lookUp(server, "second")).toContain("b.py:1");
  await eventually(async () => (await repo.ok("doctor")).includes("is version 0.0.1"));
});
