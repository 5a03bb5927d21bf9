// Where a search's lines will land. The hook runs before the search, so it tries it, but only on code that has memories.
import type { Bindings } from "../../read-model/bindings";
import { type Contact, EVERY_LINE, type LineRange, overlaps, spanOf } from "../../read-model/contact";
import { filesAddingTo } from "../../read-model/family";
import { type Index, isBehind } from "../../read-model/index";
import type { SymbolRow } from "../../store/symbols";
import { isTerm, wordsIn } from "../../store/words";
import type { ScopedSearch } from "./scoped-search";

/** A search that lands in more symbols with memories, or more such files, is too broad to mean any. */
export const MAX_LANDINGS = 8;
/** So few files are read outright, which also finds what is no whole word. Among more, the full-text index chooses. */
const FEW_FILES = 12;
/** With more bound places than this they are not listed, and a pattern without words lands only in files that are named. */
const MAX_PLACES = 64;
/** For all the searches of one command. */
const ALLOWANCE = { branches: 24, files: 96 };

export function landingsOf(index: Index, bindings: Bindings, searches: ScopedSearch[]): Contact[] {
  const bound = bindings.places(MAX_PLACES);
  const places = bound && [...new Set([...bound, ...filesAddingTo(index.code, bound)])];
  const allowance = { ...ALLOWANCE };
  return searches.flatMap((search) => {
    const symbols: SymbolRow[] = [];
    const files: string[] = [];
    for (const [path, candidate] of candidatesOf(index, search, places?.filter(search.scope.holds), allowance)) {
      if (allowance.files-- <= 0) break;
      const landing = landingIn(index, bindings, search, path, candidate);
      symbols.push(...landing.symbols);
      if (landing.isInFile) files.push(path);
      // A type comes along with its method, and is no landing of its own.
      const holders = new Set(symbols.map(({ path, owner }) => `${path} ${owner}`));
      if (symbols.filter(({ path, qualified }) => !holders.has(`${path} ${qualified}`)).length > MAX_LANDINGS)
        return [];
    }
    const innermostFirst = symbols.sort((a, b) => b.qualified.split(".").length - a.qualified.split(".").length);
    return [
      ...innermostFirst.map((symbol): Contact => ({ how: "hit", symbols: [symbol] })),
      ...(files.length > MAX_LANDINGS ? [] : files).map((path): Contact => ({ how: "hit", path })),
    ];
  });
}

/** By file, the indexed lines where a match may be. `places` are those with memories, if they are known. */
function candidatesOf(
  { code }: Index,
  scoped: ScopedSearch,
  places: string[] | undefined,
  allowance: { branches: number },
): Map<string, LineRange[]> {
  const { scope, branches, search } = scoped;
  const whole = (paths: string[]): [string, LineRange[]][] => paths.map((path) => [path, [EVERY_LINE]]);
  if (search.isInverted) return new Map();
  if (places && places.length <= FEW_FILES) return new Map(whole(places));
  const candidates = new Map(whole(scope.files));
  const directories = scope.paths.filter((path) => !scope.files.includes(path));
  if (directories.length === 0) return candidates;
  const hasWords = branches.length > 0 && branches.every(({ literals }) => wordsIn(literals.join(" ")).some(isTerm));
  if (places && !hasWords) return new Map(whole(places));
  for (const branch of branches) {
    if (allowance.branches-- <= 0) break;
    for (const { path, startLine, endLine } of scoped.chunksOf(code, branch, places ?? directories) ?? []) {
      if (scope.holds(path)) candidates.getOrInsertComputed(path, () => []).push([startLine, endLine]);
    }
  }
  return candidates;
}

function landingIn(
  index: Index,
  bindings: Bindings,
  search: ScopedSearch,
  path: string,
  candidate: LineRange[],
): { symbols: SymbolRow[]; isInFile: boolean } {
  const { code, disk } = index;
  const { context, prints, isFiltered } = search.search;
  const { before = 0, after = 0 } = (!prints || isFiltered ? context : undefined) ?? {};
  const withContext = ({ startLine, endLine }: Pick<SymbolRow, "startLine" | "endLine">) => ({
    startLine: startLine - after,
    endLine: endLine + before,
  });
  const isLanding = (line: string): boolean => {
    const [start = 0, end = 0] = search.matcher?.(line) ?? [];
    // One character, or a pattern such as `.+` that takes any, points at nothing.
    return end - start > 1 && !search.matcher?.("\ue000");
  };
  const linesAt = (first: number, last: number): string[] => disk.lines(path).slice(Math.max(0, first - 1), last);
  const hasMatch = (first: number, last: number): boolean => linesAt(first, last).some(isLanding);
  const matchesIn = ([first, last]: LineRange): LineRange[] =>
    linesAt(first, last).flatMap((line, at) => (isLanding(line) ? [[first + at - before, first + at + after]] : []));
  // Where the index has narrowed the file down, its matches pick the symbols. Otherwise only the symbols are searched.
  let narrowed: LineRange[] | undefined;
  const bound = bindings.onCodeIn(code, path, () => {
    if (!candidate.includes(EVERY_LINE) && !isBehind(index, path)) narrowed = matchesIn(spanOf(candidate));
    return spanOf(narrowed ?? [EVERY_LINE]);
  });
  const symbols = [...new Set(bound.flatMap(({ symbols }) => symbols))].filter((symbol) => {
    if (narrowed) return overlaps(narrowed, symbol);
    if (!overlaps(candidate, withContext(symbol))) return false;
    const { startLine, endLine } = withContext(disk.estimate(symbol));
    return hasMatch(startLine, endLine);
  });
  // A file that is named has brought its memories already.
  const isBound = !search.scope.files.includes(path) && bindings.at("path", [path]).length > 0;
  return { symbols, isInFile: isBound && (symbols.length > 0 || hasMatch(...EVERY_LINE)) };
}
