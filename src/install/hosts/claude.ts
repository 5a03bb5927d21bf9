// Claude Code. It runs the plugin in place, from the folder that was added as a marketplace.
import { join, resolve } from "node:path";
import { ownFolder } from "../changes";
import { pathIn, projectSettings } from "../checkout";
import { carriedFiles } from "../files";
import { type Installer, MARKETPLACE, PLUGIN_ID, runClient, settingsFolder } from "../host";
import { readJson } from "../json";
import { findSwitch } from "../switches";

interface Installed {
  plugins?: Record<string, { scope: string; version: string }[]>;
}

interface Settings {
  enabledPlugins?: Record<string, boolean>;
}

const claudeHome = (): string => settingsFolder("CLAUDE_CONFIG_DIR", ".claude");
const settingsFile = (): string => join(claudeHome(), "settings.json");

function readPlugins<Listing>(name: string): Listing | undefined {
  return readJson(resolve(process.env.CLAUDE_CODE_PLUGIN_CACHE_DIR || join(claudeHome(), "plugins"), name));
}

export const claude: Installer = {
  name: "claude",
  title: "Claude Code",
  readSessions: async (harvest) => (await import("../../harvest/hosts/claude")).readClaude(harvest, claudeHome()),

  plugin() {
    const switches = readJson<Settings>(settingsFile())?.enabledPlugins;
    const installs = readPlugins<Installed>("installed_plugins.json")?.plugins?.[PLUGIN_ID] ?? [];
    const install = installs.find(({ scope }) => scope === "user") ?? installs[0];
    return install && { version: install.version, enabled: switches?.[PLUGIN_ID] !== false };
  },

  add(source) {
    const wasInstalled = claude.plugin() !== undefined;
    runClient(claude, "plugin", "marketplace", "add", source);
    runClient(claude, "plugin", "install", PLUGIN_ID);
    if (wasInstalled) runClient(claude, "plugin", "update", PLUGIN_ID, "--scope", "user");
  },

  remove() {
    if (!readPlugins<Record<string, unknown>>("known_marketplaces.json")?.[MARKETPLACE]) return false;
    // This also uninstalls the marketplace's plugins.
    runClient(claude, "plugin", "marketplace", "remove", MARKETPLACE);
    return true;
  },

  hooksSwitch(cwd) {
    const overrides = projectSettings(cwd, ".claude/settings.json", ".claude/settings.local.json");
    return findSwitch([settingsFile(), ...overrides], "disableAllHooks", true);
  },

  // With `args` it needs no shell. Without Git Bash the shell would be PowerShell.
  windowsHook: (command) => ({ command, args: ["agent-hook", claude.name] }),

  // A plugin among the skills gives way to an installed one. A project's marketplace would replace the user's own, in
  // all their projects.
  inCheckout: (top) => [
    ownFolder(pathIn(top, ".claude/skills/rag-rat"), ".claude-plugin/plugin.json", () =>
      carriedFiles("plugins/rag-rat"),
    ),
  ],
};
