// Which definitions a searched name means, best first.
import {
  definitionsNamed,
  definitionsUnder,
  MAX_CANDIDATES,
  membersNamed,
  type NameQuery,
} from "../../query/definitions";
import { baseIds, symbolsById } from "../../query/neighbours";
import type { Name } from "../../search/search";
import type { Store } from "../../store/store";
import { isValue, type SymbolRow } from "../../store/symbols";
import type { Scope } from "./scope";
import { isCompound, isUncommon } from "./words";

export interface SearchedName extends Name, NameQuery {}

export interface Match {
  name: SearchedName;
  /** Never empty. */
  symbols: SymbolRow[];
  /** There are more than `symbols` holds. */
  isCut: boolean;
}

const MAX_DISTINCTIVE_NAMESAKES = 3;
const MAX_INHERITANCE_DEPTH = 6;
const MAX_NARROWED_PATHS = 4;
const ROLE_ORDER = { source: 0, docs: 1, generated: 2, tests: 3 };

/** `company` holds the other names of the same call: whoever searches for `class Cart|def total` means Cart's. */
export function matchName(code: Store, typed: SearchedName, scope: Scope, company: Set<string>): Match | undefined {
  const name = typed.ignoreCase ? asDefined(code, typed) : typed;
  const everywhere = definitionsNamed(code, name);
  const isCommon = everywhere.length === MAX_CANDIDATES;
  const nearby = isCommon && !scope.paths.includes("") ? underPaths(code, name, scope) : everywhere;
  const qualified = name.qualifiers.length > 0 ? narrow(code, name, nearby, scope) : undefined;
  const considered = qualified ?? nearby;
  const candidates = considered.filter((symbol) => symbol.kind !== "field" || isFieldMeant(name, symbol, scope));
  const isTelling = qualified ? qualified.length <= MAX_DISTINCTIVE_NAMESAKES : isDistinctive(name, everywhere);
  // A plain word in a longer fragment, like `set` in `set\(.*Field`, is seldom ours unless its own file is searched.
  const isIncidental = name.origin === "fragment" && !isTelling && !isCompound(name.name) && !/^[A-Z]/.test(name.name);
  const inside = candidates.filter(({ path }) => (isIncidental ? scope.files.includes(path) : scope.holds(path)));
  const symbols = inside.length > 0 ? inside : isTelling && name.origin !== "fragment" ? candidates : [];
  if (symbols.length === 0) return undefined;
  return {
    name,
    symbols: withoutConstructors(symbols).sort(byRank(name, company)),
    isCut: considered.length >= MAX_CANDIDATES,
  };
}

/** Fields share their names with locals, parameters and one another, so one counts only where the search points at it. */
function isFieldMeant({ qualifiers, origin }: Name, { owner, path }: SymbolRow, scope: Scope): boolean {
  const qualifier = qualifiers.at(-1);
  if (qualifier === undefined) return origin !== "fragment" && scope.holds(path);
  return /^[A-Z]/.test(qualifier) || owner.toLowerCase() === qualifier || scope.files.includes(path);
}

/** SQLite ignores the case of ASCII letters only, so others are tried as names are usually written. */
function asDefined(code: Store, typed: SearchedName): SearchedName {
  if (!/[^ -~]/.test(typed.name)) return typed;
  const lower = typed.name.toLowerCase();
  const spellings = [typed.name, lower, lower.charAt(0).toUpperCase() + lower.slice(1), lower.toUpperCase()];
  return spellings.map((name) => ({ ...typed, name })).find((name) => definitionsNamed(code, name).length > 0) ?? typed;
}

/** Where constructors have the name of their class, that name means the class, which also has their callers. */
function withoutConstructors(symbols: SymbolRow[]): SymbolRow[] {
  const matched = new Set(symbols.map(({ qualified }) => qualified));
  return symbols.filter(({ kind, owner }) => kind !== "method" || !matched.has(owner));
}

function underPaths(code: Store, name: NameQuery, { paths }: Scope): SymbolRow[] {
  const found = paths.slice(0, MAX_NARROWED_PATHS).flatMap((path) => definitionsUnder(code, name, path));
  return [...new Map(found.map((symbol) => [symbol.id, symbol])).values()];
}

/** Whether a definition far from the search is still likely to be the one meant. */
function isDistinctive({ name }: Name, definitions: SymbolRow[]): boolean {
  if (isCompound(name)) return definitions.length <= MAX_DISTINCTIVE_NAMESAKES;
  // A single word is also English, or some local's name.
  return definitions.length === 1 && !definitions.some(isValue) && (/^[A-Z]/.test(name) || isUncommon(name));
}

/** A qualifier is the type that holds or inherits the name, the module that defines it, or else some variable. */
function narrow(code: Store, name: SearchedName, candidates: SymbolRow[], scope: Scope): SymbolRow[] {
  const qualifier = name.qualifiers.at(-1) as string;
  const members = candidates.length === 0 ? [] : membersOf(code, name, qualifier);
  const inModule = definedIn(qualifier, candidates);
  if (members.length + inModule.length > 0) return [...members, ...inModule];
  if (/^[A-Z]/.test(qualifier) || name.text.includes("::")) return [];
  // A variable may be of any type, another library's too, so the name has to speak for itself.
  return candidates.filter(({ owner, path }) => owner !== "" && (isCompound(name.name) || scope.files.includes(path)));
}

/** In the file or folder of that name. Failing that, in one further down, which a package may re-export. */
function definedIn(module: string, candidates: SymbolRow[]): SymbolRow[] {
  const within = candidates.filter(({ owner, path }) => owner === "" && path.split(/[/.]/).includes(module));
  const own = within.filter(({ path }) => path.split("/").slice(-2).join(".").split(".").includes(module));
  return own.length > 0 ? own : within;
}

function membersOf(code: Store, name: NameQuery, type: string): SymbolRow[] {
  const own = membersNamed(code, name, type);
  if (own.length > 0) return own;
  let types = definitionsNamed(code, { name: type, ignoreCase: false }).slice(0, MAX_DISTINCTIVE_NAMESAKES);
  for (let depth = 0; depth < MAX_INHERITANCE_DEPTH && types.length > 0; depth++) {
    const bases = types.flatMap((symbol) => baseIds(code, symbol));
    types = symbolsById(code, bases).slice(0, 8);
    for (const base of types) {
      const inherited = definitionsUnder(code, name, base.path).filter(({ owner }) => owner === base.qualified);
      if (inherited.length > 0) return inherited;
    }
  }
  return [];
}

function byRank({ name }: Name, company: Set<string>): (a: SymbolRow, b: SymbolRow) => number {
  return (a, b) =>
    Number(company.has(b.owner)) - Number(company.has(a.owner)) ||
    ROLE_ORDER[a.role] - ROLE_ORDER[b.role] ||
    Number(isValue(a) && a.callers === 0) - Number(isValue(b) && b.callers === 0) ||
    Number(a.name !== name) - Number(b.name !== name) ||
    b.callers - a.callers ||
    b.endLine - b.line - (a.endLine - a.line) ||
    Number(a.path > b.path) - Number(a.path < b.path) ||
    a.line - b.line;
}
