// The methods that must keep the same signature as another: those above it and those below.
import type { Language } from "../../languages";
import { baseIds, INHERITS, symbolsById } from "../../read-model/graph";
import { nameOf } from "../../read-model/ref";
import { definitionsAt } from "../../read-model/select";
import type { Store } from "../../store/store";
import { SELECT_SYMBOLS, type SymbolRow } from "../../store/symbols";
import { parentOf } from "../../workspace/paths";

export interface Relatives {
  /** What it overrides or implements. Their callers reach it too. */
  bases: SymbolRow[];
  overrides: SymbolRow[];
}

const MAX_RELATIVES = 200;

/** `name` is the one that the relatives have, which the index may no longer give to `method`. */
export function relativesOf(code: Store, language: Language, method: SymbolRow, name: string): Relatives {
  if (method.owner === "") return { bases: [], overrides: [] };
  const declared = (symbol: SymbolRow): Relatives => ({
    bases: reached(symbol, (each) => symbolsById(code, baseIds(code, each))),
    overrides: reached(symbol, (each) => code.all(HEIRS, each.id)),
  });
  const [type] = definitionsAt(code, { path: method.path, qualified: method.owner });
  const memberOf = ({ path, qualified }: SymbolRow): SymbolRow[] =>
    definitionsAt(code, { path, qualified: `${qualified}.${name}` });
  // Once the new name is indexed, only their types still relate them.
  const { bases, overrides } = method.name === name || !type ? declared(method) : declared(type);
  const found =
    method.name === name
      ? { bases, overrides }
      : { bases: bases.flatMap(memberOf), overrides: overrides.flatMap(memberOf) };
  if (!language.dialect.signatures.hasImplicitInterfaces) return found;
  const implicit = implicitRelatives(code, method, name);
  return { bases: [...found.bases, ...implicit.bases], overrides: [...found.overrides, ...implicit.overrides] };
}

const HEIRS = `${SELECT_SYMBOLS} WHERE s.id IN
  (SELECT symbol_id FROM relations WHERE target_id = ? AND ${INHERITS} LIMIT ${MAX_RELATIVES}) ORDER BY f.role != 'source', f.path`;

function reached(start: SymbolRow, next: (symbol: SymbolRow) => SymbolRow[]): SymbolRow[] {
  const found = new Map([[start.id, start]]);
  for (const symbol of found.values()) {
    if (found.size > MAX_RELATIVES) break;
    for (const each of next(symbol)) found.set(each.id, each);
  }
  return [...found.values()].slice(1);
}

const MAX_NAMESAKES = 48;

/** Where nothing declares it, a type implements the interfaces whose methods it has. */
function implicitRelatives(code: Store, method: SymbolRow, name: string): Relatives {
  const sql = `${SELECT_SYMBOLS} WHERE s.name = ?1 COLLATE NOCASE AND s.name = ?1 AND s.owner != '' AND s.id != ?2
    AND f.language = ?3 AND s.kind = 'method' LIMIT ${MAX_NAMESAKES}`;
  const namesakes = code.all<SymbolRow>(sql, name, method.id, method.language);
  const isRequired = ({ path, owner }: SymbolRow): boolean =>
    definitionsAt(code, { path, qualified: owner }).some(({ kind }) => kind === "interface");
  const serves = (given: SymbolRow, required: SymbolRow): boolean => {
    const members = "SELECT name FROM symbols WHERE file_id = ? AND owner = ? AND id != ? AND kind = 'method' LIMIT 8";
    const holders = `SELECT f.path FROM symbols s CROSS JOIN files f ON f.id = s.file_id
      WHERE s.name = ? COLLATE NOCASE AND s.owner = ? LIMIT 8`;
    const isOwn = (path: string): boolean => parentOf(path) === parentOf(given.path);
    return code
      .column<string>(members, required.fileId, required.owner, required.id)
      .every((member) => code.column<string>(holders, member, nameOf({ qualified: given.owner })).some(isOwn));
  };
  return isRequired(method)
    ? { bases: [], overrides: namesakes.filter((each) => !isRequired(each) && serves(each, method)) }
    : { bases: namesakes.filter((each) => isRequired(each) && serves(method, each)), overrides: [] };
}
