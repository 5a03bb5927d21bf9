import { expect, test } from "bun:test";
import { readdirSync, statSync, writeFileSync } from "node:fs";
import * as fc from "fast-check";
import { CODE, databasePath, MEMORIES } from "../../src/store/schema";
import { lockForWriting } from "../../src/store/write";
import { requireWorkspace } from "../../src/workspace/workspace";
import { startServer } from "../support/mcp";
import { EXECUTABLE, indexedRepo, type Repo, tempRepo } from "../support/repo";
import { memoryFile, SHOP, titlesIn } from "../support/shop";
import { add, anchors, FOLDER, memoryFiles } from "./support";

const titles = async (repo: Repo) => (await repo.json("memory", "list")).map(({ title }) => title).sort();

/** Runs a script in which `$0` is the executable. */
async function shell(repo: Repo, script: string, wrapper: string[] = []) {
  const child = Bun.spawn([...wrapper, "sh", "-c", script, EXECUTABLE], {
    cwd: repo.root,
    env: repo.env,
    stderr: "pipe",
  });
  const [stdout, stderr, exitCode] = await Promise.all([child.stdout.text(), child.stderr.text(), child.exited]);
  return { stdout, stderr, exitCode };
}

test.concurrent("two servers and the CLI writing at once lose nothing, and record a duplicate once", async () => {
  await using repo = await indexedRepo(SHOP);
  const servers = await Promise.all([startServer(repo), startServer(repo)]);
  const writers = [
    (title: string) => add(repo, title, "--body", "B", "--symbol", "checkout"),
    ...servers.map(
      (server) => (title: string) =>
        server.ok("memory_create", { kind: "Invariant", title, body: "B", bind: { symbol: "checkout" } }),
    ),
  ];
  const { id } = await add(repo, "edited");
  const written = writers.map((_, writer) => [0, 1, 2, 3].map((n) => `${writer}.${n}`));
  const edits = [
    ["--body", "B"],
    ["--kind", "Risk"],
    ["--tag", "t"],
    ["--confidence", "low"],
  ];
  await Promise.all([
    ...writers.flatMap((write, writer) => [...written[writer], "same"].map(write)),
    ...edits.map((flags) => repo.ok("memory", "edit", id, ...flags)),
  ]);
  expect(await titles(repo)).toEqual([...written.flat(), "edited", "same"]);
  expect(await repo.json("memory", "show", id)).toMatchObject({
    body: "B",
    kind: "Risk",
    tags: ["t"],
    confidence: "low",
  });
});

test.concurrent("kill -9 at any point loses no acknowledged memory and leaves no partial file", async () => {
  await using repo = await indexedRepo(SHOP);
  const body = (n: number) => String(n % 10).repeat(8000);
  const start = performance.now();
  const { id } = await add(repo, "edited", "--body", body(0));
  const lifeMs = performance.now() - start;
  const acknowledged = ["edited"];
  const percents = await fc.sample(fc.noBias(fc.integer({ min: 10, max: 130 })), { seed: 1, numRuns: 24 });
  for (const [n, percent] of percents.entries()) {
    const command = n % 2 ? ["edit", id] : ["add", "--kind", "Risk", "--title", `${n}`, "--symbol", "checkout"];
    const child = repo.spawn(["memory", ...command, "--body", body(n)]);
    await Promise.race([Bun.sleep((lifeMs * percent) / 100), child.exited]);
    child.kill("SIGKILL");
    if ((await child.stdout.text()).startsWith("Added")) acknowledged.push(`${n}`);
    await child.exited;
  }
  const memories = await repo.json("memory", "list");
  expect(memories.map(({ title }) => title)).toEqual(expect.arrayContaining(acknowledged));
  for (const memory of memories) expect(memory.body).toMatch(/^(\d)\1{7999}$/);
  expect(memoryFiles(repo)).toHaveLength(memories.length);
  await repo.ok("memory", "doctor");
});

test.concurrent("deleting or damaging the index loses nothing", async () => {
  await using repo = await indexedRepo(SHOP);
  await add(repo, "shared", "--symbol", "saveCart");
  await add(repo, "private", "--symbol", "checkout", "--private");
  repo.write({ "src/checkout.ts": null, "src/pay.ts": SHOP["src/checkout.ts"] });
  const before = await repo.json("memory", "list");
  const workspace = requireWorkspace(repo.root);
  for (const schema of [CODE, MEMORIES]) writeFileSync(databasePath(workspace, schema), "rubbish".repeat(999));
  expect(await repo.json("memory", "list")).toEqual(before);
  repo.write({ ".git/rag-rat-cache/index": null });
  expect(await repo.json("memory", "list")).toEqual(before);
});

