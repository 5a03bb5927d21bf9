// A symbol as answers give it.
import { languageNamed } from "../../languages";
import type { Store } from "../../store/store";
import { endsInName, isFunction, isValue, refOf, type SymbolRow } from "../../store/symbols";
import { plural } from "../../workspace/text";
import { definitionsAt } from "../definitions";
import { calleeIds, mayHaveMoreCallers } from "../neighbours";
import type { Inquiry } from "./answer";

export interface Definition {
  ref: string;
  name: string;
  qualified: string;
  kind: string;
  language: string;
  path: string;
  line: number;
  end_line: number;
  signature: string;
  callers: number;
  callers_lower_bound: boolean;
  callees: number;
}

/** Undefined if its code has changed since it was indexed. */
export function citeDefinition(inquiry: Inquiry, indexed: SymbolRow): Definition | undefined {
  const { code } = inquiry;
  const symbol = inquiry.locate(indexed);
  if (!symbol) return undefined;
  const { name, qualified, kind, language, path, line, endLine, signature } = symbol;
  const called = calledAs(code, [symbol]);
  return {
    ...{ ref: refOf(symbol), name, qualified, kind, language, path, line, end_line: endLine, signature },
    callers: Math.max(...called.map(({ callers }) => callers)),
    callers_lower_bound: called.length > 1 || mayHaveMoreCallers(code, symbol),
    callees: calleeIds(code, symbol).length,
  };
}

export function describeDefinition(definition: Definition, { withCounts = true } = {}): string {
  const { name, qualified, kind, path, line, end_line, signature, callers, callers_lower_bound, callees } = definition;
  const called = callers_lower_bound ? `${callers}+ callers` : plural(callers, "caller");
  const counts =
    !withCounts || (isValue(definition) && callers === 0) ? "" : `, ${called}, ${plural(callees, "callee")}`;
  const range = end_line > line ? `${line}-${end_line}` : line;
  return `${qualified} (${kind}) ${path}:${range}${counts}${signature && signature !== name ? `: ${signature}` : ""}`;
}

export function describePlace({ qualified, path, line }: Definition): string {
  return `${qualified} ${path}:${line}`;
}

/** The symbols themselves and, since the index credits a class with the calls of its constructor, that class. */
export function calledAs(code: Store, symbols: SymbolRow[]): SymbolRow[] {
  return symbols.flatMap((symbol) => {
    const { name, owner, path, language } = symbol;
    const isConstructor = name === languageNamed(language)?.constructorName || endsInName(owner, name);
    const type = isConstructor && isFunction(symbol) ? definitionsAt(code, path, owner)[0] : undefined;
    return type ? [symbol, type] : symbol;
  });
}
