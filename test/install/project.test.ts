// `install --project`. test/hosts has what the clients make of it.
import { expect, test } from "bun:test";
import { existsSync, symlinkSync } from "node:fs";
import { HOSTS } from "../../src/install/hosts";
import { contentsOf, user } from "./user";

const OWN_FILES = {
  ".agents/plugins/marketplace.json": '{ "name": "team", "plugins": [{ "name": "other" }] }',
  ".claude/skills/deploy/SKILL.md": "Ours.",
  "opencode.jsonc": '{\n  // ours\n  "share": "disabled"\n}\n',
};

test.concurrent.each([{}, OWN_FILES])("it names no path of this machine, and is undone to the byte", async (files) => {
  await using me = user();
  me.repo.write({ ...files, "src/a.ts": "" });
  const before = contentsOf(me.repo);
  const { hosts } = await me.repo.at("src").json("install", "--project");
  expect(hosts.map(({ host }) => host)).toEqual(HOSTS.filter((host) => host.inCheckout).map(({ name }) => name));
  for (const path of hosts.flatMap(({ paths }) => paths)) expect(existsSync(me.repo.path(path))).toBe(true);
  const installed = contentsOf(me.repo);
  expect(JSON.stringify(installed)).not.toContain(me.repo.scratch);
  expect(contentsOf(me.home)).toEqual({});

  await me.repo.ok("install", "--project");
  expect(contentsOf(me.repo)).toEqual(installed);
  await me.repo.ok("uninstall", "--project");
  expect(contentsOf(me.repo)).toEqual(before);
});

test.concurrent("the copy of the plugins stays while a host uses it", async () => {
  await using me = user();
  const hasCopy = () => existsSync(me.repo.path(".rag-rat/marketplace"));
  for (const host of ["pi", "copilot"]) await me.repo.ok("install", host, "--project");
  await me.repo.ok("uninstall", "pi", "--project");
  expect(hasCopy()).toBe(true);
  expect((await me.repo.json("uninstall", "--project")).removed).toEqual(["copilot"]);
  expect(hasCopy()).toBe(false);
});

test.concurrent("a checkout that converts line endings still gets a launcher that sh can read", async () => {
  await using me = user();
  await me.repo.ok("install", "claude", "--project");
  me.repo.commit();
  me.repo.git("clone", "-q", "-c", "core.autocrlf=true", ".", "../clone");
  expect(me.repo.read("../clone/.claude/skills/rag-rat/scripts/rag-rat")).not.toContain("\r");
});

test.concurrent("nothing is written through a link", async () => {
  await using me = user({ "outside/settings.json": "{}", "outside/kept": "kept" });
  const before = contentsOf(me.home);
  symlinkSync(me.home.path("outside"), me.repo.path(".pi"));
  me.repo.write({ ".claude/skills/rag-rat/.claude-plugin/plugin.json": "{}" });
  symlinkSync(me.home.path("outside"), me.repo.path(".claude/skills/rag-rat/scripts"));
  const { stdout, stderr, exitCode } = await me.run("install", "--project");
  expect({ stderr, exitCode }).toEqual({
    stderr: expect.stringMatching(/pi: .*leads out of the checkout/),
    exitCode: 1,
  });
  expect(stdout).toContain("Claude Code: .claude/skills/rag-rat");
  expect(contentsOf(me.home)).toEqual(before);
});

test.concurrent.each([
  ["gemini", {}, "Each user runs `rag-rat install gemini`"],
  ["claude", { "rag-rat.toml": null }, "rag-rat init"],
  ["claude", { ".claude/skills/rag-rat/SKILL.md": "Ours." }, "did not write"],
])("for %s it refuses, and says why", async (host, files, reason) => {
  await using me = user();
  me.repo.write(files);
  const before = contentsOf(me.repo);
  expect(await me.run("install", host, "--project")).toMatchObject({
    stderr: expect.stringContaining(reason),
    exitCode: 1,
  });
  expect(contentsOf(me.repo)).toEqual(before);
});
