// Copilot CLI. It runs the plugin in place. Its settings are edited here, because its own commands drop the user's
// comments, and leave keys behind.
import { join } from "node:path";
import { byChanges, type Change, ownSettings } from "../changes";
import { CHECKOUT_SOURCE, checkoutSource, pathIn, projectSettings } from "../checkout";
import { type Host, MARKETPLACE, PLUGIN_ID, settingsFolder, versionIn } from "../host";
import { JsonFile } from "../json";
import { findSwitch } from "../switches";

const PROJECT_SETTINGS = ".github/copilot/settings.json";
const MARKETPLACE_KEYS = ["extraKnownMarketplaces", MARKETPLACE];
const ENABLED_KEYS = ["enabledPlugins", PLUGIN_ID];

const copilotHome = (): string => settingsFolder("COPILOT_HOME", ".copilot");
const settingsFile = (): string => join(copilotHome(), "settings.json");

function enabling(file: string, path: string): Change {
  return ownSettings(file, [
    [ENABLED_KEYS, true],
    [MARKETPLACE_KEYS, { source: { source: "directory", path } }],
  ]);
}

export const copilot: Host = {
  name: "copilot",
  title: "Copilot CLI",

  plugin() {
    const settings = JsonFile.open(settingsFile());
    const source = settings.get([...MARKETPLACE_KEYS, "source", "path"]);
    // A plugin from a git marketplace is copied.
    const folder =
      typeof source === "string" ? join(source, "plugins") : join(copilotHome(), "installed-plugins", MARKETPLACE);
    const version = versionIn(join(folder, "rag-rat", ".claude-plugin", "plugin.json"));
    const enabled = settings.get(ENABLED_KEYS);
    return version === undefined || enabled === undefined ? undefined : { version, enabled: enabled !== false };
  },

  ...byChanges((source) => [enabling(settingsFile(), source)]),

  hooksSwitch(cwd) {
    const overrides = projectSettings(cwd, PROJECT_SETTINGS, ".github/copilot/settings.local.json");
    return findSwitch([settingsFile(), ...overrides], "disableAllHooks", true);
  },

  inCheckout: (top) => [checkoutSource(top), enabling(pathIn(top, PROJECT_SETTINGS), `./${CHECKOUT_SOURCE}`)],
};
