// The words of a search that are worth looking up in text.
import type { Branch } from "../../search/search";
import { isFiller, isTerm, lists, partsOf, wordsIn } from "../../store/words";

const MAX_WORDS = 12;

/** Long, and still in every codebase. */
const COMMON = `argument boolean console context default example exception handler include instance interface message
  options package private process request require response service settings string warning`;

export function significantWords({ literals, names }: Branch): string[] {
  const defined = names.filter(({ origin }) => origin === "definition").map(({ text }) => text);
  const words = wordsIn((defined.length > 0 ? defined : literals).join(" "));
  return [...new Set(words.filter((word) => isTerm(word) && !isFiller(word)))].slice(0, MAX_WORDS);
}

export function isCompound(word: string): boolean {
  return partsOf(word).length > 1;
}

/** Whether a plain word could mean something on its own. */
export function isUncommon(word: string): boolean {
  return word.length >= 7 && !lists(COMMON, word);
}
