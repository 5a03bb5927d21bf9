// Which triggers a text holds.
import { phraseKey, wordsIn } from "../store/words";
import type { Bindings, Bound } from "./bindings";
import type { Contact } from "./contact";

const MAX_WORDS = 2000;

export function triggeredBy(bindings: Bindings, { text = "" }: Contact): Bound[] {
  const words = wordsIn(text.toLowerCase());
  // Every key that starts with one of the words: a space, and the punctuation of `C++`, sort before `0`.
  const starts = [...new Set(words)].slice(0, MAX_WORDS).map((word): [string, string] => [word, `${word}0`]);
  const whole = phraseKey(text.slice(0, 200));
  const spaced = ` ${words.join(" ")} `;
  return bindings
    .between("trigger", [[whole, whole], ...starts])
    .filter(({ key }) => key === whole || spaced.includes(` ${key} `));
}
