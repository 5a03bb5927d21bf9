// What the digest says about one symbol.
import { describeSymbol, summaryOf } from "../../read-model/describe";
import type { Index } from "../../read-model/index";
import { refOf } from "../../read-model/ref";
import { isValue, type SymbolRow } from "../../store/symbols";
import { type Neighbour, neighboursOf } from "./neighbours";
import type { ScopedSearch } from "./scoped-search";

export interface SymbolLines {
  key: string;
  line(signatureChars: number): string;
  neighbours(): Neighbour[];
}

export function symbolKey(symbol: SymbolRow): string {
  return `symbol ${refOf(symbol)} ${symbol.kind}`;
}

/** `symbol` has been located on disk. */
export function symbolLines(index: Index, symbol: SymbolRow, searches: ScopedSearch[]): SymbolLines {
  const summary = summaryOf(index.code, symbol);
  // A value's signature holds the value, which may be a secret that the agent has not asked to see.
  const line = isValue(symbol) ? index.disk.lines(symbol.path)[symbol.line - 1] : undefined;
  if (isValue(symbol) && !searches.some((search) => line !== undefined && search.printed(symbol.path, line) === line)) {
    summary.signature = "";
  }
  let neighbours: Neighbour[] | undefined;
  return {
    key: symbolKey(symbol),
    line: (signatureChars) => `- ${describeSymbol(summary, { signatureChars })}`,
    neighbours: () => (neighbours ??= neighboursOf(index, symbol)),
  };
}
