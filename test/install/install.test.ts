// What needs no client. test/hosts has the rest.
import { expect, test } from "bun:test";
import { chmodSync, existsSync, lstatSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { version } from "../../package.json";
import { filesIn } from "../../src/install/files";
import { HOST_NAMES, HOSTS } from "../../src/install/hosts";
import { startDirectly } from "../../src/install/windows";
import { PROJECT } from "../support/project";
import { contentsOf, EXECUTABLE, PLUGINS, user } from "./user";

const CONFIG = ".config/opencode/opencode.json";

test("the executable carries every file of the plugins, and replaces those of an older version", async () => {
  await using me = user({ [`${PLUGINS}/plugins/rag-rat/skills/retired/SKILL.md`]: "", [EXECUTABLE]: "older build" });
  expect(await me.run("install", "opencode")).toMatchObject({ stderr: "", exitCode: 0 });
  const pathsIn = (cwd: string) => [...new Bun.Glob("{plugins,.claude-plugin}/**").scanSync({ cwd, dot: true })].sort();
  expect(pathsIn(me.home.path(PLUGINS))).toEqual(pathsIn(PROJECT));
  for (const path of pathsIn(PROJECT)) {
    expect(me.home.read(join(PLUGINS, path))).toBe(await Bun.file(join(PROJECT, path)).text());
  }
  const launcher = me.home.path(`${PLUGINS}/plugins/rag-rat/scripts/rag-rat`);
  const launched = Bun.spawnSync([launcher, "--version"], { env: { HOME: me.home.root, PATH: "" } });
  expect(launched.stdout.toString()).toBe(`rag-rat ${version}\n`);
});

test("opencode's config gains one entry, and is the same again afterwards", async () => {
  await using me = user();
  for (const [before, installed] of [
    ["{}", '{"plugin": [ENTRY]}'],
    ['{\n\t// mine\n\t"theme": "dark",\n}\n', '{\n\t"plugin": [ENTRY],\n\t// mine\n\t"theme": "dark",\n}\n'],
    ['{ "plugin": ["a", ["b", { "x": 1 }]] }', '{ "plugin": [ENTRY,"a", ["b", { "x": 1 }]] }'],
    ['\ufeff{\r\n"plugin": [\r\n  "a" // é\r\n]}', '\ufeff{\r\n"plugin": [\r\n  ENTRY,\r\n  "a" // é\r\n]}'],
    ['{"plugin": []}', '{"plugin": [ ENTRY]}'],
    ['{"plugin": [\n// "off"\n]}', '{"plugin": [ENTRY\n// "off"\n]}'],
  ]) {
    me.home.write({ [CONFIG]: before });
    await me.run("install", "opencode");
    await me.run("install", "opencode");
    expect(me.home.read(CONFIG)).toBe(installed.replace("ENTRY", me.entry));
    await me.run("uninstall");
    expect(me.home.read(CONFIG)).toBe(before);
  }
});

test("other copies of the plugin give way, in whichever config file has the say", async () => {
  await using me = user({
    [CONFIG]: '{"plugin": ["opencode-rag-rat@0.0.1", "a", // why\n "file:/x/opencode-rag-rat-0.0.1.tgz"]}',
    [`${CONFIG}c`]: "// nothing yet",
  });
  await me.run("install", "opencode");
  expect(Bun.JSONC.parse(me.home.read(CONFIG))).toEqual({ plugin: [JSON.parse(me.entry), "a"] });
  expect(me.home.read(CONFIG)).toContain("// why");
  expect(me.home.read(`${CONFIG}c`)).toBe("// nothing yet");
});

test("a private config behind a link stays both", async () => {
  await using me = user({ "dotfiles/opencode.json": "", ".config/opencode/.gitignore": "" });
  chmodSync(me.home.path("dotfiles/opencode.json"), 0o600);
  symlinkSync(me.home.path("dotfiles/opencode.json"), me.home.path(CONFIG));
  await me.run("install", "opencode");
  expect(lstatSync(me.home.path(CONFIG)).isSymbolicLink()).toBe(true);
  expect(statSync(me.home.path(CONFIG)).mode & 0o777).toBe(0o600);
  expect(me.home.read("dotfiles/opencode.json")).toContain(me.entry);
});

test.each([
  ["opencode", CONFIG, '{\n  "theme": dark\n}', "line 2"],
  ["opencode", CONFIG, '{ "plugin": "a" }', "not a list"],
  ["claude", ".claude/settings.json", "[]", "no JSON object"],
  ["copilot", ".copilot/settings.json", '{ "enabledPlugins": [] }', "not an object"],
  ["codex", ".codex/config.toml", "model = ", "Invalid TOML"],
])("broken settings of %s are named and left alone", async (host, path, text, reason) => {
  await using me = user({ [path]: text });
  const { stderr, exitCode } = await me.run("install", host);
  expect(exitCode).toBe(1);
  expect(stderr).toContain(me.home.path(path));
  expect(stderr).toContain(reason);
  expect(me.home.read(path)).toBe(text);
});

test("a client that fails is quoted, and the others that are found still get the plugin", async () => {
  await using me = user({ "bin/claude": "#!/bin/sh\necho unknown command >&2; exit 1", "bin/opencode": "#!/bin/sh" });
  const { stdout, stderr, exitCode } = await me.run("install", "--json");
  expect(exitCode).toBe(1);
  expect(stderr).toMatch(/^rag-rat: Claude Code: `claude plugin .*` failed: unknown command/);
  expect(JSON.parse(stdout).hosts).toMatchObject([{ host: "opencode", state: "ready" }]);
});

test.each([
  [[], 1, "None of claude, codex, opencode"],
  [["codex"], 1, "`codex` is not on PATH"],
  [["codx"], 2, "Did you mean codex?"],
])("install %p without the client says why", async (args, status, message) => {
  await using me = user();
  expect(await me.run("install", ...args)).toMatchObject({
    stderr: expect.stringContaining(message),
    exitCode: status,
  });
});

test("--purge deletes the indexes of every worktree and the executables, and no memory", async () => {
  await using me = user({ [EXECUTABLE]: "", ".cache/rag-rat/roots/another/index": "" });
  const { repo, home } = me;
  repo.write({ "a.ts": "export function a() {}\n", "web/rag-rat.toml": "" });
  repo.commit();
  repo.git("worktree", "add", "-q", "../linked");
  const linked = repo.at("../linked");
  await Promise.all([repo, linked, repo.at("web")].map((checkout) => checkout.ok("index")));
  const add = ["memory", "add", "--kind", "Risk", "--body", "Why.", "--title"];
  await repo.ok(...add, "Shared");
  await repo.ok(...add, "Private", "--private");
  const indexes = () => [...new Bun.Glob("**/rag-rat*/index*").scanSync({ cwd: repo.path(".git"), onlyFiles: false })];

  expect((await me.run("uninstall")).stdout).toBe("The plugin was not installed.\n");
  expect(indexes()).toHaveLength(3);
  await linked.run(["uninstall", "--purge"], { env: { PATH: "" } });
  expect(indexes()).toEqual([]);
  expect(existsSync(home.path(EXECUTABLE))).toBe(false);
  expect(existsSync(home.path(".cache/rag-rat/roots/another/index"))).toBe(true);
  expect((await repo.json("memory", "list")).map(({ title }) => title).sort()).toEqual(["Private", "Shared"]);
});

test("--purge for one host keeps what another still uses", async () => {
  await using me = user({ ".cache/rag-rat/bin/0.0.1/rag-rat": "" });
  await me.run("install", "opencode");
  const { deleted } = JSON.parse((await me.run("uninstall", "codex", "--purge", "--json")).stdout);
  expect(deleted).toEqual([me.home.path(".cache/rag-rat/bin/0.0.1")]);
  expect(existsSync(me.home.path(`${PLUGINS}/plugins/opencode/server.js`))).toBe(true);
});

test("every client that need not be started is installed into, and is left with no file afterwards", async () => {
  const names = HOST_NAMES.filter((name) => !["claude", "codex"].includes(name));
  await using me = user(Object.fromEntries(names.map((name) => [`bin/${name}`, ""])));
  const before = contentsOf(me.home);
  const { hosts } = JSON.parse((await me.run("install", "--json")).stdout);
  expect(hosts).toMatchObject(names.map((host) => ({ host, state: "ready" })));
  const installed = contentsOf(me.home);
  await me.run("install");
  expect(contentsOf(me.home)).toEqual(installed);
  expect(JSON.parse((await me.run("uninstall", "--json")).stdout).removed).toEqual(names);
  expect(contentsOf(me.home)).toEqual(before);
});

test("on Windows, every server and hook can be started without sh", () => {
  const executable = "C:\\Users\\O'Neil\\rag-rat.exe";
  const plugins = filesIn(join(PROJECT, "plugins"));
  startDirectly(plugins, HOSTS, executable);
  const starts: Record<string, unknown>[] = [];
  for (const [path, content] of plugins) {
    if (!path.endsWith(".json")) continue;
    JSON.parse(String(content), (_key, value) => {
      if (value?.command || value?.bash) starts.push(value);
      return value;
    });
  }
  expect(starts).toContainEqual({ type: "command", command: executable, args: ["agent-hook", "claude"], timeout: 10 });
  for (const start of starts) {
    const command = start.commandWindows ?? start.powershell ?? start.command;
    if (command !== executable)
      expect(command).toMatch(/^try \{ & ('C:.Users.O''Neil.rag-rat.exe'|".*\.cmd") .* exit 0$/);
  }
});
