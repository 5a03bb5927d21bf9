// Dependency keys. Resolution records the key of everything it looks for, and a change reports the keys it touches.
import { isManifest } from "../../languages";
import { ANY_OWNER, MODULE_VALUE } from "../../languages/core/terms";
import type { Entry, Outline } from "../../languages/facts";
import { baseNameOf, parentOf } from "../../workspace/paths";

export const MANIFESTS_KEY = "/manifests";

/** Covers every file that differs only in its extension, since imports try several. */
export const fileKey = (path: string): string => `/${path.replace(/\.[^./]*$/, "")}`;
/** For which names a file defines at its top level. */
export const namesKey = (path: string): string => `*${path}`;
export const directoryKey = (directory: string): string => `/${directory}/`;
export const baseNameKey = (baseName: string): string => `//${baseName}`;
/** For all that including a path brings in, or with a leading `/`, for which files have that base name. */
export const includeKey = (path: string): string => `<${path}`;

/** Names that most files have are told apart by their file. */
const isPerFile = (name: string): boolean => name === "*" || name === "default" || name === MODULE_VALUE;

export const topKey = (path: string, name: string): string => (isPerFile(name) ? fileKey(path) : name);
export const memberKey = (ownerName: string, name: string): string => `${ownerName}.${name}`;

export function entryKey(path: string, { entries }: Outline, entry: Entry): string {
  const ownerName = entry.attachedTo?.name ?? entries[entry.owner ?? -1]?.name;
  return ownerName === undefined ? topKey(path, entry.name) : memberKey(ownerName, entry.name);
}

/** What each key stands for in a file, written without places so that other entries may come and go. */
function contentByKey(path: string, outline: Outline | undefined): Map<string, string> {
  const contents = new Map<string, string>();
  if (!outline) return contents;
  const seen = new Map<string, number>();
  const identities: string[] = [];
  for (const { name, kind, owner, attachedTo } of outline.entries) {
    // An owner that is no symbol, such as the `Admin` of `class Admin::User`, comes after its members.
    const around = identities[owner ?? -1] ?? outline.entries[owner ?? -1]?.name ?? "";
    const identity = `${around}/${attachedTo?.name ?? ""}/${name} ${kind}`;
    seen.set(identity, (seen.get(identity) ?? 0) + 1);
    identities.push(`${identity} ${seen.get(identity)}`);
  }
  const withoutPlaces = (field: string, value: unknown): unknown => {
    if (field === "owner") return undefined;
    return Array.isArray(value) && value[0] === "entry" && typeof value[1] === "number" ? identities[value[1]] : value;
  };
  const header = JSON.stringify([outline.package, outline.dormant, outline.language]);
  const add = (key: string, content: string): void => void contents.set(key, (contents.get(key) ?? header) + content);
  add(fileKey(path), "");
  if (outline.includes) add(includeKey(path), outline.includes.join());
  outline.entries.forEach((entry, place) => {
    const content = identities[place] + JSON.stringify(entry, withoutPlaces);
    add(entryKey(path, outline, entry), content);
    if (entry.kind && entry.owner === undefined) add(namesKey(path), `${entry.name} ${entry.visibleTo}`);
    if (entry.attachedTo && entry.arity) add(memberKey(ANY_OWNER, entry.name), "attached");
    const owner = outline.entries[entry.owner ?? -1];
    if (owner?.kind === "trait") add(memberKey(ANY_OWNER, entry.name), content);
    // A search of an open namespace may reach it by any spelling of its owner.
    if (owner?.kind === "module" && !entry.attachedTo) add(topKey(path, entry.name), content);
  });
  return contents;
}

/** The keys that a change to one file touches. Without either outline, the file is a manifest. */
export function changedKeys(path: string, before: Outline | undefined, after: Outline | undefined): string[] {
  if (!before && !after) return [MANIFESTS_KEY, baseNameKey(baseNameOf(path))];
  const old = contentByKey(path, before);
  const current = contentByKey(path, after);
  const keys = [...new Set([...old.keys(), ...current.keys()])].filter((key) => old.get(key) !== current.get(key));
  // A bundler's config is source too, and what is read from its text is in no outline.
  if (isManifest(path)) keys.push(MANIFESTS_KEY);
  if (keys.includes(fileKey(path))) keys.push(directoryKey(parentOf(path)));
  return before && after ? keys : [...keys, baseNameKey(baseNameOf(path)), includeKey(`/${baseNameOf(path)}`)];
}

/** A file records only what it includes directly, so a change to what a header brings in is passed on upwards. */
export function withIncluders(changed: Iterable<string>, pathsDependingOn: (key: string) => string[]): Set<string> {
  const keys = new Set(changed);
  for (const key of keys) {
    if (key.startsWith(includeKey(""))) for (const path of pathsDependingOn(key)) keys.add(includeKey(path));
  }
  return keys;
}
