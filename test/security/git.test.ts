// Git runs nothing of a checkout's, and a question leaves its files alone.
import { expect, test } from "bun:test";
import { appendFileSync, chownSync, readFileSync, utimesSync } from "node:fs";
import { indexedRepo, tempRepo } from "../support/repo";
import { ATTRIBUTES, hasRun, link, poseAsGitDirectory, program, programSettings, TILL } from "./hostile";

test.concurrent.each([
  ["as the root", { "rag-rat.toml": '[index]\nroot = "bundle"\n' }, ""],
  ["with a config of its own", { "bundle/rag-rat.toml": "" }, "bundle"],
  ["as an ordinary folder", {}, ""],
])("a folder that poses as a git directory is data, %s", async (_, files, cwd) => {
  await using repo = tempRepo(files);
  await poseAsGitDirectory(repo, "bundle");
  repo.commit("The outer history");
  const impact = await repo.at(cwd).ok("impact", "count_till");
  expect(impact).toContain("The outer history");
  await repo.at(cwd).ok("memory", "add", "--kind", "Risk", "--title", "Coins", "--symbol", "count_till");
  await repo.at(cwd).ok("memory", "doctor", "--since", "HEAD");
  expect(hasRun(repo)).toBe(false);
});

test.concurrent.each(["plain", "undecodable"])("the user's own %s settings start nothing", async (kind) => {
  await using repo = tempRepo({ "till.py": TILL, "notes.txt": "Old.\n", ".gitattributes": ATTRIBUTES });
  await repo.ok("memory", "add", "--kind", "Risk", "--title", "Notes", "--path", "notes.txt");
  repo.commit();
  appendFileSync(repo.path(".git/config"), programSettings(repo)[kind]);
  for (const hook of ["post-index-change", "reference-transaction"]) program(repo, `.git/hooks/${hook}`);
  repo.write({ "notes.txt": "New.\n" });
  utimesSync(repo.path("till.py"), 1e9, 1e9);
  const index = readFileSync(repo.path(".git/index"));
  for (const command of ["index", "impact count_till", "memory doctor --since HEAD", "review"])
    await repo.run(command.split(" "));
  expect(hasRun(repo)).toBe(false);
  expect(readFileSync(repo.path(".git/index"))).toEqual(index);
});

test.concurrent("no program on PATH is taken from the checkout, however it is reached", async () => {
  await using repo = tempRepo({ "src/till.py": TILL, "src/rag-rat.toml": "" });
  for (const path of ["git", "src/git", "tools/git", "tools/claude", "tools/codex"]) program(repo, path);
  link(repo, "../linked", repo.path("tools"));
  link(repo, "../bin/git", repo.path("git"));
  const folders = ["", ".", "../tools", repo.path("tools"), repo.path("../linked"), repo.path("../bin")];
  const options = { cwd: "src", env: { PATH: [...folders, repo.env.PATH].join(":") } };
  expect(await repo.run(["index"], options)).toMatchObject({ exitCode: 0, stderr: "" });
  for (const command of ["doctor", "install"]) await repo.run([command], options);
  expect(hasRun(repo)).toBe(false);
  const without = await repo.run(["index"], { env: { PATH: repo.path("tools") } });
  expect(without.stderr).toContain("There is no git on PATH outside the checkout");
});

test.skipIf(process.geteuid?.() !== 0)(
  "another user's checkout is refused as git refuses it, with the remedy",
  async () => {
    await using repo = await indexedRepo({ "till.py": TILL });
    repo.commit();
    chownSync(repo.path(".git"), 65534, 65534);
    expect((await repo.run(["index"])).stderr).toMatch(
      new RegExp(`git config --global --add safe.directory "?${repo.root}`),
    );
    expect((await repo.json("impact", "count_till")).commits).toBeNull();
    repo.write({ "../home/.gitconfig": `[safe]\ndirectory = ${repo.root}\n` });
    expect((await repo.run(["index"])).stderr).toBe("");
    expect((await repo.json("impact", "count_till")).commits.total).toBe(1);
  },
);
