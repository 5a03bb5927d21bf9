// What flows through a pipe, and what becomes of it in a program that drops some of it.

import type { LineRange } from "../../read-model/contact";
import { countsFromEnd } from "../lines";
import type { LineFilter, Search } from "../search";

/** A set of files, as a search would be given it. */
export type Files = Pick<Search, "paths" | "globs" | "readsHidden" | "maxDepth" | "hasUnknownFilter">;

export interface Contents {
  holds: "contents";
  files: Files;
  directory: string | undefined;
  lines: LineFilter[];
  /** Only some of these lines are left, so no later filter can be counted on them. */
  isInexact?: boolean;
  landmark?: string;
}

export type Piece =
  | Contents
  | { holds: "hits"; search: Search; isFiltered?: boolean }
  /** PowerShell lists files as objects, which the next command opens, where another program lists text. */
  | { holds: "names"; files: Files; areObjects?: boolean }
  | { holds: "text"; text: string; expanded?: boolean }
  | { holds: "unknown" };

/** What one command after another has printed. */
export type Stream = readonly Piece[];

export const UNKNOWN: Stream = [{ holds: "unknown" }];

const MAX_PIECES = 128;
const MAX_FILTERS = 8;
const MANY_HITS = 5;

export function joined(streams: Stream[]): Stream {
  const pieces: Piece[] = [];
  for (const stream of streams) pieces.push(...stream.slice(0, MAX_PIECES - pieces.length));
  return pieces;
}

/** What is left after a program that keeps lines by their number. Without a filter, which it keeps is unknown. */
export function keepLines(stream: Stream, filter: LineFilter | undefined): Stream {
  return stream.map((piece, at): Piece => {
    if (piece.holds === "names") return { ...piece, files: { ...piece.files, hasUnknownFilter: true } };
    if (piece.holds === "hits" && !filter?.ranges.some(keepsMany)) return { ...piece, isFiltered: true };
    if (piece.holds !== "contents" || piece.isInexact) return piece;
    if (!filter || piece.lines.length >= MAX_FILTERS) return { ...piece, isInexact: true };
    const startsStream = at === 0 && piece.files.paths.every((path) => !/[*?{]/.test(path));
    const isExact = startsStream && (stream.length === 1 || !filter.ranges.some(countsFromEnd));
    // Wherever a file stands in the stream, `head` shows no more of it than it would of the file alone.
    const isBound = isExact || filter.ranges.every(([first, last]) => first === 1 && last > 0);
    return { ...piece, lines: isBound ? [...piece.lines, filter] : piece.lines, isInexact: !isExact };
  });
}

/** `| head -20` only guards against a flood of hits, whereas `| head -1` picks among them. */
function keepsMany([first, last]: LineRange): boolean {
  return first < 0 ? first <= -MANY_HITS : first === 1 && (last < 0 || last >= MANY_HITS);
}

/** What is left after a program that drops or shortens lines by what they say. */
export function filtered(stream: Stream): Stream {
  return stream.map((piece) => (piece.holds === "hits" ? { ...piece, isFiltered: true } : piece));
}

/** Notes a word of the pattern that a sed or awk script starts with, as in `/def total/,/^$/p`. */
export function withLandmark(stream: Stream, script: string): Stream {
  if (!script.startsWith("/")) return stream;
  const words = (script.split("/", 2)[1] ?? "").replace(/\\./g, " ").match(/\w+/g) ?? [];
  // Of `function total`, the name comes last.
  const landmark = words.findLast((word) => word.length >= 3);
  return stream.map((piece) => (piece.holds === "contents" && landmark ? { ...piece, landmark } : piece));
}

/** For a program after which a file's lines no longer read as that file. */
export function withoutContents(stream: Stream): Stream {
  return stream.map((piece) => (piece.holds === "contents" ? { holds: "unknown" } : piece));
}

/** The part of a stream that the command spells out. */
export function textOf(stream: Stream | undefined): string | undefined {
  const texts = (stream ?? []).flatMap((piece) => (piece.holds === "text" ? [piece.text] : []));
  return texts.length > 0 ? texts.join("") : undefined;
}

/** Undefined for none. Of several sets, only the paths can be told. */
export function unionOf(sets: Files[]): Files | undefined {
  if (sets.length <= 1) return sets[0];
  const isNarrowed = (set: Files): boolean =>
    set.globs.length > 0 || set.maxDepth !== undefined || !!set.hasUnknownFilter;
  const paths = sets.flatMap((set) => (set.paths.length > 0 ? set.paths : ["."]));
  return { paths: paths.slice(0, MAX_PIECES), globs: [], ...(sets.some(isNarrowed) && { hasUnknownFilter: true }) };
}
