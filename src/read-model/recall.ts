// Which memories apply to some contacts, and why. Every digest, command and tool asks here.
import { isType, type SymbolRow } from "../store/symbols";
import { lineage, parentOf } from "../workspace/paths";
import type { Bindings, Bound } from "./bindings";
import { type Contact, EVERY_LINE, overlaps, spanOf } from "./contact";
import { holdersOf } from "./family";
import { type Index, isBehind } from "./index";
import { parseRef, refOf } from "./ref";
import { definitionsAt } from "./select";
import { triggeredBy } from "./triggers";

type Reach = "symbol" | "holder" | "trigger" | "file" | "directory";

/** What a memory is bound to, from the most specific, and how much of it each kind of contact is worth showing. */
const DELIVERY: Record<Reach, Partial<Record<Contact["how"], "body" | "title">>> = {
  symbol: { named: "body", hit: "body", read: "body", edited: "body" },
  holder: { named: "body", hit: "body", read: "body", edited: "body" },
  trigger: { named: "body", edited: "body" },
  file: { named: "body", hit: "title", read: "body", edited: "body" },
  directory: { named: "title", read: "title", edited: "body" },
};

export interface Recalled extends Bound {
  how: Contact["how"];
  withBody: boolean;
  /** The file or directory of the contact that brought it. */
  path?: string;
}

/** Each memory once, the most specific first. Without an index, no line or holder is known. */
export function recall(index: Index | undefined, bindings: Bindings, contacts: Contact[]): Recalled[] {
  const reaches = Object.keys(DELIVERY);
  const all = contacts.flatMap((contact) => {
    const { how, path = contact.symbols?.[0]?.path } = contact;
    return [...onCode(index, bindings, contact), ...onPaths(bindings, contact)].flatMap(([reach, found]) => {
      const shown = DELIVERY[reach][how];
      const rank = reaches.indexOf(reach) + (shown === "body" ? 0 : reaches.length);
      return shown
        ? found.map((bound) => ({ rank, recalled: { ...bound, how, path, withBody: shown === "body" } }))
        : [];
    });
  });
  const rows = new Set<number>();
  return all
    .sort((a, b) => a.rank - b.rank)
    .flatMap(({ recalled }) => (rows.has(recalled.row) || !rows.add(recalled.row) ? [] : recalled));
}

function onCode(index: Index | undefined, bindings: Bindings, contact: Contact): [Reach, Bound[]][] {
  const { path, lines, symbols = [], text } = contact;
  const holders = index ? symbols.flatMap((symbol) => holdersOf(index.code, symbol)) : [];
  return [
    ["symbol", bindings.at("symbol", symbols.map(refOf))],
    ["holder", bindings.at("symbol", holders.map(refOf))],
    ...(index && path && lines ? onLines(index, bindings, path, contact) : []),
    ["trigger", text ? triggeredBy(bindings, contact) : []],
  ];
}

/** From the top of the file. */
function onLines(index: Index, bindings: Bindings, path: string, contact: Contact): [Reach, Bound[]][] {
  const { code, disk } = index;
  const { lines = [], formerLines = lines } = contact;
  const isMet = (indexed: SymbolRow): boolean =>
    overlaps(lines, disk.estimate(indexed)) ||
    (formerLines !== lines && overlaps(formerLines, indexed) && !disk.locate(indexed));
  // A symbol that has gone was somewhere in the file.
  const isWhole = formerLines.some(([first, last]) => first <= 1 && last === Number.MAX_SAFE_INTEGER);
  const met = bindings
    .onCodeIn(code, path, () => (formerLines !== lines || isBehind(index, path) ? EVERY_LINE : spanOf(lines)))
    .flatMap(({ bound, symbols }) => {
      const symbol = symbols.find(isMet);
      const isHolder = !symbol || isType(symbol) || refOf(symbol) !== bound.key;
      return symbol || (isWhole && symbols.length === 0) ? { bound, isHolder, line: symbol?.line ?? 0 } : [];
    })
    .sort((a, b) => a.line - b.line);
  return met.map(({ bound, isHolder }) => [isHolder ? "holder" : "symbol", [bound]]);
}

function onPaths(bindings: Bindings, { path, isDirectory, withContents }: Contact): [Reach, Bound[]][] {
  if (path === undefined) return [];
  const inside = withContents ? [...bindings.inside("symbol", path), ...bindings.inside("path", path)] : [];
  return [
    ["file", isDirectory && !withContents ? [] : [...bindings.at("path", [path]), ...inside]],
    ["directory", bindings.matching(path)],
    ["directory", bindings.at("path", lineage(isDirectory ? path : parentOf(path)))],
    // The root is above every path. A memory that is bound to nothing is about no code in particular.
    ["directory", bindings.at("repository", [""]).filter(({ recorded }) => recorded !== "")],
  ];
}

/** Whether the code that a memory is bound to has changed, even since it was last indexed. */
export function isOutdated(index: Index | undefined, { isStale, type, key }: Bound): boolean {
  if (isStale || type !== "symbol" || !index) return isStale === 1;
  const { path = "", qualified } = parseRef(key);
  const definitions = definitionsAt(index.code, { path, qualified });
  return definitions.length === 0 || definitions.some((symbol) => !index.disk.locate(symbol));
}
