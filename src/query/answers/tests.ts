// The tests that reach a symbol through resolved calls and uses.

import { calledAs } from "../../read-model/family";
import { definitionsAt } from "../../read-model/select";
import { CALLS, callerOf, siteRows, USES } from "../../read-model/sites";
import { isFunction, type SymbolRow } from "../../store/symbols";
import { firstOf, type Inquiry, type Listing, orMore, type Section, section } from "./answer";
import { linesNow } from "./sites";

/** A file's nearest call or use towards the symbol. */
export interface ReachingTest {
  /** Null outside any named function, as in the callback of `test(…)`. */
  test: string | null;
  path: string;
  line: number;
  /** What lies between, from the test's side. */
  via: string[];
}

const MAX_DEPTH = 5;
const MAX_SITES_FOLLOWED = 3000;

/** One for each file, the nearest first. Always a lower bound, since only resolved edges are followed. */
export function testsReaching(inquiry: Inquiry, symbols: SymbolRow[]): Listing<ReachingTest> {
  const { code } = inquiry;
  const tests = new Map<string, ReachingTest>();
  // A map's iterator also visits what is added meanwhile, which makes this a walk by distance.
  const reached = new Map(symbols.map((symbol) => [symbol.id, { symbol, via: [] as string[] }]));
  let budget = MAX_SITES_FOLLOWED;
  for (const { symbol, via } of reached.values()) {
    if (budget <= 0) break;
    // A nested function is often handed on as a callback, and so runs without a call that names it.
    const outer = symbol.owner === "" ? undefined : definitionsAt(code, { ...symbol, qualified: symbol.owner })[0];
    if (outer && isFunction(outer) && !reached.has(outer.id))
      reached.set(outer.id, { symbol: outer, via: [outer.qualified, ...via.slice(1)] });
    const ids = calledAs(code, [symbol]).map(({ id }) => id);
    const rows = [...siteRows(code, CALLS, ids, budget), ...siteRows(code, USES, [symbol.id], budget)];
    budget -= rows.length;
    for (const row of rows) {
      const caller = callerOf(code, row);
      const line = linesNow(inquiry, row, caller)?.[0];
      if (line === undefined) continue;
      const { path } = row;
      // Some languages keep unit tests in a module of the source file.
      const isTest = row.role === "tests" || /(^|\.)tests?(\.|$)/.test(caller?.owner ?? "");
      if (isTest && !tests.has(path)) tests.set(path, { test: caller?.qualified ?? null, path, line, via });
      if (caller && via.length + 1 < MAX_DEPTH && !reached.has(caller.id)) {
        reached.set(caller.id, { symbol: caller, via: [caller.qualified, ...via] });
      }
    }
  }
  return orMore(firstOf([...tests.values()], inquiry.limit), true);
}

export function testSection(tests: Listing<ReachingTest>): Section {
  return section("Test files that reach it", tests, ({ test, path, line, via }) => {
    return `${path}:${line}${test ? ` ${test}` : ""}${via.length > 0 ? `, via ${via.join(" → ")}` : ""}`;
  });
}
