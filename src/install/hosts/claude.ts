// Claude Code. It runs the plugin in place, from the folder that was added as a marketplace.
import { join } from "node:path";
import { type Host, MARKETPLACE, PLUGIN_ID, runClient, settingsFolder } from "../host";
import { readJson } from "../json";

interface Installed {
  plugins?: Record<string, { scope: string; version: string }[]>;
}

function read<Settings>(path: string): Settings | undefined {
  return readJson(join(settingsFolder("CLAUDE_CONFIG_DIR", ".claude"), path));
}

export const claude: Host = {
  name: "claude",
  title: "Claude Code",

  plugin() {
    const switches = read<{ enabledPlugins?: Record<string, boolean> }>("settings.json")?.enabledPlugins;
    const installs = read<Installed>("plugins/installed_plugins.json")?.plugins?.[PLUGIN_ID] ?? [];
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
    if (!read<Record<string, unknown>>("plugins/known_marketplaces.json")?.[MARKETPLACE]) return false;
    // This also uninstalls the marketplace's plugins.
    runClient(claude, "plugin", "marketplace", "remove", MARKETPLACE);
    return true;
  },
};
