// Where a memory's symbols and paths are in the present tree.
import { join } from "node:path";
import type { Store } from "../store/store";
import { parseSelector, refOf, selectSymbols } from "../store/symbols";
import { statOf } from "../workspace/files";
import type { AnchorState } from "./memory";

export interface Location {
  key: string;
  state: AnchorState;
  line: number | null;
}

/** Without an index nothing speaks against what the file says. */
export function locateSymbol(code: Store | undefined, recorded: string): Location {
  if (!code) return { key: recorded, state: "current", line: null };
  const symbols = selectSymbols(code, parseSelector(recorded));
  const [symbol] = symbols;
  if (!symbol || new Set(symbols.map(refOf)).size > 1) return { key: recorded, state: "gone", line: null };
  return { key: refOf(symbol), state: "current", line: symbol.line };
}

export function locatePath(root: string, path: string): Location {
  return { key: path, state: statOf(join(root, path), "keep") ? "current" : "gone", line: null };
}
