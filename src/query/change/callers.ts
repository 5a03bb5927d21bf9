// The callers, users and overrides that a change to a function or a type affects, and does not change itself.
import { familyOf, languageOf } from "../../languages";
import type { Head } from "../../languages/signatures/heads";
import { writtenParameters } from "../../languages/signatures/lists";
import { describeCount, mayHaveMoreCallers } from "../../read-model/counts";
import { calledAs } from "../../read-model/family";
import { type Index, isBehind } from "../../read-model/index";
import { nameOf } from "../../read-model/ref";
import { select, symbolsIn } from "../../read-model/select";
import { CALLS, type Edges, possibleEdges, type SiteRow, siteRows, USES } from "../../read-model/sites";
import type { Store } from "../../store/store";
import { isFunction, isType, type SymbolRow } from "../../store/symbols";
import { isTerm } from "../../store/words";
import { baseNameOf, parentOf } from "../../workspace/paths";
import { clip } from "../../workspace/text";
import { describeLines } from "../answers/sites";
import { chunksNear } from "../chunks";
import { type ChangedFunction, changedFunctions, holdsWord, wordPattern } from "./functions";
import { type Relatives, relativesOf } from "./relatives";
import type { Bounds, Revisions } from "./revision";
import { OpenSites, type Place } from "./sites";
import { isTypeHead, typeDefinedOn } from "./types";

/** Spelt as in JSON answers. */
export interface Affected {
  /** As its callers know it. */
  name: string;
  /** Completes a sentence that starts with the name. */
  reason: string;
  path: string;
  /** Of its head after the change, or before it if it has gone. */
  line: number;
  callers: Place[];
  uses: Place[];
  /** What it overrides or implements, and what overrides or implements it. */
  bases: Place[];
  overrides: Place[];
  /** Calls of its name whose target is unknown, in files that know of it. Once the name has gone, its other mentions too. */
  possible_callers: Place[];
  /** There may be more callers and uses than these. */
  lower_bound: boolean;
}

export const PLACE_LISTS = ["callers", "uses", "bases", "overrides", "possible_callers"] as const;

/** What a place is introduced with. */
export const LEADS: Record<(typeof PLACE_LISTS)[number], string> = {
  callers: "",
  uses: "used by ",
  bases: "overrides ",
  overrides: "overridden by ",
  possible_callers: "by name only: ",
};

const MAX_SYMBOLS = 5000;
const MAX_NAMESAKES = 24;
/** The calls that are read for each caller that may be listed. */
const EDGES_PER_CALLER = 8;

/** Only the functions that leave something to do. */
export function affectedCallers(index: Index, revisions: Revisions, bounds: Bounds): Affected[] {
  const sites = new OpenSites(index, revisions);
  // An interface and its implementations have callers in common, and so have a prototype and its definition.
  const listed = new Set<string>();
  return changedFunctions(index, revisions.files, bounds).flatMap((changed) => {
    const affected = affectedBy({ index, sites, bounds }, changed, symbolOf(index, changed, revisions.isApplied));
    const isNew = ({ path, lines }: Place): boolean => {
      const key = `${changed.was.name} ${path} ${lines}`;
      return lines.length > 0 && !listed.has(key) && !!listed.add(key);
    };
    for (const list of PLACE_LISTS) affected[list] = affected[list].filter(isNew);
    return PLACE_LISTS.some((list) => affected[list].length > 0) ? affected : [];
  });
}

export function describePlace({ name, path, lines }: Place): string {
  return `${name === null ? "" : `${clip(name, 60)} `}${path}:${describeLines(lines)}`;
}

