// What the digest says about one symbol.
import { describeSymbol, summaryOf } from "../../read-model/describe";
import type { Index } from "../../read-model/index";
import { refOf } from "../../read-model/ref";
import type { SymbolRow } from "../../store/symbols";
import { type Neighbour, neighboursOf } from "./neighbours";

export interface SymbolLines {
  key: string;
  line(signatureChars: number): string;
  neighbours(): Neighbour[];
}

export function symbolKey(symbol: SymbolRow): string {
  return `symbol ${refOf(symbol)} ${symbol.kind}`;
}

/** `symbol` has been located on disk. */
export function symbolLines(index: Index, symbol: SymbolRow): SymbolLines {
  const summary = summaryOf(index.code, symbol);
  let neighbours: Neighbour[] | undefined;
  return {
    key: symbolKey(symbol),
    line: (signatureChars) => `- ${describeSymbol(summary, { signatureChars })}`,
    neighbours: () => (neighbours ??= neighboursOf(index, symbol)),
  };
}
