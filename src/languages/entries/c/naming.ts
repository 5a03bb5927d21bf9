// Picks the type and the name from the words of a declaration. It has one of each, so the rest must be macros.
import type { Head, Word } from "./heads";

/** What stands before a head: nothing, a type or a comma, or the body of a type that needs no name after it. */
export type Place = "statement" | "parameter" | "after type" | "after body";

export interface Interpretation {
  /** Undefined if keywords spell the type. */
  type: Word | undefined;
  name: Word | undefined;
  others: Word[];
  isFunction: boolean;
  /** It declares nothing that can be seen, like `DEFINE_MUTEX(lock);`. */
  isMacroUse: boolean;
}

export function interpret(head: Head, place: Place, owner: string | undefined, isCpp: boolean): Interpretation {
  const { words: all, stop, start } = head;
  const tagName = all[all.findIndex(({ role }) => role === "tag") + 1 || all.length];
  const words = all.filter((word) => !word.role && word !== tagName);
  const typeStart = place.startsWith("after") ? start : (all.find(({ role }) => role === "type") ?? tagName)?.start;
  // Most heads are like `struct cart *cart`, with nothing to choose.
  const only = words.length === 1 ? words[0] : undefined;
  if (only && !only.isMacro && only.group === undefined && only.start >= (typeStart ?? Infinity) && /[,;)]/.test(stop))
    return { type: undefined, name: only, others: [], isFunction: false, isMacroUse: false };
  const isSpecial = (word: Word): boolean => isCpp && word.group !== undefined && isSpecialMember(word.text, owner);
  const special = place === "statement" ? words.find(isSpecial) : undefined;
  const isTyped = typeStart !== undefined || special !== undefined;

  const mayBeCalled = place === "statement" ? words : place === "parameter" ? words.slice(-1) : [];
  const called =
    special ??
    functionName(mayBeCalled, isTyped, stop) ??
    words.find((word) => !word.isMacro && word.group !== undefined);
  let name = called ?? (stop === "(" ? undefined : variableName(words, typeStart));
  if (place === "after body" && stop === ";" && name?.isMacro && !name.isAfterPointer) name = undefined;
  const before = words.filter((word) => (!name || word.start < name.start) && !word.isAfterPointer);
  const type = isTyped ? undefined : typeName(before, called);
  const lacksPart = !isTyped && (called ? !type : !name && stop !== "(");
  return {
    type,
    name,
    others: words.filter((word) => word !== name && word !== type),
    isFunction: called !== undefined,
    isMacroUse: place === "statement" && (lacksPart || stop === "}"),
  };
}

/** Constructors, destructors and conversions have no type. */
function isSpecialMember(text: string, enclosing: string | undefined): boolean {
  const [last = "", owner = enclosing] = text
    .replace(/<.*?>+|\s/gs, "")
    .split("::")
    .reverse();
  return last === owner || last.startsWith("~") || /\boperator\s+(?!new|delete)\w/.test(text);
}

/** Enough of a group to judge it by, however long its blanked comments are. */
export const startOf = (group: string): string => group.replace(/\s+/g, " ").slice(0, 200);

const looksLikeParameters = ({ group }: Word): boolean =>
  /^\s*(?:$|void\s*$|[A-Za-z_][\w:<>, ]*?(?:\s+[A-Za-z_]|\s*\(?[*&](?!\s*\d)))/.test(startOf(group ?? "0"));

function functionName(words: Word[], isTyped: boolean, stop: string): Word | undefined {
  let [best, bestRank]: [Word | undefined, number] = [undefined, -1];
  for (const [at, word] of words.entries()) {
    if (word.group === undefined) continue;
    const previous = words[at - 1];
    const followsName = previous && previous.group === undefined && (isTyped || at > 1 || previous.isAfterPointer);
    const isClear = !word.isMacro || looksLikeParameters(word);
    // `int count GUARDED_BY(lock);`
    if (!isClear && (stop === "(" || (followsName && stop !== "{"))) continue;
    const rank = Number(!word.isMacro) + 2 * Number(looksLikeParameters(word)) + 2 * Number(isTyped || at > 0);
    // Of several macros in a row, the last has the body.
    if (rank > bestRank || (rank === bestRank && !isClear)) [best, bestRank] = [word, rank];
  }
  // `LIST_OF(item) items;`
  const isType = best?.isMacro && stop !== "{" && words.slice(words.indexOf(best)).some(({ isMacro }) => !isMacro);
  return isType ? undefined : best;
}

/** `typeStart` is where a type that is made of keywords stands. */
function variableName(words: Word[], typeStart: number | undefined): Word | undefined {
  const pointed = words.filter(({ isAfterPointer }) => isAfterPointer);
  const typed = typeStart === undefined ? words.slice(1) : words.filter(({ start }) => start >= typeStart);
  const bare = (pointed.length > 0 ? pointed : typed).filter(({ group }) => group === undefined);
  const plain = bare.filter(({ isMacro }) => !isMacro);
  const followsType = pointed.length > 0 || typeStart !== undefined;
  // The only plain word of `API Limit MAX` is its type.
  const name = followsType ? plain[0] : plain.length > 1 || !words[0]?.isMacro ? plain.at(-1) : undefined;
  return name ?? bare.findLast(({ text }) => !text.startsWith("_")) ?? bare[0];
}

function typeName(words: Word[], called: Word | undefined): Word | undefined {
  const bare = words.filter(({ group }) => group === undefined);
  // `EXPORT(int) f(void)`, but not one macro after another.
  const isWrapped = !called?.isMacro || looksLikeParameters(called);
  return bare.findLast(({ isMacro }) => !isMacro) ?? bare.at(-1) ?? words.findLast((word) => word.isMacro && isWrapped);
}
