// The memory lane: which memories a search brings up, the most specific first.
import type { Bindings, Bound } from "../../read-model/bindings";
import type { Contact } from "../../read-model/contact";
import type { Index } from "../../read-model/index";
import { recall } from "../../read-model/recall";
import type { Branch } from "../../search/search";
import { lists, phraseKey } from "../../store/words";
import type { HasSeen } from "../event";
import { MAX_MEMORIES, type MemoryLine, memoryLines } from "../memory-lines";
import type { Scope } from "./scope";
import type { Match } from "./symbols";
import { isCompound, isUncommon, significantWords } from "./words";

const MAX_NAMESAKES = 12;
const MAX_BRANCHES = 16;
/** A plain word that more memories hold is common in this repository. */
const MAX_HOLDERS_OF_A_WORD = 3;
/** A short word, like `ledger`, only counts in a title, where it says what the memory is about. */
const MIN_TITLE_WORD_CHARS = 5;

export interface Searched {
  matches: Match[];
  branches: Branch[];
  scopes: Scope[];
}

export function searchMemories(index: Index, bindings: Bindings, searched: Searched, hasSeen: HasSeen): MemoryLine[] {
  if (bindings.isEmpty) return [];
  const branches = searched.branches.slice(0, MAX_BRANCHES);
  const contacts: Omit<Contact, "how">[] = [
    { symbols: searched.matches.flatMap((match) => match.symbols.slice(0, MAX_NAMESAKES)) },
    ...branches.map(({ literals }) => ({ text: literals.join(" ") })),
    ...searched.scopes.flatMap(({ paths, files }) =>
      paths.map((path) => ({ path, isDirectory: !files.includes(path) })),
    ),
  ];
  const bound = recall(
    index,
    bindings,
    contacts.map((contact) => ({ ...contact, how: "named" })),
  );
  // Text matches only fill the places that are free before dedupe, or each repeat would bring a weaker one.
  const rows = new Set(bound.map(({ row }) => row));
  const byText = (rows.size < MAX_MEMORIES ? branches.flatMap((branch) => inText(bindings, branch)) : [])
    .filter(({ row }) => rows.size < MAX_MEMORIES && !rows.has(row) && rows.add(row))
    .map((candidate) => ({ ...candidate, withBody: false }));
  return memoryLines(index.workspace, index, bindings, [...bound, ...byText], hasSeen);
}

function inText(bindings: Bindings, branch: Branch): Bound[] {
  const words = significantWords(branch);
  const [first] = words;
  const isTelling = words.length > 1 || (first !== undefined && isCompound(first));
  if (first === undefined || !(isTelling || isUncommon(first, MIN_TITLE_WORD_CHARS))) return [];
  const holders = bindings.holding(words);
  if (isTelling) return holders;
  if (holders.length > MAX_HOLDERS_OF_A_WORD) return [];
  return holders.filter(({ title }) => isUncommon(first) || lists(phraseKey(title), first));
}
