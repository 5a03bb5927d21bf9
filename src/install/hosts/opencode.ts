// opencode. Its plugins are the list `plugin` in its config. The list is edited here, because `opencode plugin` cannot
// remove an entry, and waits a minute or more for the network when offline.
import { join, resolve } from "node:path";
import { byChanges, ownItem, type SettingsList } from "../changes";
import { CHECKOUT_SOURCE, checkoutSource, pathIn } from "../checkout";
import { type Installer, settingsFolder } from "../host";
import { listedPackage, packageList } from "../packages";

/** Each overrides those before it. */
const CONFIG_NAMES = ["opencode.json", "opencode.jsonc"];

function globalList(): SettingsList {
  const inFolder = (name: string): string => join(settingsFolder("XDG_CONFIG_HOME", ".config"), "opencode", name);
  return packageList("plugin", ["config.json", ...CONFIG_NAMES].map(inFolder), inFolder("opencode.json"));
}

/** For opencode or a fork of it. The variable can name another database. */
export function sessionsOf(name: string, variable: string): Installer["readSessions"] {
  return async (harvest) => {
    const database = resolve(
      settingsFolder("XDG_DATA_HOME", ".local/share"),
      name,
      process.env[variable] || `${name}.db`,
    );
    const folder = join(settingsFolder("XDG_CONFIG_HOME", ".config"), name);
    (await import("../../harvest/hosts/opencode")).readOpencode(harvest, database, name, folder);
  };
}

export const opencode: Installer = {
  name: "opencode",
  title: "opencode",
  readSessions: sessionsOf("opencode", "OPENCODE_DB"),
  plugin: () => listedPackage(globalList()),
  ...byChanges((source) => [ownItem(globalList(), join(source, "plugins", "opencode"))]),

  inCheckout(top) {
    const list = packageList(
      "plugin",
      CONFIG_NAMES.map((name) => pathIn(top, name)),
      pathIn(top, "opencode.json"),
    );
    return [checkoutSource(top), ownItem(list, `./${CHECKOUT_SOURCE}/plugins/opencode`)];
  },
};
