// The part of a type that a memory speaks of. A memory that names some of its members is not made stale by a change in
// a function that has nothing to do with them. One that names none may be about any of it.
// Memory files hold the hash, so for a given type and text it must never change.
import { mix } from "../languages/fingerprint";
import { hashOf } from "../languages/tokens";
import { type FullRef, nameOf } from "../read-model/ref";
import { meantBy } from "../read-model/select";
import { isFunction } from "../store/symbols";
import { readInside } from "../workspace/boundary";
import { decodeText } from "../workspace/text";
import type { Defined, Definitions } from "./definitions";
import type { Memory } from "./memory";

export type MemoryText = Pick<Memory, "title" | "body" | "triggers">;
export type Confirmed = MemoryText & Pick<Memory, "fingerprints">;
/** The text of the file in which some definitions stand. */
export type SourceOf = (path: string) => string;

const MAX_FILE_BYTES = 8 << 20;
const NAME = /[\p{L}\p{N}_$]+/gu;
/** What tells a name from a word of the prose. */
const NAMINGS = [
  /`[^`\n]+`/g,
  // .total, ::total, #total and total()
  /(?:(?<!\.)\.|::|#)[\w$]+|(?<![\w$])[\w$]+\(/g,
  // subTotal, sub_total, and Total in the middle of a sentence
  /(?<![\w$])[\w$]*(?:[a-z][A-Z]|_)[\w$]*|(?<=[a-z,] )[A-Z]\w+/g,
  // the total method
  /\b\w+(?= (?:method|function|field|property)\b)/g,
];
/** They give the fields their first values, as the frame does in other types. */
const CONSTRUCTORS = ["constructor", "__construct", "__init__", "__post_init__", "init", "initialize"];

export function sourcesIn(root: string): SourceOf {
  return (path) => decodeText(readInside(root, path, MAX_FILE_BYTES)?.bytes ?? new Uint8Array());
}

/** An entry of the memory's `fingerprints`. Undefined unless the symbol is a type of which the text names members. */
export function focusEntry(
  definitions: Definitions,
  sourceOf: SourceOf,
  ref: string,
  symbol: FullRef,
  text: MemoryText,
): string | undefined {
  const [type, ...namesakes] = meantBy(symbol, definitions.inFile(symbol.path));
  const hash = type && namesakes.length === 0 ? focusHash(definitions, sourceOf, type, text) : undefined;
  return hash === undefined ? undefined : `${ref} focus1:${(hash >>> 0).toString(16).padStart(8, "0")}`;
}

/** Whether all that the memory speaks of is as it was confirmed. `symbol` is where `recorded` is now. */
export function isFocusIntact(
  definitions: Definitions,
  sourceOf: SourceOf,
  recorded: string,
  symbol: FullRef,
  memory: Confirmed,
): boolean {
  // A merge can leave one from each side.
  const confirmed = memory.fingerprints.filter((entry) => entry.startsWith(`${recorded} focus1:`));
  return confirmed.length === 1 && confirmed[0] === focusEntry(definitions, sourceOf, recorded, symbol, memory);
}

function focusHash(definitions: Definitions, sourceOf: SourceOf, type: Defined, text: MemoryText): number | undefined {
  if (type.frameHash === null) return undefined;
  const members = definitions
    .inFile(type.path)
    .filter(({ qualified }) => qualified.startsWith(`${type.qualified}.`))
    .filter(({ line }) => line >= type.startLine && line <= type.endLine);
  const prose = [text.title, text.body, ...text.triggers.map((trigger) => `\`${trigger}\``)].join("\n");
  const spelt = namesIn(NAMINGS.flatMap((naming) => prose.match(naming) ?? []).join(" "));
  const memberNames = new Set(members.map(nameOf).flatMap((name) => name.match(NAME) ?? []));
  for (const names of [spelt, memberNames]) names.delete(nameOf(type));
  if (spelt.isDisjointFrom(memberNames)) return undefined;

  const lines = sourceOf(type.path).split("\n");
  if (lines.length < type.endLine) return undefined;
  const functions = members.filter(isFunction).map((member) => ({
    member,
    name: nameOf(member).match(NAME)?.[0] ?? "",
    mentions: namesIn(lines.slice(member.startLine - 1, member.endLine).join("\n")),
  }));
  // Once there is a focus, a plain word can only widen it.
  const named = spelt.union(namesIn(prose).intersection(memberNames));
  const watched = new Set(functions.filter(({ name }) => named.has(name)));
  for (const { mentions } of watched) {
    for (const callee of functions) if (mentions.has(callee.name)) watched.add(callee);
  }
  for (const other of functions) {
    const isConstructor = other.name === nameOf(type) || CONSTRUCTORS.includes(other.name);
    if (isConstructor || !other.mentions.isDisjointFrom(named)) watched.add(other);
  }
  // Sorted, and without the type's own name, so that neither reordering nor renaming it is a change.
  const hashes = [...watched].map(({ member, name }) =>
    mix(name === nameOf(type) ? 0 : hashOf(name), member.maskedHash),
  );
  return hashes.sort((a, b) => a - b).reduce((all, hash) => mix(all, hash), type.frameHash);
}

function namesIn(text: string): Set<string> {
  return new Set(text.match(NAME));
}
