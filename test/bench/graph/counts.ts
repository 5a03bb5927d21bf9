// Holds the digest's exact counts of callers against a judge's verdicts.
import type { DumpedCall, DumpedSymbol } from "../product";
import { at, targetOf } from "./score";
import { isCounted, type Judgement, type Place } from "./site";

/** `callers` is undefined for a lower bound, and where no count is printed. */
export type Count = { symbol: DumpedSymbol; callers: number | undefined; showsUses: boolean };

const SYMBOL_LINE = /^- .*? \(\w+\) (\S+?:\d+)(?:-\d+)?(.*?)(?:: .*)?$((?:\n {2}.*)*)/gm;
/** The word itself: not part of a name or a path, and not denied. */
const USES = /(?<!\b(?:0|no|not|never) |[\w./:-])use[sd]?(?![\w./-])/;

/** What a digest says of a symbol. Undefined if it does not show it. */
export function countIn(digest: string, symbol: DumpedSymbol): Count | undefined {
  const [, place, counts, below] = [...digest.matchAll(SYMBOL_LINE)].find(([, place]) => place === at(symbol)) ?? [];
  const exact = place && /(?:^|, )(\d+) callers?\b/.exec(counts);
  return place
    ? { symbol, callers: exact ? Number(exact[1]) : undefined, showsUses: USES.test(counts + below) }
    : undefined;
}

export function functionsJudged({ files, functions }: Judgement, symbols: DumpedSymbol[]) {
  const known = new Set(functions?.map(at) ?? files);
  return symbols.filter((each) => /function|method/.test(each.kind) && known.has(functions ? at(each) : each.path));
}

/** An exact count is wrong if the judge knows a caller that it lacks, or if it is a bare 0 and the function is used. */
export function wrongCounts(judgement: Judgement, counts: Count[], symbols: DumpedSymbol[], calls: DumpedCall[]) {
  const holders = Map.groupBy(
    symbols.filter(({ kind }) => !/constant|variable|field|module/.test(kind)),
    ({ path }) => path,
  );
  /** The innermost function, macro or type around a line, or else its file. */
  const callerAt = ({ path, line }: Place) => {
    const around = holders.get(path)?.filter((each) => each.line <= line && line <= each.end_line) ?? [];
    const [innermost] = around.sort((a, b) => b.line - a.line || a.end_line - b.end_line);
    return innermost ? at(innermost) : path;
  };
  const byTarget = (references: (Place & { targets: Place[] })[]) =>
    Map.groupBy(
      references.flatMap((reference) => reference.targets.map((target) => ({ ...reference, target }))),
      ({ target }) => at(target),
    );
  const sitesTo = byTarget(judgement.sites.filter(({ verdict }) => isCounted(verdict) || verdict === "unwritten"));
  const usesOf = byTarget(judgement.uses ?? []);
  const edgesTo = Map.groupBy(calls, (call) => at(targetOf(call)));

  return counts.flatMap(({ symbol, callers, showsUses }) => {
    if (callers === undefined) return [];
    const sites = sitesTo.get(at(symbol)) ?? [];
    const known = new Set(edgesTo.get(at(symbol))?.map(callerAt));
    const evidence =
      sites.find((site) => !known.has(callerAt(site))) ??
      (callers < new Set(sites.map(callerAt)).size ? sites[0] : undefined) ??
      (callers === 0 && !showsUses ? usesOf.get(at(symbol))?.[0] : undefined);
    return evidence ? { symbol, callers, evidence } : [];
  });
}
