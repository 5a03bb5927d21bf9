// The one rule for a symbol's counts, and for how they are printed. A count is exact only if nothing in the checkout
// may mean the symbol without our knowing, and nothing calls it without naming it.
import type { Store } from "../store/store";
import { isFunction, type SymbolRow } from "../store/symbols";
import { plural } from "../workspace/text";
import { calledAs } from "./family";
import { calleeIds } from "./graph";

/** Spelt as in JSON answers. */
export interface Counts {
  callers: number;
  /** It holds for the uses too. */
  callers_lower_bound: boolean;
  /** The lines that refer to it without a call. Null for a symbol whose uses are not recorded, such as a constant. */
  uses: number | null;
  callees: number;
}

const MAX_NAMESAKES = 24;
const MAX_PREFIXES = 4;

export function countsOf(code: Store, symbol: SymbolRow): Counts {
  const called = calledAs(code, [symbol]);
  return {
    callers: Math.max(...called.map(({ callers }) => callers)),
    callers_lower_bound: called.length > 1 || mayHaveMoreCallers(code, symbol),
    uses: symbol.uses,
    callees: calleeIds(code, symbol).length,
  };
}

/** The last part is a variable that holds it and is called, as with `const map = core.map`. */
const IS_INEXACT = `SELECT EXISTS (SELECT 1 FROM implicit_calls WHERE file_id = ?1 AND symbol_id = ?2)
  OR EXISTS (SELECT 1 FROM calls WHERE possible_name = ?3)
  OR EXISTS (SELECT 1 FROM (SELECT caller_id FROM uses WHERE target_id = ?2 LIMIT 200) CROSS JOIN symbols ON id = caller_id
    WHERE kind IN ('constant', 'variable', 'field') AND callers > 0)`;

export function mayHaveMoreCallers(code: Store, symbol: SymbolRow): boolean {
  const { id, fileId, name, kind, uses } = symbol;
  if (uses === null || code.value(IS_INEXACT, fileId, id, name)) return true;
  const mayBeUsed = (word: string): unknown => code.value("SELECT 1 FROM uses WHERE possible_name = ? LIMIT 1", word);
  const mayBeCalled = (word: string): unknown =>
    code.value("SELECT 1 FROM calls WHERE possible_name = ? LIMIT 1", word);
  if (accessorsOf(symbol).some(mayBeCalled)) return true;
  return wordsFor(symbol).some(mayBeUsed) || (kind === "method" && servesInterface(code, symbol));
}

/** Its name and, since `getattr(self, "visit_" + kind)` completes a method's at run time, the starts of that. */
export function wordsFor(symbol: SymbolRow): string[] {
  const { name, kind } = symbol;
  const joints = kind === "method" ? [...name.matchAll(/(?<=[a-z])_(?=\w)/g)].slice(0, MAX_PREFIXES) : [];
  return [name, ...accessorsOf(symbol), ...joints.map(({ index }) => name.slice(0, index + 1))];
}

/** The names by which Java reads and writes a Kotlin property. */
export function accessorsOf(symbol: SymbolRow): string[] {
  if (symbol.language !== "kotlin" || (symbol.kind !== "field" && symbol.kind !== "variable")) return [];
  const stem = symbol.name.replace(/^is(?=[A-Z])/, "").replace(/^./, (letter) => letter.toUpperCase());
  return [`get${stem}`, `set${stem}`];
}

/** In Go and TypeScript a method serves an interface without saying so, and in Python a protocol. */
function servesInterface(code: Store, { id, name }: SymbolRow): boolean {
  const sql = `SELECT 1 FROM (SELECT owner, file_id, callers, uses FROM symbols
      WHERE name = ?1 COLLATE NOCASE AND name = ?1 AND id != ?2 LIMIT ${MAX_NAMESAKES}) m CROSS JOIN symbols t
    WHERE (m.callers OR m.uses) AND t.name = m.owner COLLATE NOCASE AND +t.file_id = m.file_id
    AND (t.kind IN ('interface', 'type') OR t.signature GLOB '*[(. ]Protocol[)[,]*')`;
  return code.value(sql, name, id) !== undefined;
}

/** Such as `3+ callers`, `2+ uses` and `1 callee`. A reader takes any zero for "unused", so only an exact one is given. */
export function describeCounts(symbol: Counts & { kind: string }): string[] {
  const { callers, callers_lower_bound, uses, callees, kind } = symbol;
  const count = (number: number, noun: string): string => describeCount(number, noun, callers_lower_bound);
  const used = uses ? [count(uses, "use")] : [];
  const isCallable = isFunction(symbol) || kind === "class" || (kind === "macro" && uses !== null);
  if (callers === 0 && !isCallable) return used;
  const called = callers === 0 && callers_lower_bound ? "callers unknown" : count(callers, "caller");
  return [called, ...used, plural(callees, "callee")];
}

export function describeCount(count: number, noun: string, isLowerBound: boolean): string {
  return isLowerBound ? `${count}+ ${noun}s` : plural(count, noun);
}
