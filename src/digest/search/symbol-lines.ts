// What the digest says about one symbol: its own line, and the indented one that locates its neighbours.
import type { Index } from "../../query/index";
import { baseIds, calleeIds, callerIds, mayHaveMoreCallers, symbolsById } from "../../query/neighbours";
import { isFunction, isValue, refOf, type SymbolRow } from "../../store/symbols";
import { clip, oneLine, plural } from "../../workspace/text";

export interface SymbolLines {
  key: string;
  line(signatureChars: number): string;
  /** Names at most `most` of each relation and none of `named`, whose ids it returns with the text. */
  neighbours(most: number, named: Set<number>): { text: string; ids: number[] };
}

export function symbolKey(symbol: SymbolRow): string {
  return `symbol ${refOf(symbol)} ${symbol.kind}`;
}

/** `symbol` has been located on disk. */
export function describeSymbol({ code, disk }: Index, symbol: SymbolRow): SymbolLines {
  const callees = calleeIds(code, symbol);
  const bases = isValue(symbol) ? [] : baseIds(code, symbol);
  const callers = mayHaveMoreCallers(code, symbol) ? `${symbol.callers}+ callers` : plural(symbol.callers, "caller");
  const counts = isValue(symbol) && symbol.callers === 0 ? "" : `, ${callers}, ${plural(callees.length, "callee")}`;
  const range = symbol.endLine > symbol.line ? `${symbol.line}-${symbol.endLine}` : symbol.line;
  const head = oneLine(`- ${symbol.qualified} (${symbol.kind}) ${symbol.path}:${range}${counts}`);
  const signature = symbol.signature === symbol.name ? "" : oneLine(symbol.signature);

  let relations: [verb: string, ranked: SymbolRow[]][] | undefined;
  return {
    key: symbolKey(symbol),
    line: (signatureChars) => (signature && signatureChars > 0 ? `${head}: ${clip(signature, signatureChars)}` : head),
    neighbours(most, named) {
      relations ??= [
        [isFunction(symbol) ? "overrides" : "extends", symbolsById(code, bases)],
        ["calls", mainOf(symbol, symbolsById(code, callees))],
        ["called by", symbol.callers === 0 ? [] : mainOf(symbol, symbolsById(code, callerIds(code, symbol)))],
      ];
      const ids: number[] = [];
      const parts = relations.flatMap(([verb, ranked]) => {
        const fresh = ranked.filter(({ id }) => !named.has(id) && !ids.includes(id)).slice(0, most);
        const located = fresh.flatMap((neighbour) => disk.locate(neighbour) ?? []);
        ids.push(...located.map(({ id }) => id));
        const places = located.map(
          ({ qualified, path, line }) => `${qualified} ${path === symbol.path ? "" : path}:${line}`,
        );
        return places.length > 0 ? `${verb} ${places.join(", ")}` : [];
      });
      return { text: parts.length > 0 ? `  ${oneLine(parts.join("; "))}` : "", ids };
    },
  };
}

/** An agent goes on to the substantial code close by, seldom to a helper that everything calls. */
function mainOf(symbol: SymbolRow, neighbours: SymbolRow[]): SymbolRow[] {
  const weight = ({ path, role, line, endLine, callers }: SymbolRow): number =>
    (path === symbol.path ? 2 : 0) + (role === "source" ? 4 : 0) + Math.log(endLine - line + 1) - Math.log(callers + 5);
  return neighbours.sort((a, b) => weight(b) - weight(a));
}
