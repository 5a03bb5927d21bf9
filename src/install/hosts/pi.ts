// pi. It runs the packages that its settings list, in place.
import { join } from "node:path";
import { byChanges, ownItem, type SettingsList } from "../changes";
import { CHECKOUT_SOURCE, checkoutSource, pathIn } from "../checkout";
import { type Installer, settingsFolder } from "../host";
import { listedPackage, packageList } from "../packages";

const listIn = (file: string): SettingsList => packageList("packages", [file], file);
const piHome = (): string => settingsFolder("PI_CODING_AGENT_DIR", ".pi/agent");
const sessionsFolder = (): string => process.env.PI_CODING_AGENT_SESSION_DIR || join(piHome(), "sessions");
const globalList = (): SettingsList => listIn(join(piHome(), "settings.json"));

export const pi: Installer = {
  name: "pi",
  title: "pi",
  readSessions: async (harvest) => (await import("../../harvest/hosts/pi")).readPi(harvest, piHome(), sessionsFolder()),
  plugin: () => listedPackage(globalList()),
  ...byChanges((source) => [ownItem(globalList(), join(source, "plugins", "pi"))]),

  inCheckout: (top) => [
    checkoutSource(top),
    ownItem(listIn(pathIn(top, ".pi/settings.json")), `../${CHECKOUT_SOURCE}/plugins/pi`),
  ],
};