/** Such as `14+ callers, 2+ uses, 3 overrides`. */
export function countOf({ callers, uses, bases, overrides, possible_callers, lower_bound }: Affected): string {
  const counts = [
    callers.length > 0 && describeCount(callers.length, "caller", lower_bound),
    uses.length > 0 && describeCount(uses.flatMap(({ lines }) => lines).length, "use", lower_bound),
    bases.length > 0 && describeCount(bases.length, "overridden method", false),
    overrides.length > 0 && describeCount(overrides.length, "override", false),
    possible_callers.length > 0 && `${possible_callers.length} by name only`,
  ];
  return counts.filter(Boolean).join(", ");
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
  if (!isConstructor || called.length > 1) {
    const unresolved = possibleEdges("calls", idsOf(called));
    const mayMean = (row: SiteRow): boolean => mayMeanIt(index, changed, symbol, isUnique, row);
    affected.possible_callers = placesOf(unresolved, [calledName], calledName, mayMean);
  }
  const isUnreachable = isForOtherFiles
    ? named.length === 1 && symbol?.owner === "" && affected.callers.every(({ lines }) => lines.length === 0)
    : named.length === 0 && is?.name !== was.name;
  if (isUnreachable && !isConstructor)
    affected.possible_callers = joined([...affected.possible_callers, ...mentionsOf(search, changed, symbol)]);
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

const COMPOUND_NAME = /[a-z\d][A-Z]|[a-zA-Z\d]_[a-zA-Z]/;

/** A common name may well be a library's, so the file must know of the function too. */
function mayMeanIt(
  { disk }: Index,
  changed: ChangedFunction,
  symbol: SymbolRow | undefined,
  isUnique: boolean,
  { path, lines: callLines }: SiteRow,
): boolean {
  const { was, language } = changed;
  if (familyOf(languageOf(path)) !== familyOf(language)) return false;
  if (isUnique && COMPOUND_NAME.test(was.name)) return true;
  const { isMember, mention, isKnownIn } = homeOf(changed, symbol);
  // While it is indexed, the calls of a function outside any type are resolved.
  if (symbol?.name === was.name && !(isUnique && isMember)) return false;
  const lines = disk.lines(path);
  const isCalled = isMember || (JSON.parse(callLines) as number[]).some((line) => mention.test(lines[line - 1] ?? ""));
  return isCalled && isKnownIn(path, lines);
}

/** The index keeps nothing of an import that leads nowhere, nor of the uses behind it, so the text has to tell. */
function mentionsOf(
  { index, sites, bounds }: CallerSearch,
  changed: ChangedFunction,
  symbol: SymbolRow | undefined,
): Place[] {
  const { was, language } = changed;
  const { mention, isKnownIn } = homeOf(changed, symbol);
  const chunks = isTerm(was.name) ? chunksNear(index.code, [was.name], [""], bounds.passages) : [];
  return [...new Set(chunks.map(({ path }) => path))]
    .filter((path) => familyOf(languageOf(path)) === familyOf(language) && isKnownIn(path, index.disk.lines(path)))
    .sort()
    .flatMap((path) => sites.mentions(changed, path, mention));
}

/** How other code reaches it: as a member of a type, or by itself or behind its module. */
function homeOf({ was, revision, language }: ChangedFunction, symbol: SymbolRow | undefined) {
  const home = revision.before.path;
  const isByDirectory = language.dialect.signatures.module === "directory";
  const module = isByDirectory ? baseNameOf(parentOf(home)) : baseNameOf(home).replace(/\..*/, "");
  const owners = symbol ? [nameOf({ qualified: symbol.owner })] : (was.scope.match(/\b[A-Z]\w*/g) ?? []);
  const isMember = owners.some(Boolean) || (!symbol && was.scope !== "");
  const before = isMember ? String.raw`(?<=\.|->|::)` : String.raw`(?:(?<!\.)|(?<=\b${RegExp.escape(module)}\.))`;
  const isKnownIn = (path: string, lines: string[]): boolean =>
    path === home ||
    (isByDirectory && !isMember && parentOf(path) === parentOf(home)) ||
    (isMember ? owners : [module]).some((word) => word !== "" && lines.some((line) => holdsWord(line, word)));
  return { isMember, mention: wordPattern(was.name, before), isKnownIn };
}

function joined(places: Place[]): Place[] {
  return Array.from(Map.groupBy(places, ({ name, path }) => `${name} ${path}`).values(), (same) => ({
    ...(same[0] as Place),
    lines: [...new Set(same.flatMap(({ lines }) => lines))].sort((a, b) => a - b),
  }));
}
