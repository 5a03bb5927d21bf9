// A symbol as every digest, command and tool gives it.
import type { Store } from "../store/store";
import type { SymbolRow } from "../store/symbols";
import { clip, oneLine } from "../workspace/text";
import { type Counts, countsOf, describeCounts } from "./counts";
import { refOf } from "./ref";

/** Spelt as in JSON answers. */
export interface Summary extends Counts {
  ref: string;
  name: string;
  qualified: string;
  kind: string;
  language: string;
  path: string;
  line: number;
  end_line: number;
  signature: string;
}

/** `symbol` has been located on disk. */
export function summaryOf(code: Store, symbol: SymbolRow): Summary {
  const { name, qualified, kind, language, path, line, endLine: end_line, signature } = symbol;
  const ref = refOf(symbol);
  return { ref, name, qualified, kind, language, path, line, end_line, signature, ...countsOf(code, symbol) };
}

export function describeSymbol(summary: Summary, { withCounts = true, signatureChars = Infinity } = {}): string {
  const { name, qualified, kind, path, line, end_line, signature } = summary;
  const place = `${qualified} (${kind}) ${path}:${end_line > line ? `${line}-${end_line}` : line}`;
  const head = oneLine([place, ...(withCounts ? describeCounts(summary) : [])].join(", "));
  // These would only say the name again.
  const saysMore = !["", name, `${name} = ${name}`].includes(signature);
  return saysMore && signatureChars > 0 ? `${head}: ${clip(oneLine(signature), signatureChars)}` : head;
}

export function describePlace({ qualified, path, line }: Pick<Summary, "qualified" | "path" | "line">): string {
  return `${qualified} ${path}:${line}`;
}
