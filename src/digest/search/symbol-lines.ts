// What the digest says about one symbol.
import type { Index } from "../../query/index";
import { baseIds, calleeIds, mayHaveMoreCallers } from "../../query/neighbours";
import { isValue, refOf, type SymbolRow } from "../../store/symbols";
import { clip, oneLine, plural } from "../../workspace/text";
import { type Neighbour, neighboursOf } from "./neighbours";

export interface SymbolLines {
  key: string;
  line(signatureChars: number): string;
  neighbours(): Neighbour[];
}

/** "0 callers" would make these look unused. */
const UNCALLED_KINDS = ["interface", "trait", "type"];

export function symbolKey(symbol: SymbolRow): string {
  return `symbol ${refOf(symbol)} ${symbol.kind}`;
}

/** `symbol` has been located on disk. */
export function describeSymbol(index: Index, symbol: SymbolRow): SymbolLines {
  const { code } = index;
  const callees = calleeIds(code, symbol);
  const bases = isValue(symbol) ? [] : baseIds(code, symbol);
  const callers = mayHaveMoreCallers(code, symbol) ? `${symbol.callers}+ callers` : plural(symbol.callers, "caller");
  const isCallable = !isValue(symbol) && !UNCALLED_KINDS.includes(symbol.kind);
  const counts = !isCallable && symbol.callers === 0 ? "" : `, ${callers}, ${plural(callees.length, "callee")}`;
  const range = symbol.endLine > symbol.line ? `${symbol.line}-${symbol.endLine}` : symbol.line;
  const head = oneLine(`- ${symbol.qualified} (${symbol.kind}) ${symbol.path}:${range}${counts}`);
  // These would only say the name again.
  const signature = [symbol.name, `${symbol.name} = ${symbol.name}`].includes(symbol.signature)
    ? ""
    : oneLine(symbol.signature);

  let neighbours: Neighbour[] | undefined;
  return {
    key: symbolKey(symbol),
    line: (signatureChars) => (signature && signatureChars > 0 ? `${head}: ${clip(signature, signatureChars)}` : head),
    neighbours: () => (neighbours ??= neighboursOf(index, symbol, callees, bases)),
  };
}
