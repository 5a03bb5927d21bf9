// No config key, link or memory leads out of the checkout, or into a git directory.
import { expect, test } from "bun:test";
import { existsSync, readdirSync } from "node:fs";
import { indexedRepo, tempRepo } from "../support/repo";
import { memoryFile } from "../support/shop";
import { link, TILL } from "./hostile";

const ADD = ["memory", "add", "--kind", "Risk", "--title", "Coins"];

test.concurrent.each([".git/refs", "src/../.git", "shortcut", "nested/.git"])("the root cannot be %s", async (root) => {
  await using repo = tempRepo({
    "rag-rat.toml": `[index]\nroot = "${root}"\n`,
    "src/a.py": "",
    "nested/.git/config": "",
  });
  link(repo, "shortcut", ".git");
  expect(await repo.run(["index"])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("inside a git directory"),
  });
});

test.concurrent("nor can it be a git directory that has another name", async () => {
  await using repo = tempRepo({ "rag-rat.toml": '[index]\nroot = "store"\n' });
  repo.git("init", "-q", "--separate-git-dir", "store");
  expect((await repo.run(["index"])).stderr).toContain("inside a git directory");
});

test.concurrent.each([
  [".rag-rat", ".git"],
  [".rag-rat/memories", "../.git/refs/tags"],
  [".rag-rat/memories", "../.git/rag-rat/memories"],
  [".rag-rat", "../not-yet"],
  [".rag-rat/memories", "../.git/not-yet"],
])("no memory is written through %s -> %s", async (path, target) => {
  await using repo = tempRepo();
  link(repo, path, target);
  expect(await repo.run(ADD)).toMatchObject({ exitCode: 1, stderr: expect.stringContaining(".rag-rat") });
  expect(readdirSync(repo.path(".git"), { recursive: true }).filter((name) => /\.md$|not-yet/.test(name))).toEqual([]);
  expect(existsSync(repo.path("../not-yet"))).toBe(false);
});

test.concurrent("a link does not make a private memory a shared one, nor a file of git's a config", async () => {
  await using repo = tempRepo();
  const { file } = await repo.json(...ADD, "--private");
  link(repo, ".rag-rat/memories/mine.md", file);
  expect((await repo.json("memory", "list")).map(({ scope }) => scope)).toEqual(["private"]);
  link(repo, "rag-rat.toml", ".git/config");
  expect((await repo.run(["index"])).stderr).toContain("enters its git directory");
});

test.concurrent("a memory's path does not tell what exists outside", async () => {
  const paths = ["out/secret.txt", ".git/HEAD"];
  await using repo = tempRepo({ "../secret.txt": "", ...memoryFile("Probe", { paths }) });
  link(repo, "out", "..");
  expect((await repo.json("memory", "list"))[0].anchors.map(({ state }) => state)).toEqual(["gone", "gone"]);
  for (const path of paths) expect((await repo.run([...ADD, "--path", path])).exitCode).toBe(1);
});

test.concurrent("deleting every folder that holds a database deletes no memory", async () => {
  await using repo = await indexedRepo({
    "till.py": TILL,
    ".git/rag-rat/index/code-v4.sqlite": "of the first release",
  });
  await repo.ok(...ADD, "--private", "--symbol", "count_till");
  for (const path of [...new Bun.Glob("**/*.sqlite").scanSync(repo.path(".git"))]) {
    repo.write({ [`.git/${path.split("/")[0]}`]: null });
  }
  expect(await repo.ok("memory", "list")).toContain("Coins");
});

test.concurrent("a file in place of the memories' folder is named, with the remedy", async () => {
  await using repo = tempRepo({ "rag-rat.toml": "", ".rag-rat": "" });
  expect((await repo.run([...ADD, "--body", "They roll."])).stderr).toMatch(/A file stands where.*\.rag-rat.*Move/);
});

test.skipIf(process.platform !== "linux")("a checkout whose path is not UTF-8 is told so", async () => {
  await using repo = tempRepo({ "rag-rat.toml": null });
  const script = `d=$(printf 'caf\\351'); mkdir "$d" && : > "$d/rag-rat.toml" && ln -s "$d" plain`;
  Bun.spawnSync(["sh", "-c", script], { cwd: repo.path() });
  expect((await repo.run(["index"], { cwd: "plain" })).stderr).toContain("is not UTF-8");
});
