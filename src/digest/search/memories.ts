// The memory lane: which memories a search brings up, the most specific first.
import { definitionsAt, holdersOf } from "../../query/definitions";
import type { Index } from "../../query/index";
import { type Candidate, hasMemories, memoriesBoundTo, memoriesHolding } from "../../query/recall";
import type { Branch } from "../../search/search";
import type { Store } from "../../store/store";
import { refOf, type SymbolRow } from "../../store/symbols";
import { lists, phraseKey, wordsIn } from "../../store/words";
import { lineage } from "../../workspace/paths";
import type { HasSeen } from "../event";
import { MAX_MEMORIES, type MemoryLine, type Mention, memoryLines, mentionsOf } from "../memory-lines";
import type { Scope } from "./scope";
import type { Match } from "./symbols";
import { isCompound, isUncommon, significantWords } from "./words";

const MAX_NAMESAKES = 12;
const MAX_BRANCHES = 16;
const MAX_TRIGGER_WORDS = 4;
/** A plain word that more memories hold is common in this repository. */
const MAX_HOLDERS_OF_A_WORD = 3;
/** A short word, like `ledger`, only counts in a title, where it says what the memory is about. */
const MIN_TITLE_WORD_CHARS = 5;

export interface Searched {
  matches: Match[];
  branches: Branch[];
  scopes: Scope[];
}

export function searchMemories(index: Index, memories: Store, searched: Searched, hasSeen: HasSeen): MemoryLine[] {
  if (!hasMemories(memories)) return [];
  const branches = searched.branches.slice(0, MAX_BRANCHES);
  const symbols = searched.matches.flatMap((match) => match.symbols.slice(0, MAX_NAMESAKES));
  const files = searched.scopes.flatMap((scope) => scope.files);
  const directories = searched.scopes
    .flatMap((scope) => scope.paths.flatMap(lineage))
    .filter((path) => !files.includes(path))
    .sort((a, b) => b.split("/").length - a.split("/").length);
  const bound = [
    ...onSymbols(index, memories, symbols),
    ...mentionsOf(memories, "trigger", branches.flatMap(triggerKeys), true),
    ...mentionsOf(memories, "path", files, true),
    ...mentionsOf(memories, "path", directories, false),
    // The root is above every path. A memory that is bound to nothing is left to the session digest.
    ...mentionsOf(memories, "repository", [""], false).filter(({ anchor }) => anchor),
  ];
  // Text matches only fill the places that are free before dedupe, or each repeat would bring a weaker one.
  const rows = new Set(bound.map(({ row }) => row));
  const byText = (rows.size < MAX_MEMORIES ? branches.flatMap((branch) => inText(memories, branch)) : [])
    .filter(({ row }) => rows.size < MAX_MEMORIES && !rows.has(row) && rows.add(row))
    .map((candidate) => ({ ...candidate, withBody: false }));
  return memoryLines(index.workspace, memories, [...bound, ...byText], hasSeen);
}

/** Bound to one of the symbols, and then to a type that holds one. */
function onSymbols({ code, disk }: Index, memories: Store, symbols: SymbolRow[]): Mention[] {
  const holders = symbols.flatMap((symbol) => holdersOf(code, symbol));
  const places = new Map([...symbols, ...holders].map((place) => [refOf(place), place]));
  return memoriesBoundTo(memories, "symbol", [...places.keys()]).map((candidate) => {
    const { path, qualified } = places.get(candidate.key) as { path: string; qualified: string };
    const hasChanged = (): boolean => {
      const definitions = definitionsAt(code, path, qualified);
      return definitions.length === 0 || definitions.some((symbol) => !disk.locate(symbol));
    };
    return { ...candidate, anchor: qualified, withBody: true, hasChanged };
  });
}

/** Each name, the whole branch, and each run of a few words in it. */
function triggerKeys({ literals, names }: Branch): string[] {
  const phrase = literals.join(" ");
  const words = wordsIn(phrase).slice(0, 12);
  const runs = words.flatMap((_, start) =>
    words.slice(start, start + MAX_TRIGGER_WORDS).map((_, extra) => words.slice(start, start + extra + 1).join(" ")),
  );
  return [phrase, ...names.flatMap(({ text, name }) => [text, name]), ...runs].map(phraseKey);
}

function inText(memories: Store, branch: Branch): Candidate[] {
  const words = significantWords(branch);
  const [first] = words;
  const isTelling = words.length > 1 || (first !== undefined && isCompound(first));
  if (first === undefined || !(isTelling || isUncommon(first, MIN_TITLE_WORD_CHARS))) return [];
  const holders = memoriesHolding(memories, words);
  if (isTelling) return holders;
  if (holders.length > MAX_HOLDERS_OF_A_WORD) return [];
  return holders.filter(({ title }) => isUncommon(first) || lists(phraseKey(title), first));
}
