import { expect, test } from "bun:test";
import { existsSync } from "node:fs";
import { ask, listenerDigest, startListener } from "../support/listener";
import { eventually, indexedRepo, type Repo, tempRepo } from "../support/repo";
import { memoryFile, SHOP, titlesIn } from "../support/shop";

const files = {
  ...SHOP,
  ...memoryFile("Everywhere", {}, "Money is in cents."),
  ...memoryFile("On the total", { symbols: ["src/cart.ts::Cart.total"] }),
  ...memoryFile("On discounts", { paths: ["src/discount.ts"] }),
};
const start = (repo: Repo, source = "startup") => repo.hook({ hook_event_name: "SessionStart", source });

async function committedRepo(extra = {}) {
  const repo = tempRepo({ ...files, ...extra });
  repo.commit();
  await repo.ok("index");
  return repo;
}

test.concurrent("it gives repository-wide memories and the most called code, on every host, but not on resume", async () => {
  await using repo = await committedRepo();
  const stdin = JSON.stringify({ hook_event_name: "SessionStart", source: "clear", cwd: repo.root });
  const { hookSpecificOutput } = JSON.parse((await repo.run(["agent-hook"], { stdin })).stdout);
  expect(hookSpecificOutput.hookEventName).toBe("SessionStart");
  expect(hookSpecificOutput.additionalContext.split("\n")).toEqual([
    "rag-rat context for this session",
    "Repo memories:",
    expect.stringMatching(/^- \[Invariant\] Everywhere: Money is in cents. \(mem_\d+\)$/),
    "Code index:",
    expect.stringMatching(/^- Files: 4 typescript, 1 markdown. Most called: src\/cart.ts \(Cart/),
  ]);
  const opencode = JSON.stringify({
    hook: "session.start",
    directory: repo.root,
    input: { sessionID: "s" },
    source: "startup",
  });
  expect((await repo.run(["agent-hook", "opencode"], { stdin: opencode })).stdout).toBe(
    `${hookSpecificOutput.additionalContext}\n`,
  );
  expect(await start(repo, "resume")).toBe("");
});

test.concurrent("memories on uncommitted changes come and go with them, and no git filter is run to find out", async () => {
  await using repo = await committedRepo({ ".gitattributes": "*.ts filter=spy\n" });
  repo.git("config", "filter.spy.clean", `touch ${repo.scratch}/ran; cat`);
  repo.git("config", "filter.spy.required", "true");
  repo.write({ "src/cart.ts": SHOP["src/cart.ts"].replace("Rounding", "ROUNDING") });
  await repo.ok("index");
  expect(titlesIn(await start(repo))).toEqual(["Everywhere", "On the total"]);
  expect(existsSync(`${repo.scratch}/ran`)).toBe(false);

  await startListener(repo);
  const titles = async () => titlesIn(await start(repo, "compact")).join();
  repo.write({ "src/discount.ts": `${SHOP["src/discount.ts"]}\n` });
  await eventually(async () => (await titles()) === "Everywhere,On the total,On discounts");
  repo.commit();
  await eventually(async () => (await titles()) === "Everywhere");
});

test.concurrent("it says what needs attention, and keeps near 800 characters", async () => {
  const long = Array.from({ length: 8 }, (_, n) => memoryFile(`Rule ${n}`, {}, "word ".repeat(900)));
  await using repo = tempRepo(
    Object.assign(
      { ...SHOP, ".rag-rat/memories/bad.md": "+++\nkind = \n+++\n" },
      memoryFile("Lost", { symbols: ["src/cart.ts::gone"] }),
      ...long,
    ),
  );
  const beforeIndexing = await start(repo);
  expect([titlesIn(beforeIndexing).length, beforeIndexing]).toEqual([4, expect.stringContaining("Not built yet")]);
  expect(existsSync(repo.path(".git/rag-rat"))).toBe(false);
  await repo.ok("index");
  const digest = await start(repo);
  expect(digest).toContain("Needs attention: 1 memory on code that has changed or gone, 1 unreadable memory file.");
  expect([titlesIn(digest).length, digest.length <= 800]).toEqual([4, true]);
});

test.concurrent("it is deduped like a search until a compaction, and has its switch", async () => {
  await using repo = await committedRepo();
  const { socket } = await startListener(repo);
  const session = (source: string) => listenerDigest(repo, socket, "", { kind: "session_start", source });
  const first = await session("startup");
  expect([await session("startup"), await listenerDigest(repo, socket, "rg 'money cents'")]).toEqual(["", ""]);
  expect([titlesIn(first), await session("compact")]).toEqual([["Everywhere"], first]);

  repo.write({ "rag-rat.toml": "[hook]\nsession_digest = false\n" });
  expect(await session("compact")).toBe("");
  expect(titlesIn(await listenerDigest(repo, socket, "rg 'money cents'"))).toEqual(["Everywhere"]);
});

test.concurrent("stats counts what the listener injected, across restarts, and keeps no pattern", async () => {
  await using repo = await indexedRepo(files);
  expect(await repo.ok("stats")).toContain("Nothing counted yet");
  let characters = 0;
  for (let run = 0; run < 2; run++) {
    const { server, socket } = await startListener(repo);
    for (const command of ["rg Cart.total", "rg Cart.total", "rg secretWord"])
      characters += (await listenerDigest(repo, socket, command)).length;
    await ask(socket, { kind: "grep_augment", pattern: "loadCart", peek: true });
    server.stdin.end();
    await server.exited;
  }
  expect(await repo.json("stats")).toMatchObject({
    events: 6,
    digests: 2,
    characters,
    characters_by_lane: { memories: expect.any(Number), symbols: expect.any(Number) },
    most_shown: [{ title: "On the total", shown: 2 }],
    never_shown: [{ title: "On discounts" }],
  });
  expect(await repo.ok("stats")).toContain("2 digests for 6 events");
  expect(repo.read(".git/rag-rat/index/stats.json")).not.toMatch(/secretWord|Cart|src/);
});
