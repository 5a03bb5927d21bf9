// Which definitions a ref means. Every digest, command and tool asks here.
import type { Store } from "../store/store";
import { isUnder, isValue, SELECT_SYMBOLS, type SymbolRow } from "../store/symbols";
import { baseNameOf } from "../workspace/paths";
import { baseIds, symbolsById } from "./graph";
import { endsInName, type FullRef, nameOf, ownerOf, type Ref } from "./ref";

export interface SelectOptions {
  ignoreCase?: boolean;
  /** Only in this file or under this directory. */
  under?: string;
  /** Bounds the time however common the name is. The most called definitions are the ones kept. */
  limit?: number;
}

const MAX_INHERITANCE_DEPTH = 6;
const MAX_TYPES = 8;
const ROLE_ORDER = { source: 0, docs: 1, generated: 2, tests: 3 };

/** The best first. A type's name also reaches what the type inherits. */
export function select(code: Store, ref: Ref, options: SelectOptions = {}): SymbolRow[] {
  const named = definitionsNamed(code, ref, options);
  const isRespelt = named.some(({ name }) => name !== nameOf(ref));
  const meant = meantBy(ref, named, isRespelt);
  return (meant.length > 0 || ownerOf(ref) === "" ? meant : inherited(code, ref, options)).sort(byRank(nameOf(ref)));
}

/** Several, if it is overloaded. */
export function definitionsAt(code: Store, ref: FullRef): SymbolRow[] {
  return definitionsNamed(code, ref, { under: ref.path }).filter(({ qualified }) => qualified === ref.qualified);
}

/** From the top of the file. */
export function symbolsIn(code: Store, path: string, limit = -1, name = ""): SymbolRow[] {
  const sql = `${SELECT_SYMBOLS} WHERE s.file_id = (SELECT id FROM files WHERE path = ?1)
    AND (?2 = '' OR s.name = ?2) ORDER BY s.position LIMIT ?3`;
  return code.all(sql, path, name, limit);
}

/** The indexed files whose paths end in these whole parts. */
export function filesEndingIn(code: Store, end: string): string[] {
  const named = code.column<string>("SELECT path FROM files WHERE base_name = ? ORDER BY path", baseNameOf(end));
  return named.filter((path) => `/${path}`.endsWith(`/${end}`));
}

/** The rule itself, for definitions from anywhere. Of each way to read the path and the name, the first that fits counts. */
export function meantBy<Defined extends FullRef & { kind: string }>(
  ref: Ref,
  definitions: Defined[],
  isRespelt = false,
): Defined[] {
  const [owner, name] = [ownerOf(ref), nameOf(ref)];
  const named = isRespelt ? definitions : definitions.filter((each) => nameOf(each) === name);
  const inPath = (fits: (path: string) => boolean): Defined[] =>
    named.filter(({ path }) => fits(path.replaceAll("\\", "/")));
  const places =
    ref.path === undefined
      ? [named]
      : [inPath((path) => path === ref.path), inPath((path) => `/${path}/`.includes(`/${ref.path}/`))];
  const readings: ((each: Defined) => boolean)[] = [
    (each) => ref.path !== undefined && ownerOf(each) === owner,
    (each) => owner === "" || endsInName(ownerOf(each), owner),
    // A variable is often called after its type.
    (each) => endsInName(ownerOf(each).toLowerCase(), owner.toLowerCase()) || isInModule(each, owner, 2),
    // A package may re-export what is defined further down.
    (each) => isInModule(each, owner, Number.POSITIVE_INFINITY),
  ];
  const meant = places.flatMap((place) => readings.map((fits) => place.filter(fits))).find(({ length }) => length > 0);
  // Where constructors have the name of their class, that name means the class, which also has their callers.
  const types = new Set(meant?.map(({ qualified }) => qualified));
  return meant?.filter((each) => each.kind !== "method" || !types.has(ownerOf(each))) ?? [];
}

/** Whether `qualifier` is some modules and then the definition's own owners. The last module is within `levels` of its file. */
function isInModule(definition: FullRef, qualifier: string, levels: number): boolean {
  const owner = ownerOf(definition);
  if (owner !== "" && !qualifier.endsWith(`.${owner}`)) return false;
  const modules = (owner === "" ? qualifier : qualifier.slice(0, -owner.length - 1)).split(".");
  const namesIn = (folders: string[]): string[] => folders.flatMap((folder) => folder.split("."));
  const folders = definition.path.split("/");
  return (
    namesIn(folders.slice(-levels)).includes(modules.at(-1) as string) &&
    modules.every((module) => namesIn(folders).includes(module))
  );
}

function definitionsNamed(code: Store, ref: Ref, { ignoreCase, under, limit = -1 }: SelectOptions): SymbolRow[] {
  // The qualifier is tried here too, or the limit would be used up by what it rules out.
  const sql = `${SELECT_SYMBOLS} WHERE s.name = ?1 COLLATE NOCASE AND (?2 OR s.name = ?1) AND (?3 = '' OR ${isUnder("?3")})
    AND (?4 = '' OR instr(lower(s.owner || ' ' || f.path), lower(?4))) ORDER BY s.callers DESC LIMIT ?5`;
  const qualifier = nameOf({ qualified: ownerOf(ref) });
  for (const name of spellingsOf(nameOf(ref), ignoreCase === true)) {
    const rows = code.all<SymbolRow>(sql, name, Number(ignoreCase === true), under ?? "", qualifier, limit);
    if (rows.length > 0) return rows;
  }
  return [];
}

/** People type `empty` when they mean `empty?`, since the mark would need escaping. */
function spellingsOf(name: string, ignoreCase: boolean): string[] {
  const lower = name.toLowerCase();
  // SQLite ignores the case of ASCII letters only, so others are tried as names are usually written.
  const cased = ignoreCase && /[^ -~]/.test(name);
  const cases = cased ? [lower, lower.charAt(0).toUpperCase() + lower.slice(1), lower.toUpperCase()] : [];
  return [name, ...cases, `${name}?`, `${name}!`];
}

function inherited(code: Store, ref: Ref, options: SelectOptions): SymbolRow[] {
  const type = { path: ref.path, qualified: ownerOf(ref) };
  let types = meantBy(type, definitionsNamed(code, type, { limit: options.limit })).slice(0, MAX_TYPES);
  for (let depth = 0; depth < MAX_INHERITANCE_DEPTH && types.length > 0; depth++) {
    const bases = types.flatMap((each) => baseIds(code, each));
    types = symbolsById(code, bases).slice(0, MAX_TYPES);
    for (const { path, qualified } of types) {
      const named = definitionsNamed(code, { path, qualified: nameOf(ref) }, { ...options, under: path });
      const members = named.filter(({ owner }) => owner === qualified);
      if (members.length > 0) return members;
    }
  }
  return [];
}

/** Source before tests, a function or type before an uncalled value, then the most called and the longest. */
export function byRank(name: string): (a: SymbolRow, b: SymbolRow) => number {
  const isIdleValue = (symbol: SymbolRow): number => Number(isValue(symbol) && symbol.callers === 0);
  return (a, b) =>
    ROLE_ORDER[a.role] - ROLE_ORDER[b.role] ||
    isIdleValue(a) - isIdleValue(b) ||
    Number(a.name !== name) - Number(b.name !== name) ||
    b.callers - a.callers ||
    b.endLine - b.line - (a.endLine - a.line) ||
    Number(a.path > b.path) - Number(a.path < b.path) ||
    a.line - b.line;
}
