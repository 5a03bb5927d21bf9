// The callers, users and overrides that a change to a function or a type affects, and does not change itself.
import { familyOf, languageOf } from "../../languages";
import type { Head } from "../../languages/signatures/heads";
import { writtenParameters } from "../../languages/signatures/lists";
import { mayHaveMoreCallers } from "../../read-model/counts";
import { calledAs } from "../../read-model/family";
import { type Index, isBehind } from "../../read-model/index";
import { nameOf } from "../../read-model/ref";
import { select, symbolsIn } from "../../read-model/select";
import { CALLS, type Edges, possibleEdges, type SiteRow, siteRows, USES } from "../../read-model/sites";
import type { Store } from "../../store/store";
import { isFunction, isType, type SymbolRow } from "../../store/symbols";
import { parentOf } from "../../workspace/paths";
import { type Affected, PLACE_LISTS } from "./affected";
import { ByName } from "./by-name";
import { type ChangedFunction, changedFunctions, holdsWord } from "./functions";
import { type Relatives, relativesOf } from "./relatives";
import type { Bounds, Revisions } from "./revision";
import { OpenSites, type Place } from "./sites";
import { isTypeHead, typeDefinedOn } from "./types";

const MAX_SYMBOLS = 5000;
const MAX_NAMESAKES = 24;
/** The calls that are read for each caller that may be listed. */
const EDGES_PER_CALLER = 8;

/** Only the functions that leave something to do. */
export function affectedCallers(index: Index, revisions: Revisions, bounds: Bounds): Affected[] {
  const search = { index, sites: new OpenSites(index, revisions), bounds: { ...bounds } };
  // An interface and its implementations have callers in common, and so have a prototype and its definition.
  const listed = new Set<string>();
  return changedFunctions(index, revisions.files, bounds).flatMap((changed) => {
    const affected = affectedBy(search, changed, symbolOf(index, changed, revisions.isApplied));
    const isNew = ({ path, lines }: Place): boolean => {
      const key = `${changed.was.name} ${path} ${lines}`;
      return lines.length > 0 && !listed.has(key) && !!listed.add(key);
    };
    for (const list of PLACE_LISTS) affected[list] = affected[list].filter(isNew);
    return PLACE_LISTS.some((list) => affected[list].length > 0) ? affected : [];
  });
}

/** Undefined if the index no longer has it, or not yet. */
function symbolOf(index: Index, changed: ChangedFunction, isApplied: boolean): SymbolRow | undefined {
  const { revision, language, was, is } = changed;
  if (language.includes && is && is.body === undefined) {
    // A prototype stands for its one definition.
    const defined = namesakesOf(index, changed).filter(
      (each) => isOfItsKind(each, was) && fitsScope(each.owner, was.scope),
    );
    return defined.length === 1 ? defined[0] : undefined;
  }
  const isIndexed = isApplied && symbolsIn(index.code, revision.after.path, 1).length > 0;
  const isCaughtUp = isIndexed && !isBehind(index, revision.after.path);
  const [head, { path }] = isCaughtUp ? [is, revision.after] : [was, revision.before];
  if (!head) return undefined;
  const distance = ({ line, owner }: SymbolRow): number =>
    Math.abs(line - head.lines[0]) + (owner === "" && head.scope !== "" && line !== head.lines[0] ? MAX_SYMBOLS : 0);
  return symbolsIn(index.code, path, MAX_SYMBOLS, head.name)
    .filter(({ line, owner }) => line === head.lines[0] || fitsScope(owner, head.scope))
    .sort((a, b) => distance(a) - distance(b))[0];
}

function isOfItsKind(symbol: SymbolRow, head: Head): boolean {
  return isTypeHead(head) ? isType(symbol) : isFunction(symbol);
}

function fitsScope(owner: string, scope: string): boolean {
  return owner === "" || holdsWord(scope, nameOf({ qualified: owner }));
}

/** The definitions of its name that its language can reach. */
function namesakesOf({ code }: Index, { was, language }: ChangedFunction): SymbolRow[] {
  return select(code, { path: undefined, qualified: was.name }, { limit: MAX_NAMESAKES }).filter(
    (symbol) => familyOf(languageOf(symbol.path)) === familyOf(language),
  );
}

const idsOf = (symbols: SymbolRow[]): number[] => symbols.map(({ id }) => id);

interface CallerSearch {
  index: Index;
  sites: OpenSites;
  /** Its `scannedChars` are used up as it goes. */
  bounds: Bounds;
}

