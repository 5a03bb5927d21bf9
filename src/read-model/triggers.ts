// Which triggers a text holds.
import { phraseKey, wordsIn } from "../store/words";
import type { Bindings, Bound } from "./bindings";
import type { Contact } from "./contact";

const MAX_TEXT_CHARS = 200_000;
const MAX_WORDS = 4000;
/** A trigger with no word at all, such as `=>`, must be the whole text. */
const MAX_WHOLE_CHARS = 200;

/** New text only brings a trigger in if the text that it replaces held it less often. */
export function triggeredBy(bindings: Bindings, { how, text = "", formerText = "" }: Contact): Bound[] {
  const [is, was] = [spellingsOf(text), spellingsOf(formerText)];
  // Every key that starts with one of the words: a space, and the punctuation of `C++`, sort before `0`.
  const starts = [...new Set(is.words)].slice(0, MAX_WORDS).map((word): [string, string] => [word, `${word}0`]);
  const whole = phraseKey(text.slice(0, MAX_WHOLE_CHARS));
  return bindings.between("trigger", [[whole, whole], ...starts]).filter(({ key, recorded }) => {
    // A pattern has its own punctuation. In code, `Date.now` is not the "date now" of a comment.
    const isVerbatim = wordsIn(key).join(" ") !== key || (how === "edited" && !/\s/.test(recorded));
    const count = ({ lower, spaced }: Spellings): number =>
      isVerbatim
        ? countWhole(lower, recorded.toLowerCase())
        : spaced.split(` ${key.replaceAll(" ", "  ")} `).length - 1;
    return count(is) > count(was);
  });
}

/** How often it stands in a text without running on into a longer word. */
function countWhole(text: string, wanted: string): number {
  const runsOn = (left = "", right = ""): boolean => /^\w\w$/.test(left + right);
  const pieces = text.split(wanted);
  return pieces.filter(
    (after, at) => at > 0 && !runsOn(pieces[at - 1]?.at(-1), wanted[0]) && !runsOn(wanted.at(-1), after[0]),
  ).length;
}

interface Spellings {
  lower: string;
  words: string[];
  /** Each word between spaces of its own. */
  spaced: string;
}

function spellingsOf(text: string): Spellings {
  const lower = text.slice(0, MAX_TEXT_CHARS).toLowerCase();
  const words = wordsIn(lower);
  return { lower, words, spaced: ` ${words.join("  ")} ` };
}
