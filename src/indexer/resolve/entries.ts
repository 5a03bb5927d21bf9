// The entries of one outline, and their full names.
import type { Entry } from "../../languages/facts";
import type { Source } from "./repository";
import type { Declared } from "./values";

export const isTopLevel = (entry: Entry): boolean => entry.owner === undefined && !entry.attachedTo;

export function entriesNamed(source: Source, name: string, test: (entry: Entry) => boolean): Declared[] {
  const found: Declared[] = [];
  for (const place of source.places.get(name) ?? []) {
    const entry = source.outline.entries[place];
    if (entry && test(entry)) found.push({ source, place, entry });
  }
  return found;
}

const dotted = (prefix: string, name: string): string => (prefix ? `${prefix}.${name}` : name);

/** The package and owners of an entry, joined by dots. */
export function namespaceOf(source: Source, entry: Entry): string {
  const owner = source.outline.entries[entry.owner ?? -1];
  return owner ? dotted(namespaceOf(source, owner), owner.name) : (source.outline.package ?? "");
}

export const fullName = ({ source, entry }: Declared): string => dotted(namespaceOf(source, entry), entry.name);
