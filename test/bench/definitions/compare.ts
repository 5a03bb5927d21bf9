// Compares rag-rat's symbols with the definitions that a judge found. docs/measurements.md explains what is counted.
import type { DumpedSymbol } from "../product";

export type Definition = {
  path: string;
  /** The line of the name. */
  line: number;
  name: string;
  /** Namesakes in one scope of one file are overloads, or a declaration and its definition. */
  scope: string;
  kind: "function" | "type";
  /** A true entry that an index may do without, such as a prototype or a function inside another. */
  optional?: boolean;
};

/** Lists what the files define. `options` are for the judge's own program. */
export type Judge = (root: string, files: string[], options: string[]) => Promise<Definition[]>;

const functionKinds = ["function", "method", "constructor"];
const valueKinds = ["variable", "constant", "field", "property", "variant", "macro"];
// A Ruby module is a type, but judges do not list the namespaces of other languages.
const namespaceKinds = ["module", "namespace"];

const keyOf = ({ path, line, name }: Definition | DumpedSymbol, kind: string) =>
  [path, line, name.replace(/[\s`]/g, ""), kind].join();
const definitionKey = (definition: Definition) => keyOf(definition, definition.kind);
const symbolKey = (symbol: DumpedSymbol) => keyOf(symbol, functionKinds.includes(symbol.kind) ? "function" : "type");

export function compare(definitions: Definition[], dumped: DumpedSymbol[]) {
  const symbols = dumped.filter(({ kind }) => !valueKinds.includes(kind));
  const [ours, theirs] = [new Set(symbols.map(symbolKey)), new Set(definitions.map(definitionKey))];
  const entries = Map.groupBy(definitions, ({ path, scope, name, kind }) => [path, scope, name, kind].join());
  const wanted = [...entries.values()].filter((entry) => entry.some(({ optional }) => !optional));
  const claimed = symbols.filter(({ kind }) => !namespaceKinds.includes(kind));
  return {
    wanted,
    missed: wanted.filter((entry) => !entry.some((definition) => ours.has(definitionKey(definition)))),
    claimed,
    extra: claimed.filter((symbol) => !theirs.has(symbolKey(symbol))),
  };
}
