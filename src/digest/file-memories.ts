// The memories that are bound to some part of a file.
import { definitionAt } from "../query/definitions";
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
    const indexed = definitionAt(code, path, anchor);
    const located = indexed && disk.locate(indexed);
    const symbol = located ?? indexed;
    const isTouched = (located ? ranges : formerRanges)?.some(
      ([first, last]) => symbol && first <= symbol.endLine && last >= symbol.startLine,
    );
    return isTouched === false ? [] : { ...candidate, anchor, withBody: true, hasChanged: () => !located };
  });
}
