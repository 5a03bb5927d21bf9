// The code next to a symbol, and how likely an agent is to go there next.
import type { Disk } from "../../read-model/disk";
import { baseIds, calleeIds, callerIds, heirIds, mentionerIds, methodIds, symbolsById } from "../../read-model/graph";
import type { Index } from "../../read-model/index";
import { callerOf, linesOnDisk, siteRows, USES } from "../../read-model/sites";
import { isFunction, isType, isValue, type SymbolRow } from "../../store/symbols";
import { wordsIn } from "../../store/words";
import { oneLine } from "../../workspace/text";
import { isCompound } from "./words";

/** In the order printed, each with the rough percentage of such neighbours that agents went on to search for. */
const CHANCES = {
  extends: 18,
  overrides: 6,
  calls: 10,
  "called by": 8,
  "used by": 8,
  "extended by": 4,
  methods: 6,
  "named in": 6,
};
export type NeighbourKind = keyof typeof CHANCES;

/** A shorter type is read whole, so listing its methods saves no step. */
const MIN_OUTLINED_LINES = 30;
const MAX_USERS = 6;
const MAX_USES_RANKED = 60;
const MAX_LINES_PER_USER = 4;

export interface Neighbour {
  /** Each is named once in a digest. */
  key: number | string;
  relation: NeighbourKind;
  /** Its chance for each character that it takes. */
  worth: number;
  /** Its name and where it is on disk now, unless its code has changed. */
  place(): string | undefined;
}

export function neighboursOf(index: Index, symbol: SymbolRow): Neighbour[] {
  const { code, disk } = index;
  const related: [NeighbourKind, number[]][] = [
    [isType(symbol) ? "extends" : "overrides", isValue(symbol) ? [] : baseIds(code, symbol)],
    ["calls", calleeIds(code, symbol)],
    ["called by", symbol.callers > 0 ? callerIds(code, symbol) : []],
    ["extended by", isType(symbol) ? heirIds(code, symbol) : []],
    ["methods", isType(symbol) && symbol.endLine - symbol.line >= MIN_OUTLINED_LINES ? methodIds(code, symbol) : []],
    // Grep shows the lines that use a value, and not the functions that they are in.
    ["named in", isValue(symbol) ? mentionerIds(code, symbol) : []],
  ];
  const symbols = related.flatMap(([relation, ids]) =>
    worthNaming(symbol, symbolsById(code, ids)).map((row, rank) => {
      const name = relation === "methods" ? row.name : row.qualified;
      const before = `${name} ${row.path === symbol.path ? "" : row.path}:`;
      return {
        key: row.id,
        relation,
        worth:
          (CHANCES[relation] * kinship(symbol, row) * prominence(symbol, relation, row, rank)) / (before.length + 7),
        place() {
          const located = disk.locate(row);
          if (!located || (relation === "named in" && !mentions(disk, located, symbol.name))) return undefined;
          return oneLine(before + located.line);
        },
      };
    }),
  );
  return [...symbols, ...usersOf(index, symbol)];
}

/** A use is cited at its own line, since what holds it may be a long table or a whole file. */
function usersOf({ code, disk }: Index, symbol: SymbolRow): Neighbour[] {
  const { id, uses } = symbol;
  // A type is named all over its own code, and a few of many uses are no better than grep's.
  if (!uses || (isType(symbol) && uses > MAX_USERS)) return [];
  return siteRows(code, USES, [id], MAX_USERS, MAX_USES_RANKED).map((row) => {
    const user = callerOf(code, row);
    const before = `${user?.qualified ?? "(top level)"} ${row.path === symbol.path ? "" : row.path}:`;
    return {
      key: `${id} ${row.path} ${row.callerId}`,
      relation: "used by",
      worth: CHANCES["used by"] / Math.sqrt(uses) / (before.length + 7),
      place() {
        const lines = linesOnDisk(disk, row, user);
        return lines && oneLine(before + lines.slice(0, MAX_LINES_PER_USER).join(","));
      },
    };
  });
}

/** The full-text index also finds a name inside a longer one, and in any letter case. */
function mentions(disk: Disk, { path, line, endLine }: SymbolRow, name: string): boolean {
  const lines = disk.lines(path).slice(line - 1, endLine);
  return lines.some((text) => text.includes(name) && wordsIn(text).includes(name));
}

/** One test shows where a symbol is tested, and more of them are noise. */
function worthNaming(symbol: SymbolRow, rows: SymbolRow[]): SymbolRow[] {
  const test = rows.find(({ role }) => role === "tests");
  return rows.filter(
    (row) => row.id !== symbol.id && (row.role !== "tests" || symbol.role === "tests" || row === test),
  );
}

/** Agents stay close by, in source, and grep for names that are distinctive enough to grep for. */
function kinship(symbol: SymbolRow, row: SymbolRow): number {
  const nearness = row.path === symbol.path ? 1.2 : 0.7;
  return nearness * (row.role === "source" ? 1 : 0.3) * (isFunction(row) && !isCompound(row.name) ? 0.4 : 1);
}

/** How much it stands out among the others of its relation. */
function prominence(symbol: SymbolRow, relation: NeighbourKind, row: SymbolRow, rank: number): number {
  switch (relation) {
    case "calls":
      // A constructor, or a helper that everything calls, is seldom where the logic goes on.
      return isFunction(row) && row.callers <= 30 ? 1 : 0.4;
    case "called by":
      return Math.log2(row.endLine - row.line + 2) / 4 / Math.sqrt(symbol.callers);
    case "methods":
      return 1 / (1 + rank / 6);
    default:
      return 1;
  }
}

export function neighbourLine(places: Partial<Record<NeighbourKind, string[]>>): string {
  const relations = Object.keys(CHANCES) as NeighbourKind[];
  return `  ${relations.flatMap((relation) => (places[relation] ? `${relation} ${places[relation].join(", ")}` : [])).join("; ")}`;
}
