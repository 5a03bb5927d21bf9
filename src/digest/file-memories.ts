// The memories that are bound to some part of a file.
import { definitionsAt } from "../query/definitions";
import type { Index } from "../query/index";
import { memoriesInside } from "../query/recall";
import type { Store } from "../store/store";
import { lineage, parentOf } from "../workspace/paths";
import { type Mention, mentionsOf } from "./memory-lines";

export type LineRange = [first: number, last: number];

/**
 * On the symbols that touch the ranges, or on any without them; then on the file; then on the directories above it.
 * A symbol that was edited since it was indexed has only its old lines, and those are held against `formerRanges`.
 */
export function mentionsInFile(
  index: Index,
  memories: Store,
  path: string,
  ranges?: LineRange[],
  formerRanges = ranges,
): Mention[] {
  return [
    ...onSymbols(index, memories, path, ranges, formerRanges),
    ...mentionsOf(memories, "path", [path], true),
    ...mentionsOf(memories, "path", lineage(parentOf(path)), false),
  ];
}

function onSymbols(
  { code, disk }: Index,
  memories: Store,
  path: string,
  ranges?: LineRange[],
  formerRanges?: LineRange[],
): Mention[] {
  return memoriesInside(memories, path).flatMap((candidate) => {
    const anchor = candidate.key.slice(`${path}::`.length);
    const places = definitionsAt(code, path, anchor).map((indexed) => ({ indexed, located: disk.locate(indexed) }));
    const isTouched = places.some(({ indexed, located }) => {
      const { startLine, endLine } = located ?? indexed;
      return (located ? ranges : formerRanges)?.some(([first, last]) => first <= endLine && last >= startLine);
    });
    const hasChanged = (): boolean => places.length === 0 || places.some(({ located }) => !located);
    return ranges && !isTouched ? [] : { ...candidate, anchor, withBody: true, hasChanged };
  });
}
