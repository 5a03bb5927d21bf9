// The kinds of change that installing makes to a client's files. Each can be repeated, and taken back.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../workspace/errors";
import { entriesOf, statOf } from "../workspace/files";
import { type Files, pluginsFolder, writeFolder } from "./files";
import type { Installer } from "./host";
import { JsonFile } from "./json";

export interface Change {
  /** The file or folder that it writes. */
  path: string;
  isMade(): boolean;
  make(): void;
  undo(): void;
}

/** For a client that need not be started to have its plugins changed. */
export function byChanges(changesFor: (source: string) => Change[]): Pick<Installer, "add" | "remove"> {
  return { add: (source) => makeAll(changesFor(source)), remove: () => undoAll(changesFor(pluginsFolder())) };
}

export function makeAll(changes: Change[]): void {
  // Looking comes first, so that a file that cannot be understood stops them all.
  for (const change of changes) change.isMade();
  for (const change of changes) change.make();
}

/** Whether there was anything to take back. */
export function undoAll(changes: Change[]): boolean {
  const made = changes.filter((change) => change.isMade());
  for (const change of made.toReversed()) change.undo();
  return made.length > 0;
}

/** A folder that holds these files and no others. One that lacks the file `manifest` is someone else's. */
export function ownFolder(path: string, manifest: string, files: () => Files): Change {
  const isMade = (): boolean => statOf(join(path, manifest)) !== undefined;
  return {
    path,
    isMade,
    make() {
      if (!isMade() && entriesOf(path).length > 0) {
        throw new UserError(`${path} holds files that rag-rat did not write. Rename or delete it, and try again.`);
      }
      writeFolder(path, files());
    },
    undo: () => rmSync(path, { recursive: true, force: true }),
  };
}

/** Keys of one JSON file. */
export function ownSettings(path: string, settings: [keys: string[], value: unknown][]): Change {
  return {
    path,
    isMade: () => settings.filter(([keys]) => JsonFile.open(path).find(keys)).length > 0,
    make: () =>
      JsonFile.open(path).edit((file) => {
        for (const [keys, value] of settings) file.set(keys, value);
      }),
    undo: () =>
      JsonFile.open(path).edit((file) => {
        for (const [keys] of settings) file.unset(keys);
      }),
  };
}

/** A list in a client's settings, which may be spread over several files. */
export interface SettingsList {
  /** Each overrides those before it. */
  paths: string[];
  /** The one to create, if none exists. */
  newPath: string;
  keys: string[];
  /** Recognises our item, also one from another source or version. */
  isOwn(item: unknown, file: string): boolean;
}

export function ownItems(list: SettingsList): { item: unknown; file: string }[] {
  return list.paths.flatMap((path) => {
    const items = JsonFile.open(path).itemsOf(list.keys);
    return items.flatMap((item) => (list.isOwn(item, path) ? { item, file: path } : []));
  });
}

/** One item of a list, in whichever file has the say. Any other of ours gives way. */
export function ownItem(list: SettingsList, value: unknown): Change {
  const files = list.paths.flatMap((path) => JsonFile.read(path) ?? []);
  const path = (files.findLast((file) => file.find(list.keys)) ?? files.at(-1))?.path ?? list.newPath;
  const removeExcept = (isKept: (item: unknown, file: string) => boolean): void => {
    for (const each of list.paths) {
      const isUnwanted = (item: unknown): boolean => list.isOwn(item, each) && !isKept(item, each);
      JsonFile.open(each).edit((file) => file.removeItems(list.keys, isUnwanted));
    }
  };
  const isWanted = (item: unknown, file: string): boolean =>
    file === path && JSON.stringify(item) === JSON.stringify(value);
  return {
    path,
    isMade: () => ownItems(list).length > 0,
    make() {
      JsonFile.open(path).edit((file) => {
        if (!file.itemsOf(list.keys).some((item) => isWanted(item, path))) file.addItem(list.keys, value);
      });
      removeExcept(isWanted);
    },
    undo: () => removeExcept(() => false),
  };
}
