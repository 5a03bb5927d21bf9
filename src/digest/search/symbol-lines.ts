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

/** A signature may be cut off inside one. */
const DEFAULT_TEXT = /(= *)\w?(?:"[^"]+"?|'[^']+'?|`[^`]+`?)/g;

export function symbolKey(symbol: SymbolRow): string {
  return `symbol ${refOf(symbol)} ${symbol.kind}`;
}

/** `symbol` has been located on disk. */
export function symbolLines(index: Index, symbol: SymbolRow, searches: ScopedSearch[]): SymbolLines {
  const summary = summaryOf(index.code, symbol);
  // A value, or a parameter's default, may be a secret that the agent has not asked to see.
  if (isValue(symbol) || /["'`]/.test(symbol.signature)) {
    const line = index.disk.lines(symbol.path)[symbol.line - 1] ?? "";
    const isPrinted = searches.some((search) => search.printed(symbol.path, line) === line);
    if (!isPrinted) summary.signature = isValue(symbol) ? "" : symbol.signature.replace(DEFAULT_TEXT, "$1…");
  }
  let neighbours: Neighbour[] | undefined;
  return {
    key: symbolKey(symbol),
    line: (signatureChars) => `- ${describeSymbol(summary, { signatureChars })}`,
    neighbours: () => (neighbours ??= neighboursOf(index, symbol)),
  };
}
