// Finds the definitions of a name, in bounded time however common the name is.
import type { Store } from "../store/store";
import { endsInName, isType, isUnder, nameOf, ownersOf, SELECT_SYMBOLS, type SymbolRow } from "../store/symbols";
import { baseNameOf, parentOf } from "../workspace/paths";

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

/** All that holds a symbol, the innermost first. A method may be written in another file than its type. */
export function holdersOf(code: Store, symbol: SymbolRow): { path: string; qualified: string }[] {
  const { path, owner } = symbol;
  const type = owner === "" || definitionsAt(code, path, owner).length > 0 ? undefined : typeElsewhere(code, symbol);
  if (type) return [type.qualified, ...ownersOf(type)].map((qualified) => ({ path: type.path, qualified }));
  return ownersOf(symbol).map((qualified) => ({ path, qualified }));
}

/** The index has only the type's name, so this is the nearest type of that name, unless two are equally near. */
function typeElsewhere(code: Store, { path, owner, language }: SymbolRow): SymbolRow | undefined {
  const stemOf = (file: string): string | undefined => baseNameOf(file).split(".")[0];
  const types = definitionsNamed(code, { name: nameOf({ qualified: owner }), ignoreCase: false }).filter(
    (each) => isType(each) && endsInName(each.qualified, owner),
  );
  const nearest = [
    types.filter((type) => parentOf(type.path) === parentOf(path)),
    // A header, which may count as another language than its source file.
    types.filter((type) => stemOf(type.path) === stemOf(path)),
    types.filter((type) => type.language === language),
  ].find(({ length }) => length > 0);
  return nearest?.length === 1 ? nearest[0] : undefined;
}
