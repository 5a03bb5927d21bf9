// For a name that occurs nowhere, and so makes its search find nothing: the names that may have been meant.
import { chunksNear } from "../../query/chunks";
import { describeSymbol, summaryOf } from "../../read-model/describe";
import type { Index } from "../../read-model/index";
import { nearNames } from "../../read-model/near-names";
import { select } from "../../read-model/select";
import { isTerm } from "../../store/words";
import { oneLine } from "../../workspace/text";
import type { Item } from "../event";
import type { ScopedBranch } from "./scoped-search";
import { symbolKey } from "./symbol-lines";
import type { Match } from "./symbols";
import { isCompound } from "./words";

const MAX_ITEMS = 3;
const MAX_NAMES_TRIED = 4;
const MAX_CHUNKS_CHECKED = 24;
const MAX_NAMESAKES = 50;

export function nearestNames(index: Index, branches: ScopedBranch[], matches: Match[]): Item[] {
  const names = new Map(branches.flatMap((branch) => branch.names.map(({ name }) => [name, branch] as const)));
  const matched = new Set(matches.flatMap(({ name, symbols }) => [name.name, ...symbols.map((symbol) => symbol.name)]));
  const missing = [...names].filter(([name]) => isCompound(name) && isTerm(name) && !matched.has(name));
  const items = missing.slice(0, MAX_NAMES_TRIED).flatMap(([name, branch]) => {
    if (occurs(index, name, branch)) return [];
    const near = nearNames(index.code, name);
    // The search finds a longer name by itself, and another branch may have asked for the right one.
    if (near.some((other) => findsLonger(branch, name, other) || names.has(other))) return [];
    return near.flatMap((other): Item | [] => {
      const all = select(index.code, { path: undefined, qualified: other }, { limit: MAX_NAMESAKES });
      const best = all.find(({ path }) => branch.search.scope.holds(path)) ?? all[0];
      const symbol = best && index.disk.locate(best);
      if (!symbol) return [];
      const line = describeSymbol(summaryOf(index.code, symbol), { withCounts: false, signatureChars: 0 });
      const text = oneLine(`- ${line}${names.size > 1 ? `, for ${name}` : ""}`);
      return { key: `nearest ${name} ${symbolKey(symbol)}`, lane: "nearest", text };
    });
  });
  return items.slice(0, MAX_ITEMS);
}

/** Not if the pattern goes on where the longer name does, as `\bsend_mail\(` does for `_send_mail` and `send_mails`. */
function findsLonger({ literals, search: { matcher } }: ScopedBranch, name: string, longer: string): boolean {
  const text = literals.join("");
  return longer.includes(name) && (!matcher?.(text) || matcher(text.replace(name, () => longer)) !== undefined);
}

/** The full-text index ignores letter case and knows only words, so the text on disk decides. */
function occurs({ code, disk }: Index, name: string, { search, ignoreCase }: ScopedBranch): boolean {
  const holds = (lines: string[]): boolean =>
    lines.some((line) => (ignoreCase ? line.toLowerCase().includes(name.toLowerCase()) : line.includes(name)));
  return (
    chunksNear(code, [name], [""], MAX_CHUNKS_CHECKED).some(({ path }) => holds(disk.lines(path))) ||
    search.scope.files.some((path) => holds(disk.lines(path)))
  );
}
