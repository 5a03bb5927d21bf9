// Finds the definitions of a name, in bounded time however common the name is.
import type { Store } from "../store/store";
import { isUnder, nameOf, SELECT_SYMBOLS, type SymbolRow } from "../store/symbols";

/** No list is longer. The most called definitions come first, so those are the ones kept. */
export const MAX_CANDIDATES = 200;

export interface NameQuery {
  name: string;
  ignoreCase: boolean;
}

const NAMED = `${SELECT_SYMBOLS} WHERE s.name = ?1 COLLATE NOCASE AND (?2 OR s.name = ?1)`;
const BOUNDED = `ORDER BY s.callers DESC LIMIT ${MAX_CANDIDATES}`;

/** People search for `empty` when they mean `empty?`, since the mark would need escaping. */
function orMarked(name: string, find: (name: string) => SymbolRow[]): SymbolRow[] {
  const exact = find(name);
  return exact.length > 0 ? exact : [...find(`${name}?`), ...find(`${name}!`)].slice(0, MAX_CANDIDATES);
}

export function definitionsNamed(code: Store, { name, ignoreCase }: NameQuery): SymbolRow[] {
  return orMarked(name, (each) => code.all(`${NAMED} ${BOUNDED}`, each, Number(ignoreCase)));
}

/** Those in one file or under one directory. */
export function definitionsUnder(code: Store, { name, ignoreCase }: NameQuery, path: string): SymbolRow[] {
  return orMarked(name, (each) => code.all(`${NAMED} AND ${isUnder("?3")} ${BOUNDED}`, each, Number(ignoreCase), path));
}

/** The members of that name that a type holds itself, wherever they are written. */
export function membersNamed(code: Store, { name, ignoreCase }: NameQuery, type: string): SymbolRow[] {
  const isMember = "(s.owner = ?3 COLLATE NOCASE OR substr(s.owner, -length(?3) - 1) = '.' || ?3)";
  return code.all(`${NAMED} AND ${isMember} ${BOUNDED}`, name, Number(ignoreCase), type);
}

/** Several, if it is overloaded. */
export function definitionsAt(code: Store, path: string, qualified: string): SymbolRow[] {
  const name = nameOf({ qualified });
  return definitionsUnder(code, { name, ignoreCase: false }, path).filter((symbol) => symbol.qualified === qualified);
}
