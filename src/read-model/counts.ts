// The one rule for a symbol's counts, and for how they are printed.
import type { Store } from "../store/store";
import { isValue, type SymbolRow } from "../store/symbols";
import { plural } from "../workspace/text";
import { calledAs } from "./family";
import { calleeIds, mayHaveMoreCallers } from "./graph";

/** Spelt as in JSON answers. */
export interface Counts {
  callers: number;
  callers_lower_bound: boolean;
  callees: number;
}

/** "0 callers" would make these look unused. */
const UNCALLED_KINDS = ["interface", "trait", "type"];

export function countsOf(code: Store, symbol: SymbolRow): Counts {
  const called = calledAs(code, [symbol]);
  return {
    callers: Math.max(...called.map(({ callers }) => callers)),
    callers_lower_bound: called.length > 1 || mayHaveMoreCallers(code, symbol),
    callees: calleeIds(code, symbol).length,
  };
}

/** Such as `3+ callers` and `1 callee`. */
export function describeCounts(symbol: Counts & { kind: string }): string[] {
  const { callers, callers_lower_bound, callees, kind } = symbol;
  if (callers === 0 && (isValue(symbol) || UNCALLED_KINDS.includes(kind))) return [];
  return [callers_lower_bound ? `${callers}+ callers` : plural(callers, "caller"), plural(callees, "callee")];
}
