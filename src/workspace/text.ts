// Bytes to text, and text as it may be shown.
import { withoutColours, withoutInvisible } from "./visible";

/** Reads UTF-8, UTF-16 with a byte-order mark, or else Windows-1252. Lines end in `\n`. */
export function decodeText(bytes: Uint8Array): string {
  const text = decode(bytes);
  if (!text.includes("\r")) return text;
  // Beside line feeds, a lone carriage return starts no line for grep or git.
  return text.replace(text.includes("\n") ? /\r\n/g : /\r/g, "\n");
}

function decode(bytes: Uint8Array): string {
  const mark = ((bytes[0] ?? 0) << 8) | (bytes[1] ?? 0);
  const encoding = mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding as Bun.Encoding, { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** 48 bits, so that it is exact as a number and short in SQLite. */
export function contentHash(content: string | Uint8Array): number {
  return Number(BigInt.asIntN(48, Bun.hash.wyhash(content)));
}

export function shortHash(text: string): string {
  return Math.abs(contentHash(text)).toString(36);
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is removed
const CONTROLS = /[\x00-\x1f\x7f-\x9f\u2028\u2029]/;
// Hosts wrap text in tags with compound names, like `system-reminder`, or these few. HTML, JSX and generics stay as they are.
const HOST_TAG =
  /<(?=\||system[-_>]|\s*\/\s*(?:[a-z]+[-_:]|(?:system|developer|user|human|assistant|instructions|context|content|file|output|result)\b))/gi;

/** Stored text on one line, without control or invisible characters, or anything that could close a host's wrapper tags. */
export function oneLine(text: string): string {
  // Spaces inside a line are kept, since they may belong to a path or a string.
  const line = withoutInvisible(withoutColours(text))
    .split(CONTROLS)
    .map((piece) => piece.trim())
    .filter(Boolean)
    .join(" ");
  return line.includes("<") ? line.replace(HOST_TAG, "‹") : line;
}

const EXCERPT = { chars: 100, lead: 30 };

/** A line of a file, short and without its indentation, but with the character at `at`. */
export function excerptOf(line: string, at: number): string {
  const isFarIn = at - line.search(/\S/) > EXCERPT.chars - EXCERPT.lead;
  const text = isFarIn ? `…${line.slice(at - EXCERPT.lead)}` : line;
  return clip(oneLine(text.slice(0, 1000)), EXCERPT.chars).toWellFormed();
}

export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  const cut = text.slice(0, Math.max(0, length - 1));
  const space = cut.lastIndexOf(" ");
  return `${space > length * 0.75 ? cut.slice(0, space) : cut.replace(/[\ud800-\udbff]$/, "")}…`;
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}
