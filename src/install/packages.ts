// Clients whose plugins are JavaScript packages, in a list in their settings.
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { asMessage } from "../listener/message";
import { textOf } from "../workspace/files";
import { ownItems, type SettingsList } from "./changes";
import { type InstalledPlugin, versionIn } from "./host";

const PACKAGE_SPEC = /^opencode-rag-rat(?:@(\d\S*)|@.*)?$|[\\/]opencode-rag-rat-(\d\S*)\.tgz$/;
const PACKAGE_NAME = /"name": "\w+-rag-rat"/;
const UNPACKED_FOLDER = /rag-rat(?:[\\/]marketplace)?[\\/]plugins[\\/]\w+[\\/]?$/;

export function packageList(key: string, paths: string[], newPath: string): SettingsList {
  return { paths, newPath, keys: [key], isOwn: (item, file) => recognise(item, file) !== undefined };
}

export function listedPackage(list: SettingsList): InstalledPlugin | undefined {
  return ownItems(list).flatMap(({ item, file }) => recognise(item, file)?.plugin ?? [])[0];
}

function recognise(item: unknown, file: string): { plugin: InstalledPlugin | undefined } | undefined {
  // An item with options is a pair, or an object that may select none of the package's extensions.
  const { source, extensions } = asMessage(item) ?? { source: [item].flat()[0], extensions: undefined };
  const enabled = !Array.isArray(extensions) || extensions.some((filter) => !/^[-!]/.test(filter));
  const spec = String(source);
  const packaged = PACKAGE_SPEC.exec(spec);
  if (packaged) return { plugin: { version: packaged[1] ?? packaged[2], enabled, selfContained: true } };
  const folder = spec.startsWith("file://") ? fileURLToPath(spec) : resolve(dirname(file), spec);
  const manifestPath = join(folder, "package.json");
  const manifest = textOf(manifestPath) ?? "";
  if (PACKAGE_NAME.test(manifest)) return { plugin: { version: versionIn(manifestPath), enabled } };
  // Someone has deleted the files, and the item is still ours to remove.
  return !manifest && UNPACKED_FOLDER.test(folder) ? { plugin: undefined } : undefined;
}
