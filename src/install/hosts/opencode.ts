// opencode. Its plugins are the list `plugin` in its config. The list is edited here, because `opencode plugin` cannot
// remove an entry, and waits a minute or more for the network when offline.
import { mkdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { findNodeAtLocation, type Node } from "jsonc-parser";
import { UserError } from "../../workspace/errors";
import { textOf } from "../../workspace/files";
import { type Host, type InstalledPlugin, settingsFolder } from "../host";
import { JsonFile } from "../json";

/** Each overrides those before it. */
const CONFIG_NAMES = ["config.json", "opencode.json", "opencode.jsonc"];
const PACKAGE_SPEC = /^opencode-rag-rat(?:@(\d\S*)|@.*)?$|[\\/]opencode-rag-rat-(\d\S*)\.tgz$/;
const UNPACKED_FOLDER = /[\\/]rag-rat[\\/]plugins[\\/]opencode[\\/]?$/;

const configFolder = (): string => join(settingsFolder("XDG_CONFIG_HOME", ".config"), "opencode");
const configs = (): JsonFile[] => CONFIG_NAMES.flatMap((name) => JsonFile.read(join(configFolder(), name)) ?? []);

export const opencode: Host = {
  name: "opencode",
  title: "opencode",

  plugin: () => configs().flatMap((config) => ownEntry(config)?.plugin ?? [])[0],

  add(source) {
    const files = configs();
    const target =
      files.findLast(pluginList) ?? files.at(-1) ?? new JsonFile(join(configFolder(), "opencode.json"), "");
    const edited = files.filter(removeOwnEntries);
    const entry = JSON.stringify(join(source, "plugins", "opencode"));
    const list = pluginList(target);
    if (list) target.prepend(list, entry);
    else target.prepend(target.root(), `"plugin": [${entry}]`);
    mkdirSync(configFolder(), { recursive: true });
    for (const file of new Set([target, ...edited])) file.save();
  },

  remove() {
    const edited = configs().filter(removeOwnEntries);
    for (const file of edited) file.save();
    return edited.length > 0;
  },
};

function pluginList(config: JsonFile): Node | undefined {
  const list = findNodeAtLocation(config.root(), ["plugin"]);
  if (!list || list.type === "array") return list;
  throw new UserError(`"plugin" in ${config.path} is not a list. Correct it and try again.`);
}

function ownEntry(config: JsonFile): { node: Node; plugin: InstalledPlugin | undefined } | undefined {
  for (const node of pluginList(config)?.children ?? []) {
    // An entry with options is a pair.
    const spec = String((node.children?.[0] ?? node).value);
    const packaged = PACKAGE_SPEC.exec(spec);
    if (packaged) return { node, plugin: { version: packaged[1] ?? packaged[2], enabled: true, selfContained: true } };
    const folder = spec.startsWith("file://") ? fileURLToPath(spec) : resolve(dirname(config.path), spec);
    const manifest = textOf(join(folder, "package.json")) ?? "";
    const version = /"version": *"(.*?)"/.exec(manifest)?.[1];
    if (manifest.includes('"name": "opencode-rag-rat"')) return { node, plugin: { version, enabled: true } };
    // Someone has deleted the files, and the entry is still ours to remove.
    if (!manifest && UNPACKED_FOLDER.test(folder)) return { node, plugin: undefined };
  }
}

/** Whether it changed anything. */
function removeOwnEntries(config: JsonFile): boolean {
  const node = ownEntry(config)?.node;
  if (!node) return false;
  // A list that held nothing else, not even a comment, goes too.
  const property = node.parent?.length === node.length + "[]".length ? node.parent.parent : undefined;
  config.remove(property ?? node);
  removeOwnEntries(config);
  return true;
}
