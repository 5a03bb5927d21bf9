// Sets of characters, as tests on a code point.

export type CharacterTest = (code: number) => boolean;

/** A Unicode pattern takes long to compile, so it is kept for the characters that need it. */
function named(ascii: RegExp, beyond?: RegExp): CharacterTest {
  return (code) => (code < 128 ? ascii : beyond)?.test(String.fromCodePoint(code)) ?? false;
}

const isWordBeyondAscii = named(/\w/, /[\p{Alphabetic}\p{M}\p{Nd}\p{Pc}]/u);

/** False for the NaN before and after a line. */
export function isWord(code: number): boolean {
  if (code >= 128) return isWordBeyondAscii(code);
  return (code >= 97 && code <= 122) || (code >= 65 && code <= 90) || (code >= 48 && code <= 57) || code === 95;
}

/** POSIX's names, and the commonest of Unicode's. */
export const NAMED_SETS: Readonly<Record<string, CharacterTest>> = {
  alnum: named(/[a-z\d]/i, /[\p{Alphabetic}\p{Nd}]/u),
  alpha: named(/[a-z]/i, /\p{Alphabetic}/u),
  ascii: (code) => code < 128,
  blank: named(/[ \t]/),
  cntrl: named(/[^ -~]/),
  digit: named(/\d/),
  graph: named(/[!-~]/, /\S/),
  lower: named(/[a-z]/, /\p{Ll}/u),
  print: named(/[ -~]/, /./),
  punct: named(/[!-/:-@[-`{-~]/),
  space: named(/\s/, /\s/),
  upper: named(/[A-Z]/, /\p{Lu}/u),
  word: isWord,
  xdigit: named(/[\da-f]/i),
  L: named(/[a-z]/i, /\p{L}/u),
  Ll: named(/[a-z]/, /\p{Ll}/u),
  Lu: named(/[A-Z]/, /\p{Lu}/u),
  N: named(/\d/, /\p{N}/u),
};

export function not(test: CharacterTest): CharacterTest {
  return (code) => !test(code);
}

export function inAnyCase(test: CharacterTest): CharacterTest {
  return (code) => {
    const character = String.fromCodePoint(code);
    const isMatch = (other: string): boolean => other.length === character.length && test(other.codePointAt(0) ?? 0);
    return test(code) || isMatch(character.toLowerCase()) || isMatch(character.toUpperCase());
  };
}
