// Kilo CLI, a fork of opencode with config files of its own.
import { join } from "node:path";
import { byChanges, ownItem, type SettingsList } from "../changes";
import { CHECKOUT_SOURCE, checkoutSource, pathIn } from "../checkout";
import { type Installer, settingsFolder } from "../host";
import { listedPackage, packageList } from "../packages";
import { sessionsOf } from "./opencode";

/** Each overrides those before it. */
const GLOBAL_NAMES = ["config.json", "kilo.json", "kilo.jsonc", "opencode.json", "opencode.jsonc"];
const PROJECT_NAMES = ["kilo.json", "kilo.jsonc"];

function globalList(): SettingsList {
  const inFolder = (name: string): string => join(settingsFolder("XDG_CONFIG_HOME", ".config"), "kilo", name);
  return packageList("plugin", GLOBAL_NAMES.map(inFolder), inFolder("kilo.json"));
}

/** It refuses the skills that a plugin adds from outside the project, but not those that this list names. */
function skillsList(): SettingsList {
  const isOwn = (item: unknown): boolean => /[\\/]plugins[\\/]rag-rat[\\/]skills$/.test(String(item));
  return { ...globalList(), keys: ["skills", "paths"], isOwn };
}

export const kilo: Installer = {
  name: "kilo",
  title: "Kilo CLI",
  readSessions: sessionsOf("kilo", "KILO_DB"),
  plugin: () => listedPackage(globalList()),

  ...byChanges((source) => [
    ownItem(globalList(), join(source, "plugins", "kilo")),
    ownItem(skillsList(), join(source, "plugins", "rag-rat", "skills")),
  ]),

  inCheckout(top) {
    const list = packageList(
      "plugin",
      PROJECT_NAMES.map((name) => pathIn(top, name)),
      pathIn(top, "kilo.json"),
    );
    return [checkoutSource(top), ownItem(list, `./${CHECKOUT_SOURCE}/plugins/kilo`)];
  },
};
