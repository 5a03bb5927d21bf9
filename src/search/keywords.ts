// The words of definition syntax, in all languages at once: a search does not say which language it is after.

import { lists } from "./options";

const KEYWORDS = {
  /** Whatever follows is being defined, even another keyword: `fn new`, `def type`. */
  function: "def fn func function fun macro_rules",
  /** The next word is being defined. */
  definer:
    "class struct enum trait interface impl const let var val typedef typealias mod void int bool boolean char float " +
    "double mut",
  /** The same, but also plain English (`object has`, `type error`), so the next word must look like code. */
  weakDefiner:
    "type module namespace object record union protocol extension actor define macro package long string number str",
  /** Stands before a definer or a type. */
  modifier:
    "pub async export default static public private protected internal fileprivate final abstract override virtual " +
    "inline extern unsafe readonly sealed open data suspend partial declare constexpr unsigned lateinit " +
    "companion mutating template",
  /** Stands between names that are used. */
  connector:
    "import from use using as new raise throw throws except catch return await yield extends implements instanceof " +
    "if elif else while for in with where self this cls super None null nil true false True False",
};

export type KeywordRole = keyof typeof KEYWORDS;

export function roleOf(word: string): KeywordRole | undefined {
  return (Object.keys(KEYWORDS) as KeywordRole[]).find((role) => lists(KEYWORDS[role], word));
}

/** Searched alone, these ask for syntax. Other keywords (`open`, `type`, `new`) are common names too. */
export const NEVER_NAMES =
  "def fn func function fun class struct enum trait interface impl const let var typedef void pub async export import " +
  "mut int return await self this cls super if elif else while for None null nil true false True False";

/** Stand for the current object, so they say nothing about where a member is defined. */
export const RECEIVERS = "self this cls Self $this super static prototype";

export const FILE_EXTENSIONS =
  "ts tsx mts cts js jsx mjs cjs py pyi pyc go rs java kt kts c h cc cpp hpp cs rb php swift sh md mdx rst txt json " +
  "jsonl yaml yml toml ini cfg xml html css scss vue svelte csv png jpg svg com org io";
