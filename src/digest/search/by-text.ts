// The memories that only share a search's words.
import type { Bindings, Bound } from "../../read-model/bindings";
import type { Branch } from "../../search/search";
import { lists, phraseKey } from "../../store/words";
import { isCompound, isUncommon, significantWords } from "./words";

/** A plain word that more memories hold is common in this repository. */
const MAX_HOLDERS_OF_A_WORD = 3;
/** A short word, like `ledger`, only counts in a title, where it says what the memory is about. */
const MIN_TITLE_WORD_CHARS = 5;

export function memoriesByText(bindings: Bindings, branch: Branch): Bound[] {
  const words = significantWords(branch);
  const [first] = words;
  const isTelling = words.length > 1 || (first !== undefined && isCompound(first));
  if (first === undefined || !(isTelling || isUncommon(first, MIN_TITLE_WORD_CHARS))) return [];
  const holders = bindings.holding(words);
  if (isTelling) return holders;
  if (holders.length > MAX_HOLDERS_OF_A_WORD) return [];
  return holders.filter(({ title }) => isUncommon(first) || lists(phraseKey(title), first));
}
