// Draws the names from one alternative of a pattern, read as a piece of code or as prose.

import { isFileName, MIN_NAME_CHARS, toName, WORD_CHARACTERS } from "./identifiers";
import { type KeywordRole, NEVER_NAMES, roleOf } from "./keywords";
import { lists } from "./options";
import { ANYTHING, EDGE, LETTERS } from "./regex";
import type { Name } from "./search";

/** An identifier with its qualifiers, and the text between it and its neighbours. */
interface Word {
  text: string;
  before: string;
  after: string;
  role: KeywordRole | undefined;
}

/** A longer alternative is pasted text, and its start says enough. */
const MAX_WORDS = 24;

const WORD = new RegExp(`([${WORD_CHARACTERS}]+(?:(?:\\.|::|#|->)[${WORD_CHARACTERS}]+)*)`);

/** `code` is an alternative as `asCode` gives it. */
export function readNames(code: string): Name[] {
  const words = readWords(simplify(code));
  const isProse = hasSentence(words);
  const isCode = words.some((word) => isCodeShaped(word) || isCalled(word) || word.after.includes("="));
  const names: Name[] = [];
  let inParameters = false;
  for (const [at, word] of words.entries()) {
    if (word.role || isPartial(word)) continue;
    let origin: Name["origin"] | undefined;
    if (isDefined(words, at)) origin = "definition";
    else if (words.length === 1) origin = /["'`/-]/.test(word.before + word.after) ? "fragment" : "whole";
    // Of a definition's parameters, only the types are worth a look.
    else if (!isProse && (!inParameters || isCapitalised(word)) && isUsed(words, at, isCode)) origin = "fragment";
    inParameters ||= origin === "definition" && isCalled(word);
    if (!origin || (origin !== "definition" && !isLongEnough(word))) continue;
    for (const text of spellings(word, origin)) {
      const name = toName(text, origin);
      if (name) names.push(name);
    }
  }
  return names;
}

/** Rewrites the syntax that stands between a keyword and its name. */
function simplify(code: string): string {
  if (code.includes("pub(")) return code.replace(/\bpub\([\w :]{1,40}\)/, "pub");
  if (code.includes("func") && code.includes(")")) return code.replace(GO_METHOD, receiverAsQualifier);
  return code.includes(">") ? code.replace(/\b(impl|fun|template) ?<[^>]{0,80}>+/, "$1 ") : code;
}

// `func (c *Cart) Total`, also with `.*` in place of any part before the closing parenthesis.
const GO_METHOD = new RegExp(`\\bfunc[ ${ANYTHING}]{0,4}(\\([^()]{0,80}|\\*?\\w{0,80})\\)[ ${ANYTHING}]{0,4}(?=\\w|$)`);

function receiverAsQualifier(_method: string, receiver: string): string {
  const type = /(?:^|\W)([A-Z]\w*)\W*$|[ *](\w+)$/.exec(receiver.split("[")[0] as string);
  return type && !receiver.includes(LETTERS + type[1]) ? `func ${type[1] ?? type[2]}.` : "func ";
}

function readWords(code: string): Word[] {
  const pieces = code.split(WORD, 2 * MAX_WORDS + 1);
  const words: Word[] = [];
  for (let at = 1; at < pieces.length; at += 2) {
    const text = (pieces[at] as string).replaceAll("#", ".").replaceAll("->", ".");
    const word: Word = { text, before: pieces[at - 1] as string, after: pieces[at + 1] as string, role: undefined };
    // A keyword is a name where only a name can stand: `open`, `open(`, `const data`, `fn new`, `.type`.
    const follows = word.before.trim() === "" ? words.at(-1)?.role : undefined;
    const endsBranch = at === pieces.length - 2 && (at === 1 || follows === "definer");
    const mayBeName = (endsBranch || isCalled(word)) && !lists(NEVER_NAMES, text);
    if (!mayBeName && follows !== "function" && !isMember(word)) word.role = roleOf(text);
    words.push(word);
  }
  return words;
}

/** Three words in a row, two neighbours among them plain: code has punctuation or keywords in between. */
function hasSentence(words: Word[]): boolean {
  const isPlain = (word: Word | undefined): boolean => !!word && !word.role && !isCodeShaped(word) && !isCalled(word);
  return words.some(
    (word, at) =>
      word.after === " " &&
      isPlain(word) &&
      isPlain(words[at + 1]) &&
      ((at > 0 && word.before === " ") || (at + 2 < words.length && words[at + 1]?.after === " ")),
  );
}

/** Part of something longer: of a word (`test_\w+`), a file name, a path, `a-b`, or `a|b` where the bar is literal. */
function isPartial(word: Word): boolean {
  const { text, before, after } = word;
  if (before.endsWith(LETTERS) || after.startsWith(LETTERS)) return true;
  if (after.startsWith(ANYTHING) && text.endsWith("_") && !text.endsWith("__")) return true;
  if (lists("- / |", before) && before.length === 1 && (before !== "-" || !isCodeShaped(word))) return true;
  if (lists("- / |", after)) return true;
  return !isCalled(word) && isFileName(before.endsWith(".") ? `.${text}` : text);
}

function isDefined(words: Word[], at: number): boolean {
  const word = words[at] as Word;
  const previous = words[at - 1];
  const next = words[at + 1];
  if (!previous) return next !== undefined && isProperty(word, next);
  if (![...word.before].every((character) => ` *&!${ANYTHING}${EDGE}`.includes(character))) return false;
  if (previous.text === "define" && previous.before.trimEnd().endsWith("#")) return true;
  if (previous.text === "for") return words.some(({ text }) => text === "impl");
  const isStrong = previous.role === "function" || previous.role === "definer";
  // `public Cents total(`, where a type stands in for the keyword.
  if (!isStrong && previous.role !== "weakDefiner") return words[0]?.role === "modifier" && isTypedCall(word, previous);
  // `def test.*cart` describes a name without giving it.
  if (next && word.after === ANYTHING && !isCodeShaped(word)) return false;
  // `type Cents int64`, but not `class methods are slow`.
  if (next && word.after === " " && !next.role) {
    return isCodeShaped(word) ? isStrong || !words[at + 2] : isCapitalised(word) && !words[at + 2];
  }
  if (isCodeShaped(word) || isCalled(word)) return true;
  const opensBranch = words.slice(0, at).every(({ role }) => role);
  return (
    opensBranch && (isStrong || at > 1 || isCapitalised(word) || word.after.trim() !== "" || next?.role === "definer")
  );
}

/** `total: function`, `total = async`, `total: number`, `total: Cents` */
function isProperty(word: Word, value: Word): boolean {
  const sign = word.after.trim();
  if (value.role === "function" || value.text === "async") return sign === ":" || sign === "=";
  const isType = value.role === "definer" || value.role === "weakDefiner" || isCapitalised(value);
  return sign === ":" && isType && !isCapitalised(word) && value.after !== " ";
}

function isTypedCall(word: Word, previous: Word): boolean {
  return isCalled(word) && previous.role !== "connector";
}

/** Whether a word inside a longer fragment is a name rather than English, an argument or a local variable. */
function isUsed(words: Word[], at: number, isCode: boolean): boolean {
  const word = words[at] as Word;
  const previous = words[at - 1];
  const next = words[at + 1];
  if (previous?.text === "from" && next?.text === "import") return false;
  if (isCodeShaped(word) || isCalled(word) || isMember(word) || word.before.endsWith("@")) return true;
  if (word.before.endsWith(EDGE) && word.after.startsWith(EDGE)) return true;
  if (word.before.endsWith("<") && isCapitalised(word)) return true;
  if (next && word.after === " " && !next.role && !isCalled(next)) return false;
  if (isCapitalised(word)) return isCode || previous?.role !== undefined;
  if (previous?.text === "import") return true;
  const isAssigned = word.after.startsWith(" = ") || word.after.startsWith(" := ");
  return at === 0 && (isAssigned || (isCode && word.after.startsWith(ANYTHING)));
}

/** A `$` may be PHP's sigil, and a final `?` or `!` may belong to a Ruby name. */
function spellings({ text, after }: Word, origin: Name["origin"]): string[] {
  if (text.startsWith("$") && !text.includes(".")) return [text, text.slice(1)];
  const suffix = after.charAt(0);
  if (!lists("? !", suffix) || !`( ${EDGE}`.includes(after.charAt(1))) return [text];
  return origin === "definition" ? [text + suffix] : [text, text + suffix];
}

function isLongEnough(word: Word): boolean {
  return word.text.length >= MIN_NAME_CHARS;
}

/** `load_cart`, `loadCart`, `HTTPServer`, `cart.total`: no English word looks like that. */
function isCodeShaped({ text }: Word): boolean {
  return /[_.:$]|[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}/.test(text);
}

function isCapitalised({ text }: Word): boolean {
  return text.charAt(0) !== text.charAt(0).toLowerCase();
}

function isCalled({ after }: Word): boolean {
  return after.startsWith("(") || after.startsWith("!(");
}

function isMember({ before }: Word): boolean {
  return before.endsWith(".") || before.endsWith("->") || before.endsWith("::");
}
