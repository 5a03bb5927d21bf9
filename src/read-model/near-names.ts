// The defined names that a name which does not exist was probably meant to be. The work depends on the name's length
// and not on the size of the index: each spelling that is near enough is looked up.
import type { Store } from "../store/store";
import { partsOf } from "../store/words";

/** A shorter name is one slip away from too many others. */
const MIN_TYPO_CHARS = 8;
const MAX_NAME_CHARS = 64;
const MAX_REORDERED_PARTS = 4;
const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];

/** The nearest kind that there is: another case convention, the same words in another order, or one slip of a key. */
export function nearNames(code: Store, name: string): string[] {
  const parts = partsOf(name).map((part) => part.toLowerCase());
  if (name.length > MAX_NAME_CHARS || parts.length < 2) return [];
  const conventions = (words: string[]): string[] => [words.join(""), words.join("_")];
  const privately = (spellings: string[]): string[] =>
    spellings.flatMap((each) => ["", "_", "__", "#"].map((mark) => mark + each));
  const own = name.toLowerCase();
  const kinds = [
    () => [own, ...privately(conventions(parts))],
    () => privately(ordersOf(parts).flatMap(conventions)),
    () => (name.length < MIN_TYPO_CHARS ? [] : [...new Set([own, ...conventions(parts)])].flatMap(slipsOf)),
  ];
  const sql =
    "SELECT DISTINCT s.name FROM json_each(?) j CROSS JOIN symbols s ON s.name = j.value COLLATE NOCASE LIMIT 8";
  for (const spellings of kinds) {
    const found = code.column<string>(sql, JSON.stringify([...new Set(spellings())])).filter((near) => near !== name);
    if (found.length > 0) return found;
  }
  return [];
}

/** Of many words, only neighbours change places. */
function ordersOf(words: string[]): string[][] {
  if (words.length <= 1) return [words];
  if (words.length > MAX_REORDERED_PARTS)
    return words.slice(1).map((word, at) => words.toSpliced(at, 2, word, words[at] as string));
  return words.flatMap((word, at) => ordersOf(words.toSpliced(at, 1)).map((rest) => [word, ...rest]));
}

/** A letter left out, added, swapped or mistyped. Another first letter or digit makes another word: `set` for `get`. */
function slipsOf(name: string): string[] {
  return Array.from({ length: name.length + 1 }, (_, at) => {
    const [before, letter, after] = [name.slice(0, at), name.charAt(at), name.slice(at + 1)];
    const added = LETTERS.map((other) => before + other + letter + after);
    if (!LETTERS.includes(letter)) return added;
    const mistyped = at === 0 ? [] : LETTERS.map((other) => before + other + after);
    return [...added, ...mistyped, before + after, before + after.charAt(0) + letter + after.slice(1)];
  }).flat();
}
