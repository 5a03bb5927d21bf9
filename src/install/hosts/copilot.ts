// Copilot CLI. It runs the plugin in place. Its settings are edited here, because its own commands drop the user's
// comments, and leave keys behind.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { asMessage } from "../../listener/message";
import { statOf } from "../../workspace/files";
import { type Change, makeAll, ownSettings, undoAll } from "../changes";
import { CHECKOUT_SOURCE, checkoutSource, pathIn, projectSettings } from "../checkout";
import { pluginsFolder } from "../files";
import { type Installer, MARKETPLACE, PLUGIN_ID, settingsFolder, versionIn } from "../host";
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

/** From a git marketplace it makes a copy, which it goes on loading whatever the settings say. */
const copyFolder = (): string => join(copilotHome(), "installed-plugins", MARKETPLACE, "rag-rat");

/** Whether there was one. */
function removeCopy(): boolean {
  const hadCopy = statOf(copyFolder()) !== undefined;
  const isOwn = (item: unknown): boolean => `${asMessage(item)?.name}@${asMessage(item)?.marketplace}` === PLUGIN_ID;
  JsonFile.open(join(copilotHome(), "config.json")).edit((file) => file.removeItems(["installedPlugins"], isOwn));
  rmSync(copyFolder(), { recursive: true, force: true });
  return hadCopy;
}

export const copilot: Installer = {
  name: "copilot",
  title: "Copilot CLI",
  readSessions: async (harvest) => (await import("../../harvest/hosts/copilot")).readCopilot(harvest, copilotHome()),

  plugin() {
    const settings = JsonFile.open(settingsFile());
    const source = settings.get([...MARKETPLACE_KEYS, "source", "path"]);
    const enabled = settings.get(ENABLED_KEYS);
    const folder =
      typeof source === "string" && enabled !== undefined ? join(source, "plugins", "rag-rat") : copyFolder();
    const version = versionIn(join(folder, ".claude-plugin", "plugin.json"));
    return version === undefined ? undefined : { version, enabled: enabled !== false };
  },

  add(source) {
    makeAll([enabling(settingsFile(), source)]);
    removeCopy();
  },

  remove: () => [undoAll([enabling(settingsFile(), pluginsFolder())]), removeCopy()].includes(true),

  hooksSwitch(cwd) {
    const overrides = projectSettings(cwd, PROJECT_SETTINGS, ".github/copilot/settings.local.json");
    return findSwitch([settingsFile(), ...overrides], "disableAllHooks", true);
  },

  inCheckout: (top) => [checkoutSource(top), enabling(pathIn(top, PROJECT_SETTINGS), `./${CHECKOUT_SOURCE}`)],
};