test.concurrent("a pass that finds nothing new writes nothing", async () => {
  await using repo = await indexedRepo({ ...SHOP, ...memoryFile("a", { symbols: ["Cart", "lost"], paths: ["src"] }) });
  const modified = async () => {
    await repo.ok("index");
    return statSync(databasePath(requireWorkspace(repo.root), MEMORIES)).mtimeMs;
  };
  // A file that was very young when it was read is read once more.
  const settled = await modified();
  expect(await modified()).toBe(settled);
});

test.concurrent("a memory on code saved a moment ago is written while another process is indexing", async () => {
  await using repo = await indexedRepo(SHOP);
  repo.write({ "src/new.ts": "export function refund() {}\n" });
  {
    using _indexing = await lockForWriting(requireWorkspace(repo.root), CODE);
    await add(repo, "New", "--symbol", "refund", "--trigger", "REFUND_DAYS");
    expect(titlesIn(await repo.digest("rg REFUND_DAYS"))).toEqual(["New"]);
  }
  expect(await anchors(repo)).toEqual({ New: "current src/new.ts::refund" });
});

const MOUNTING = ["unshare", "--map-root-user", "--mount"];
const canMount = Bun.which("unshare") && Bun.spawnSync([...MOUNTING, "true"]).success;

test.concurrent("a write that the file system cuts short gives an error and keeps the old file", async () => {
  await using repo = await indexedRepo(SHOP);
  const { id } = await add(repo, "Kept", "--body", "Old.");
  const result = await shell(repo, `trap '' XFSZ; ulimit -f 4; "$0" memory edit ${id} --body ${"x".repeat(8000)}`);
  expect(result).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("The disk is full") });
  expect(await repo.json("memory", "list")).toMatchObject([{ body: "Old." }]);
  expect(memoryFiles(repo)).toHaveLength(1);
});

test.concurrent.skipIf(!canMount)("a full disk gives an error and keeps the old file", async () => {
  await using repo = await indexedRepo(SHOP);
  const { id, file } = await add(repo, "Kept", "--body", "Old.");
  const script = `mkdir ../small && mount -t tmpfs -o size=2m none ../small && cp -R . ../small && cd ../small
    cat /dev/zero > .git/filler 2> /dev/null
    "$0" memory edit ${id} --body New. || "$0" memory add --kind Risk --title New || cat $(find .rag-rat -type f)`;
  const { stdout, stderr } = await shell(repo, script, MOUNTING);
  expect(stderr).toMatch(/^(rag-rat: The disk is full.*\n){2}$/);
  expect(stdout).toBe(await Bun.file(file).text());
});

test.concurrent.skipIf(!canMount).each(["no", "an"])(
  "with a read-only .git and %s index, add writes its file",
  async (index) => {
    await using repo = index === "an" ? await indexedRepo(SHOP) : tempRepo(SHOP);
    repo.write({ "src/new.ts": SHOP["src/checkout.ts"].replace("checkout", "refund").replace("empty", "void") });
    const script = `mount --bind -o ro .git .git && "$0" memory add --kind Risk --title Boxed --symbol refund`;
    const result = await shell(repo, script, MOUNTING);
    expect(result).toEqual({ exitCode: 0, stderr: "", stdout: expect.stringContaining("the server will index") });
    expect(result.stdout).not.toContain("gone");
    expect(readdirSync(repo.path(".rag-rat"))).toEqual(["memories"]);
    repo.write({ "src/later.ts": repo.read("src/new.ts"), "src/new.ts": null });
    expect(await anchors(repo)).toEqual({ Boxed: "relocated src/later.ts::refund" });
  },
);

test.concurrent.skipIf(!canMount)("writers on both sides of a read-only .git take turns", async () => {
  await using repo = await indexedRepo(SHOP);
  // Comments make an edit slow enough to overlap with the others.
  repo.write({ [`${FOLDER}/a.md`]: `+++\n${"# Note.\n".repeat(4000)}kind = "Task"\ntitle = "Old"\n+++\n` });
  const boxed = [
    "edit a.md --title New",
    "edit a.md --kind Risk",
    "edit a.md --tag t",
    ...Array(2).fill("add --kind Risk --title Same"),
  ];
  const script = `mount --bind -o ro .git .git\n${boxed.map((command) => `"$0" memory ${command} &`).join("\n")}\nwait`;
  const [{ stderr }] = await Promise.all([
    shell(repo, script, MOUNTING),
    repo.ok("memory", "edit", "a.md", "--body", "B"),
  ]);
  expect(stderr).toBe("");
  expect(await repo.json("memory", "list")).toMatchObject([
    { title: "New", kind: "Risk", tags: ["t"], body: "B" },
    { title: "Same" },
  ]);
});
