// Accounts for every word of a file. What is no keyword, comment, definition, local or call is a use: of whatever the
// language's meanings make of it, or else of anything by that name.
import type { Definition, References } from "../facts";
import type { Parsed } from "./copy";
import { type Linker, namesSymbol } from "./link";
import { forEachWord, hasUsesRecorded, PossibleUses } from "./names";
import { Occurrences } from "./occurrences";
import type { Reader, UseSite } from "./reader";
import { type Expression, Use } from "./scope";
import type { Term } from "./terms";
import type { SourceText } from "./text";

/** Most uses are of fields, which are not recorded, so a long way to one is not worth storing. */
const MAX_TERM_CHARS = 160;

export function usesOf(
  reader: Reader,
  linker: Linker,
  parsed: Parsed,
  text: SourceText,
  definitions: Definition[],
): References["uses"] {
  const { source } = text;
  const { explained, sites } = new Occurrences(reader, source, parsed);
  const holders = new Int32Array(text.lineAt(source.length) + 1).fill(-1);
  for (const [place, { startLine, endLine }] of definitions.entries()) holders.fill(place, startLine, endLine + 1);
  const isOwnValue = ownValuesOf(reader, definitions);
  const possible = new PossibleUses();
  const uses = new Map<string, References["uses"][number]>();
  for (const site of sites) {
    const { named } = site;
    const term = linked(site, linker);
    if (term === undefined || isOwnValue(named, term)) continue;
    const line = text.lineAt(site.name.start);
    const user = site.user?.merged.place ?? holders[line] ?? -1;
    const key = term === named ? named : term && named + JSON.stringify(term);
    if (key === null || key.length > MAX_TERM_CHARS) possible.add(named, line, user);
    else uses.getOrInsertComputed(key, () => [named, term]).push(line, user);
  }
  forEachWord(source, explained, (word, line) => possible.add(word, line, holders[line] ?? -1));
  return [...uses.values(), ...possible.list()];
}

/** Tells the terms that plainly mean a variable of this file, or a field of `self`, whose uses are not recorded. */
function ownValuesOf(reader: Reader, definitions: Definition[]): (name: string, term: Term) => boolean {
  const owners = new Map<string, number[]>();
  for (const { entry, scope, place } of reader.drafts) {
    const isValue = definitions[place] && !hasUsesRecorded(definitions[place]) && !scope.attachedTo && !scope.isLocal;
    const isAlone = (): boolean => !!scope.drafts?.get(entry.name)?.every(({ merged }) => merged.place === place);
    if (isValue && isAlone()) owners.getOrInsertComputed(entry.name, () => []).push(scope.owner?.merged.place ?? -1);
  }
  return (name, term) => {
    const places = owners.get(name);
    if (!places || term === null || typeof term === "string") return term === name && !!places?.includes(-1);
    const receiver = term[0] === "." || term[0] === "in" ? term[1] : null;
    const type = Array.isArray(receiver) && receiver[0] === "self" ? receiver[1] : null;
    return type?.[0] === "entry" && places.includes(type[1]);
  };
}

export function renamedImportsOf(reader: Reader, linker: Linker, text: SourceText): References["renamed"] {
  return reader.aliases.flatMap(({ name: alias, value, from }): NonNullable<References["renamed"]> => {
    if (!Array.isArray(value) || (value[0] !== "." && value[0] !== "in") || value[2] === alias || alias === "*")
      return [];
    // A default export is most often named after its file.
    const isDefault = value[2] === "default" && value[1]?.[0] === "import";
    const name = isDefault ? (/(\w+)(?:\.\w+)?$/.exec(value[1][1])?.[1] ?? alias) : value[2];
    return [[name, linker.link(value), text.lineAt(from), alias]];
  });
}

/** Undefined for a local, or for what lies outside the repository. */
function linked({ named, value }: UseSite, linker: Linker): Term | undefined {
  const role =
    Array.isArray(value) && (value[0] === "new" || value[0] === "fn") ? (value[0] as "new" | "fn") : undefined;
  const subject = role && Array.isArray(value) ? (value[1] as Expression) : value;
  const term = linker.link(subject);
  if (term?.[0] === "outside" || (subject instanceof Use && !namesSymbol(term, named))) return undefined;
  return role && term ? [role, term] : term;
}
