// Cursor, from its documentation. It loads a copy in its folder of local plugins, but no link.
import { join } from "node:path";
import { homeDirectory } from "../../workspace/site";
import { byChanges, ownFolder } from "../changes";
import { filesIn } from "../files";
import { type Installer, versionIn } from "../host";
import { powerShellHook } from "../windows";

const MANIFEST = ".cursor-plugin/plugin.json";

const pluginFolder = (): string => join(homeDirectory(), ".cursor", "plugins", "local", "rag-rat");

export const cursor: Installer = {
  name: "cursor",
  title: "Cursor",

  plugin() {
    const version = versionIn(join(pluginFolder(), MANIFEST));
    return version === undefined ? undefined : { version, enabled: true };
  },

  ...byChanges((source) => [ownFolder(pluginFolder(), MANIFEST, () => filesIn(join(source, "plugins", "rag-rat")))]),
  windowsHook: (executable) => ({ command: powerShellHook(executable, cursor.name) }),
};