function affectedBy(search: CallerSearch, changed: ChangedFunction, symbol: SymbolRow | undefined): Affected {
  const { index, sites, bounds } = search;
  const { code } = index;
  const { was, is, reason, revision, language, passing, isForOtherFiles } = changed;
  const isRenamedInIndex = symbol !== undefined && symbol.name !== was.name;
  const called = symbol && !isRenamedInIndex ? calledAs(code, [symbol]) : [];
  const isConstructor = called.length > 1 || was.name === language.constructorName;
  // Neither does a constructor override another, nor does a call that names a parameter say anything of an override.
  const hasRelatives =
    symbol &&
    isFunction(symbol) &&
    !isConstructor &&
    !isForOtherFiles &&
    !passing?.every(({ position }) => position === undefined);
  const relatives: Relatives = hasRelatives
    ? relativesOf(code, language, symbol, was.name)
    : { bases: [], overrides: [] };
  const owner = symbol ? symbol.owner : typeDefinedOn(was.scope);
  const affected: Affected = {
    name: owner ? `${owner}.${was.name}` : was.name,
    reason,
    path: revision.after.path,
    line: (is ?? was).lines[0],
    callers: [],
    uses: [],
    bases: [],
    overrides: [],
    possible_callers: [],
    lower_bound: !symbol || called.length !== 1 || relatives.bases.length > 0 || mayHaveMoreCallers(code, symbol),
  };
  const named = namesakesOf(index, changed);
  const namesakes = named.filter((other) => other.id !== symbol?.id && isOfItsKind(other, was));
  if (!is && (isStillAnswered(changed, symbol, relatives, namesakes, isConstructor) || hasOtherParts(code, symbol)))
    return affected;

  const placesOf = (edges: Edges, targets: (number | string)[], name: string, isWanted = (_: SiteRow) => true) => {
    const maxEdges = Math.min(bounds.callers * EDGES_PER_CALLER, Number.MAX_SAFE_INTEGER);
    const rows = targets.length > 0 ? siteRows(code, edges, targets, bounds.callers, maxEdges) : [];
    const places = rows.filter(isWanted).map((row) => sites.place(changed, row, name));
    const edgeCount = rows.reduce((sum, { lines }) => sum + lines.split(",").length, 0);
    if (places.includes(undefined) || rows.length >= bounds.callers || edgeCount > maxEdges / 2)
      affected.lower_bound = true;
    return places.filter((place) => place !== undefined);
  };
  const calledName = called.at(-1)?.name ?? was.name;
  const bases = is?.name === was.name ? relatives.bases : [];
  affected.callers = [...called, ...bases].flatMap(({ id, name }) => placesOf(CALLS, [id], name));
  affected.uses = symbol && !isRenamedInIndex && !passing ? placesOf(USES, [symbol.id], was.name) : [];
  for (const list of ["bases", "overrides"] as const) {
    affected[list] = relatives[list].flatMap((relative) => sites.relative(relative, changed) ?? []);
  }
  const related = new Set(idsOf([...relatives.bases, ...relatives.overrides]));
  const isOverload = (other: SymbolRow): boolean => other.path === symbol?.path && other.owner === owner;
  const isUnique = namesakes.every((other) => related.has(other.id) || isOverload(other));
  const byName = new ByName(index, changed, symbol, bounds);
  if (!isConstructor || called.length > 1) {
    const unresolved = possibleEdges("calls", idsOf(called));
    const mayMean = (row: SiteRow): boolean => byName.mayBeCalledAt(row, isUnique);
    affected.possible_callers = placesOf(unresolved, [calledName], calledName, mayMean);
  }
  const isUnreachable = isForOtherFiles
    ? named.length === 1 && symbol?.owner === "" && affected.callers.every(({ lines }) => lines.length === 0)
    : named.length === 0 && is?.name !== was.name;
  if (isUnreachable && !isConstructor)
    affected.possible_callers = joined([...affected.possible_callers, ...byName.mentions(sites)]);
  return affected;
}

/** Whether the calls of a removed function go to another: one that it overrode, a copy, or a default constructor. */
function isStillAnswered(
  { was, revision, language, reason }: ChangedFunction,
  symbol: SymbolRow | undefined,
  { bases }: Relatives,
  namesakes: SymbolRow[],
  isConstructor: boolean,
): boolean {
  if (reason !== "is removed") return false;
  const { module, parameters } = language.dialect.signatures;
  const { path } = revision.before;
  const takesOver = (other: SymbolRow): boolean =>
    other.path !== path &&
    other.owner === symbol?.owner &&
    module === "directory" &&
    parentOf(other.path) === parentOf(path);
  return (
    bases.length > 0 ||
    namesakes.some(takesOver) ||
    (isConstructor && parameters(writtenParameters(language.dialect, was.parameters)).length === 0)
  );
}

/** As a partial or a reopened class has. */
function hasOtherParts(code: Store, type: SymbolRow | undefined): boolean {
  const sql = `SELECT EXISTS (SELECT 1 FROM relations WHERE target_id = ?1 AND kind = 'partOf')
    OR EXISTS (SELECT 1 FROM relations WHERE file_id = ?2 AND symbol_id = ?1 AND kind = 'partOf')`;
  return type !== undefined && !!code.value(sql, type.id, type.fileId);
}

function joined(places: Place[]): Place[] {
  return Array.from(Map.groupBy(places, ({ name, path }) => `${name} ${path}`).values(), (same) => ({
    ...(same[0] as Place),
    lines: [...new Set(same.flatMap(({ lines }) => lines))].sort((a, b) => a - b),
  }));
}
