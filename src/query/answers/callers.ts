// `find_callers` and `rag-rat callers`.

import { calledAs } from "../../read-model/family";
import { baseIds, mayHaveMoreCallers, symbolsById } from "../../read-model/graph";
import type { Store } from "../../store/store";
import { isFunction, isValue, type SymbolRow } from "../../store/symbols";
import type { Workspace } from "../../workspace/workspace";
import { type Answer, type Inquiry, type Listing, orMore, type Section, section, unlessEmpty } from "./answer";
import { CALLING, type Caller, describeCaller, listCallers, POSSIBLY_CALLING } from "./sites";
import { aboutSymbol, introduce, type Subject, type SymbolQuestion } from "./subject";

export interface Callers {
  callers: Listing<Caller>;
  /** Callers of the methods that it overrides, which reach it on an instance of its type. */
  base_callers: Listing<Caller>;
  /** Calls of its name whose target is unknown. */
  possible_callers: Listing<Caller>;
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
  const called = calledAs(inquiry.code, subject);
  const possible_callers = listCallers(
    inquiry,
    POSSIBLY_CALLING,
    called.map(({ name }) => name),
  );
  const base_callers = listCallers(inquiry, CALLING, overriddenBy(inquiry.code, subject));
  const callers = listCallers(
    inquiry,
    CALLING,
    called.map(({ id }) => id),
  );
  const mayBeMore =
    [possible_callers, base_callers].some(({ total, lower_bound }) => total > 0 || lower_bound) ||
    subject.some((symbol) => (!isValue(symbol) || symbol.callers > 0) && mayHaveMoreCallers(inquiry.code, symbol));
  return { callers: orMore(callers, mayBeMore), base_callers, possible_callers };
}

export function callerSections({ callers, base_callers, possible_callers }: Callers): (string | Section)[] {
  return [
    section("Callers", callers, describeCaller),
    // Without this, "none" reads as "unused".
    ...(callers.total === 0 ? ["Imports, annotations and uses as a value are not calls; grep finds those."] : []),
    ...unlessEmpty(
      section("Callers of the method it overrides", base_callers, describeCaller),
      section("Possible callers, by name only", possible_callers, describeCaller),
    ),
  ];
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
