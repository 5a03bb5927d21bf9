// pi. It runs the packages that its settings list, in place.
import { join } from "node:path";
import { byChanges, ownItem, type SettingsList } from "../changes";
import { CHECKOUT_SOURCE, checkoutSource, pathIn } from "../checkout";
import { type Host, settingsFolder } from "../host";
import { listedPackage, packageList } from "../packages";

const listIn = (file: string): SettingsList => packageList("packages", [file], file);
const globalList = (): SettingsList =>
  listIn(join(settingsFolder("PI_CODING_AGENT_DIR", ".pi/agent"), "settings.json"));

export const pi: Host = {
  name: "pi",
  title: "pi",
  plugin: () => listedPackage(globalList()),
  ...byChanges((source) => [ownItem(globalList(), join(source, "plugins", "pi"))]),

  inCheckout: (top) => [
    checkoutSource(top),
    ownItem(listIn(pathIn(top, ".pi/settings.json")), `../${CHECKOUT_SOURCE}/plugins/pi`),
  ],
};
