// The lexical lane, for a search that matches no symbol. Grep shows the lines, so this says what they lie in, and
// nothing where they lie in nothing.
import { type Enclosure, enclosuresOf } from "../../query/chunks";
import type { Index } from "../../read-model/index";
import { excerptOf, oneLine } from "../../workspace/text";
import type { Item } from "../event";
import type { ScopedSearch } from "./scoped-search";
import { significantWords } from "./words";

const MAX_ITEMS = 3;
const MAX_BRANCHES = 8;
const MAX_FILES_READ = 40;
const MAX_LINES_LISTED = 6;
/** Among many places, one stands out with this share of the matching lines, and those shown must hold that much together. */
const LEAST_SHARE = { each: 1 / 8, together: 1 / 3 };

/** The matching lines that one symbol or heading holds. */
interface Cluster {
  path: string;
  enclosure: Enclosure;
  lines: number[];
}

export function lexicalHits(index: Index, searches: ScopedSearch[]): Item[] {
  const allowance = { branches: MAX_BRANCHES, files: MAX_FILES_READ };
  return searches.flatMap((search) => hitsOf(index, search, allowance)).slice(0, MAX_ITEMS);
}

function hitsOf(index: Index, search: ScopedSearch, allowance: { branches: number; files: number }): Item[] {
  const files = filesOf(index, search, allowance);
  if (!files || files.length === 0 || files.length > allowance.files || !search.matcher) return [];
  allowance.files -= files.length;
  const found = files.map((path) => clustersIn(index, search, path));
  const clusters = found.flatMap((each) => each.clusters).sort((a, b) => b.lines.length - a.lines.length);
  const total = found.reduce((sum, each) => sum + each.total, 0);
  const top = clusters.filter(({ lines }) => lines.length > Math.max(1, total * LEAST_SHARE.each)).slice(0, MAX_ITEMS);
  const holdsMuch = top.reduce((sum, { lines }) => sum + lines.length, 0) >= total * LEAST_SHARE.together;
  const shown = clusters.length <= MAX_ITEMS ? clusters : holdsMuch ? top : [];
  // The full-text index knows words, so a line elsewhere may hold the pattern inside a longer one.
  const isExact = search.scope.paths.length === search.scope.files.length;
  const ofAll = shown[0]?.lines.length === total ? "" : ` of ${total}${isExact ? "" : "+"}`;
  return shown
    .filter((cluster) => !showsItself(search, cluster) && (search.search.readsHidden || !search.maySkip(cluster.path)))
    .map((cluster) => itemOf(index, search, cluster, ofAll));
}

/** Those that may hold a match. Undefined if there are too many to tell. */
function filesOf({ code }: Index, search: ScopedSearch, allowance: { branches: number }): string[] | undefined {
  const { scope } = search;
  const branches = search.branches.filter((branch) => significantWords(branch).length > 0);
  const directories = scope.paths.filter((path) => !scope.files.includes(path));
  const files = new Set(branches.length > 0 ? scope.files : []);
  for (const branch of directories.length > 0 ? branches : []) {
    const chunks = allowance.branches-- > 0 ? search.chunksOf(code, branch, directories) : undefined;
    if (!chunks) return undefined;
    for (const { path } of chunks) if (scope.holds(path)) files.add(path);
  }
  return [...files].sort();
}

function clustersIn(index: Index, search: ScopedSearch, path: string): { clusters: Cluster[]; total: number } {
  const { matcher } = search;
  const lines: number[] = [];
  index.disk.lines(path).forEach((line, at) => {
    if (matcher?.(line)) lines.push(at + 1);
  });
  const enclosures = lines.length > 0 ? enclosuresOf(index, path) : [];
  const held = Map.groupBy(lines, (line) =>
    enclosures.findLast(({ startLine, endLine }) => startLine <= line && line <= endLine),
  );
  return {
    clusters: [...held].flatMap(([enclosure, lines]) => (enclosure ? { path, enclosure, lines } : [])),
    total: lines.length,
  };
}

/** Whether the search prints the line that names the place anyway. */
function showsItself({ search }: ScopedSearch, { enclosure, lines: [first = 0] }: Cluster): boolean {
  return search.prints === undefined && first - (search.context?.before ?? 0) <= enclosure.line;
}

function itemOf({ disk }: Index, search: ScopedSearch, { path, enclosure, lines }: Cluster, ofAll: string): Item {
  const [first = 0] = lines;
  const printed = search.printed(path, disk.lines(path)[first - 1] ?? "");
  const excerpt = printed ? `: ${excerptOf(printed, search.matcher?.(printed)?.[0] ?? 0)}` : "";
  const listed = lines.slice(0, MAX_LINES_LISTED).join(",") + (lines.length > MAX_LINES_LISTED ? ",…" : "");
  const place = `${path}:${listed} (${enclosure.label} :${enclosure.startLine}-${enclosure.endLine})`;
  const text = `- ${place}${lines.length > 1 ? `: ${lines.length}${ofAll} matching lines` : excerpt}`;
  return { key: `lexical ${path} ${enclosure.label}`, lane: "lexical", text: oneLine(text.toWellFormed()) };
}
