// Which definitions a searched name means, best first.
import { byRank, select } from "../../read-model/select";
import type { Name } from "../../search/search";
import type { Store } from "../../store/store";
import { isValue, type SymbolRow } from "../../store/symbols";
import type { Scope } from "../scope";
import { isCompound, isUncommon } from "./words";

export interface SearchedName extends Name {
  ignoreCase: boolean;
}

export interface Match {
  name: SearchedName;
  /** Never empty. */
  symbols: SymbolRow[];
  /** There are more than `symbols` holds. */
  isCut: boolean;
}

/** No list is longer. */
const MAX_CANDIDATES = 200;
const MAX_DISTINCTIVE_NAMESAKES = 3;
const MAX_NARROWED_PATHS = 4;

/** `company` holds the other names of the same call: whoever searches for `class Cart|def total` means Cart's. */
export function matchName(code: Store, name: SearchedName, scope: Scope, company: Set<string>): Match | undefined {
  const find = (qualified: string, under?: string): SymbolRow[] =>
    select(code, { path: undefined, qualified }, { ignoreCase: name.ignoreCase, under, limit: MAX_CANDIDATES });
  const everywhere = find(name.name);
  const isCommon = everywhere.length === MAX_CANDIDATES && !scope.paths.includes("");
  const underPaths = isCommon ? scope.paths.slice(0, MAX_NARROWED_PATHS).flatMap((path) => find(name.name, path)) : [];
  const nearby = isCommon ? [...new Map(underPaths.map((symbol) => [symbol.id, symbol])).values()] : everywhere;
  // What stands before the last qualifier is more often a variable than a module.
  const qualifier = everywhere.length > 0 ? name.qualifiers.at(-1) : undefined;
  const owned = qualifier === undefined ? undefined : find(`${qualifier}.${name.name}`);
  const qualified = owned?.length === 0 ? onVariable(name, nearby, scope) : owned;
  const considered = qualified ?? nearby;
  const candidates = considered.filter((symbol) => symbol.kind !== "field" || isFieldMeant(name, symbol, scope));
  const isTelling = qualified ? qualified.length <= MAX_DISTINCTIVE_NAMESAKES : isDistinctive(name, everywhere);
  // A plain word in a longer fragment, like `set` in `set\(.*Field`, is seldom ours unless its own file is searched.
  const isIncidental = name.origin === "fragment" && !isTelling && !isCompound(name.name) && !/^[A-Z]/.test(name.name);
  const inside = candidates.filter(({ path }) => (isIncidental ? scope.files.includes(path) : scope.holds(path)));
  const symbols = inside.length > 0 ? inside : isTelling && name.origin !== "fragment" ? candidates : [];
  if (symbols.length === 0) return undefined;
  const rank = byRank(name.name);
  symbols.sort((a, b) => Number(company.has(b.owner)) - Number(company.has(a.owner)) || rank(a, b));
  return { name, symbols, isCut: considered.length >= MAX_CANDIDATES };
}

/** Fields share their names with locals, parameters and one another, so one counts only where the search points at it. */
function isFieldMeant({ qualifiers, origin }: Name, { owner, path }: SymbolRow, scope: Scope): boolean {
  const qualifier = qualifiers.at(-1);
  if (qualifier === undefined) return origin !== "fragment" && scope.holds(path);
  return /^[A-Z]/.test(qualifier) || owner.toLowerCase() === qualifier || scope.files.includes(path);
}

/** Whether a definition far from the search is still likely to be the one meant. */
function isDistinctive({ name }: Name, definitions: SymbolRow[]): boolean {
  if (isCompound(name)) return definitions.length <= MAX_DISTINCTIVE_NAMESAKES;
  // A single word is also English, or some local's name.
  return definitions.length === 1 && !definitions.some(isValue) && (/^[A-Z]/.test(name) || isUncommon(name));
}

/** A qualifier that is no type and no module may be a variable. It can be of any type, so the name has to speak for itself. */
function onVariable({ name, text, qualifiers }: Name, candidates: SymbolRow[], scope: Scope): SymbolRow[] {
  if (/^[A-Z]/.test(qualifiers.at(-1) ?? "") || text.includes("::")) return [];
  return candidates.filter(({ owner, path }) => owner !== "" && (isCompound(name) || scope.files.includes(path)));
}
