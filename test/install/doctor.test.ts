// What `doctor` says of each client.
import { expect, test } from "bun:test";
import { version } from "../../package.json";
import { EXECUTABLE, user } from "./user";

const CONFIG = ".config/opencode/opencode.json";

const claudeAt = (pluginVersion: string, enabled = true) => ({
  ".claude/settings.json": JSON.stringify({ enabledPlugins: { "rag-rat@rag-rat": enabled } }),
  ".claude/plugins/installed_plugins.json": JSON.stringify({
    plugins: { "rag-rat@rag-rat": [{ scope: "user", version: pluginVersion }] },
  }),
});

test.concurrent.each([
  ["note", /^Codex: not found/, {}],
  ["warning", /^Codex: the plugin is not installed.*rag-rat install codex/, { "bin/codex": "" }],
  ["ok", /^Claude Code: the plugin is installed/, { ...claudeAt(version), [EXECUTABLE]: "" }],
  ["fault", /^Claude Code: .*no executable.*rag-rat install claude/, claudeAt(version)],
  ["fault", /^Claude Code: .*disabled.*rag-rat install claude/, claudeAt(version, false)],
  ["fault", /^Claude Code: .*version 0\.0\.1.*rag-rat install claude/, claudeAt("0.0.1")],
  ["fault", /^Claude Code: .*Replace .* with version 99\.0\.0/, claudeAt("99.0.0")],
  ["ok", /^opencode: the plugin is installed/, { [CONFIG]: '{ "plugin": ["opencode-rag-rat"] }' }],
  ["fault", /^opencode: .*opencode\.json cannot be read/, { [CONFIG]: "{" }],
])("doctor reports %s: %p", async (level, message, files) => {
  await using me = user(files);
  expect(await me.findings()).toContainEqual({ area: "plugins", level, message: expect.stringMatching(message) });
});

const finding = (level: string, text: string) => ({ area: "plugins", level, message: expect.stringContaining(text) });
const HOOKS_OFF = '{ "disableAllHooks": true }';
const INSTALLED = {
  ...claudeAt(version),
  ".codex/config.toml": '[plugins."rag-rat@rag-rat"]\n',
  [`.codex/plugins/cache/rag-rat/rag-rat/${version}/file`]: "",
  ".copilot/settings.json": '{ "enabledPlugins": { "rag-rat@rag-rat": true } }',
  ".copilot/installed-plugins/rag-rat/rag-rat/.claude-plugin/plugin.json": `{ "version": "${version}" }`,
  ".gemini/extensions/rag-rat/gemini-extension.json": `{ "version": "${version}" }`,
  ".qwen/extensions/rag-rat/qwen-extension.json": `{ "version": "${version}" }`,
  [EXECUTABLE]: "",
};

test.concurrent.each([
  ["../home/.claude/settings.json", HOOKS_OFF, "disableAllHooks = true"],
  [".claude/settings.local.json", HOOKS_OFF, "disableAllHooks = true"],
  [
    "../home/.codex/config.toml",
    `${INSTALLED[".codex/config.toml"]}[features]\nhooks = false`,
    "features.hooks = false",
  ],
  [".github/copilot/settings.json", HOOKS_OFF, "disableAllHooks = true"],
  ["../home/.gemini/settings.json", '{ "hooksConfig": { "enabled": false } }', "hooksConfig.enabled = false"],
  [".gemini/settings.json", '{ "hooksConfig": { "disabled": ["rag-rat"] } }', 'hooksConfig.disabled = ["rag-rat"]'],
  ["../home/.qwen/settings.json", HOOKS_OFF, "disableAllHooks = true"],
])("a setting in %s that switches hooks off is a fault, and is named", async (path, text, setting) => {
  await using me = user(INSTALLED);
  me.repo.write({ [path]: text });
  expect(await me.findings()).toContainEqual(finding("fault", `\`${setting}\` in ${me.repo.path(path)}`));
});

test.concurrent("a project can switch the hooks on again", async () => {
  await using me = user({ ...INSTALLED, ".claude/settings.json": HOOKS_OFF });
  me.repo.write({ ".claude/settings.json": '{ "disableAllHooks": false }' });
  expect(await me.findings()).toContainEqual(finding("ok", "Claude Code: the plugin is installed"));
});

test.concurrent("Claude Code's plugins are found where its variable puts them", async () => {
  const listing = claudeAt(version)[".claude/plugins/installed_plugins.json"];
  await using me = user({ "moved/installed_plugins.json": listing, [EXECUTABLE]: "" });
  me.env.CLAUDE_CODE_PLUGIN_CACHE_DIR = me.home.path("moved");
  expect(await me.findings()).toContainEqual(finding("ok", "Claude Code: the plugin is installed"));
});

test.concurrent("a disabled extension is a fault that install mends", async () => {
  await using me = user(INSTALLED);
  const switches = ".gemini/extensions/extension-enablement.json";
  me.home.write({
    [switches]: JSON.stringify({ "rag-rat": { overrides: [`!${me.home.root}/*`, "!/one/project/*"] } }),
  });
  expect(await me.findings()).toContainEqual(finding("fault", "Gemini CLI: the plugin is disabled"));
  expect((await me.run("install", "gemini")).stdout).toStartWith("Gemini CLI: the plugin is installed.");
  expect(JSON.parse(me.home.read(switches))).toEqual({ "rag-rat": { overrides: ["!/one/project/*"] } });
});

test.concurrent("a plugin that only the repository offers is told from none", async () => {
  await using me = user({ "bin/claude": "" });
  await me.run("install", "claude", "--project");
  expect(await me.findings()).toContainEqual(finding("warning", "though this repository offers it"));
});

test.concurrent("a variable that moves a client's settings may start with a tilde", async () => {
  await using me = user();
  me.env.QWEN_HOME = "~/moved";
  await me.run("install", "qwen");
  expect(me.home.read("moved/extensions/rag-rat/qwen-extension.json")).toContain(version);
});
