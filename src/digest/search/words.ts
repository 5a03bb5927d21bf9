// The words of a search that are worth looking up in text.
import type { Branch } from "../../search/search";
import { isFiller, isTerm, lists, partsOf, wordsIn } from "../../store/words";

const MAX_WORDS = 12;

/** In every codebase, or in any rule about one. */
const COMMON = `after always argument array before boolean build cache called calls change check client config console
  context count create default delete error errors event every example exception false field files first format handle
  handler include index input instance interface items length lines message method model module names never number object
  options order output package param parse print private process query request require response result server service
  settings should source start state status store string table tests total types update users value values warning write`;

export function significantWords({ literals, names }: Branch): string[] {
  const defined = names.filter(({ origin }) => origin === "definition").map(({ text }) => text);
  const words = wordsIn((defined.length > 0 ? defined : literals).join(" "));
  return [...new Set(words.filter((word) => isTerm(word) && !isFiller(word)))].slice(0, MAX_WORDS);
}

export function isCompound(word: string): boolean {
  return partsOf(word).length > 1;
}

/** Whether a plain word could mean something on its own. */
export function isUncommon(word: string, minChars = 7): boolean {
  return word.length >= minChars && !lists(COMMON, word);
}
