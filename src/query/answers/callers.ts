// `find_callers` and `rag-rat callers`.

import { accessorsOf, mayHaveMoreCallers, wordsFor } from "../../read-model/counts";
import { calledAs } from "../../read-model/family";
import { baseIds, symbolsById } from "../../read-model/graph";
import { CALLS, possibleEdges, USES } from "../../read-model/sites";
import type { Store } from "../../store/store";
import { isFunction, type SymbolRow } from "../../store/symbols";
import type { Workspace } from "../../workspace/workspace";
import { type Answer, type Inquiry, type Listing, orMore, type Section, section, unlessEmpty } from "./answer";
import { type Caller, describeCaller, listCallers } from "./sites";
import { aboutSymbol, introduce, type Subject, type SymbolQuestion } from "./subject";

export interface Callers {
  callers: Listing<Caller>;
  /** Callers of the methods that it overrides, which reach it on an instance of its type. */
  base_callers: Listing<Caller>;
  /** Calls of its name whose target is unknown. */
  possible_callers: Listing<Caller>;
  /** What refers to it without a call. Null if its uses are not recorded. */
  uses: Listing<Caller> | null;
  /** Its name in strings, templates and configs, and wherever else the meaning is unknown. */
  possible_uses: Listing<Caller>;
}

const MAX_BASES = 64;

export function findCallers(workspace: Workspace, question: SymbolQuestion): Answer {
  return aboutSymbol(workspace, question, (inquiry, subject) => {
    const { data, lines } = introduce(inquiry, subject);
    const callers = callersOf(inquiry, subject);
    return inquiry.answer({ ...data, ...callers }, [...lines, ...callerSections(callers)]);
  });
}

export function callersOf(inquiry: Inquiry, subject: Subject): Callers {
  const { code } = inquiry;
  const called = calledAs(code, subject);
  const ids = (symbols: SymbolRow[]): number[] => symbols.map(({ id }) => id);
  const names = called.flatMap((symbol) => [symbol.name, ...accessorsOf(symbol)]);
  const possible_callers = listCallers(inquiry, possibleEdges("calls", ids(called)), names);
  const base_callers = listCallers(inquiry, CALLS, overriddenBy(code, subject));
  // Where uses are not recorded, the answer says so in place of "none known".
  const counted = subject.filter(({ uses, callers }) => uses !== null || callers > 0);
  const mayBeMore =
    [possible_callers, base_callers].some(({ total, lower_bound }) => total > 0 || lower_bound) ||
    counted.some((symbol) => mayHaveMoreCallers(code, symbol));
  const recorded = subject.filter(({ uses }) => uses !== null);
  return {
    callers: orMore(listCallers(inquiry, CALLS, ids(called)), mayBeMore),
    base_callers,
    possible_callers,
    uses: recorded.length > 0 ? orMore(listCallers(inquiry, USES, ids(recorded)), mayBeMore) : null,
    // The index keeps only the first lines of each file.
    possible_uses: orMore(listCallers(inquiry, possibleEdges("uses", ids(recorded)), recorded.flatMap(wordsFor)), true),
  };
}

export function callerSections(found: Callers): (string | Section)[] {
  const { callers, base_callers, possible_callers, uses, possible_uses } = found;
  const others = unlessEmpty(
    ...(uses ? [section("Used without a call by", uses, describeCaller)] : []),
    section("Callers of the method it overrides", base_callers, describeCaller),
    section("Possible callers, by name only", possible_callers, describeCaller),
    section("Possible uses, by name only", possible_uses, describeCaller),
  );
  // Without these, "none" reads as "unused".
  const caveat = !uses
    ? "Imports, annotations and uses as a value are not calls; grep finds those."
    : callers.lower_bound &&
      others.length === 0 &&
      "It may be called without being named, as by a library or a framework.";
  return [section("Callers", callers, describeCaller), ...(callers.total === 0 && caveat ? [caveat] : []), ...others];
}

/** The ids of the methods that these override, however far up. */
function overriddenBy(code: Store, symbols: SymbolRow[]): number[] {
  const found = new Map(symbols.filter(isFunction).map((symbol) => [symbol.id, symbol]));
  const own = found.size;
  for (const method of found.values()) {
    if (found.size > MAX_BASES) break;
    for (const base of symbolsById(code, baseIds(code, method))) found.set(base.id, base);
  }
  return [...found.keys()].slice(own);
}
