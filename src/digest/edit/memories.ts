// The memories at an edit: on the symbols that it falls inside, on the types that hold them, and on the file.

import { languageOf } from "../../languages";
import { type Index, isBehind } from "../../query/index";
import type { Store } from "../../store/store";
import { type LineRange, mentionsInFile } from "../file-memories";
import type { Mention } from "../memory-lines";
import { EVERY_LINE, type Revision } from "./revisions";

export function mentionsAtEdit(index: Index, memories: Store, revision: Revision, isApplied: boolean): Mention[] {
  const { before, after } = revision;
  const former = before.text === undefined ? [EVERY_LINE] : withContinuedBlocks(revision);
  // Where the old text is lost, an index that is behind still tells the changed symbols from the others.
  const isToldByIndex = before.text === undefined && isBehind(index, after.path);
  const present = isToldByIndex ? [] : isApplied ? after.changed : former;
  // A directory's memories come with reading and searching, and say nothing about this edit.
  return [...new Set([before.path, after.path])]
    .flatMap((path) => mentionsInFile(index, memories, path, present, former))
    .filter(({ withBody }) => withBody)
    .sort((a, b) => depthOf(b) - depthOf(a));
}

/** A method comes before its class, and a file last. */
function depthOf({ anchor = "", hasChanged }: Mention): number {
  return hasChanged ? anchor.split(".").length : 0;
}

/** Where indentation ends a body, a statement that is added after its last line is inside it. */
function withContinuedBlocks({ before, after }: Revision): LineRange[] {
  if (!languageOf(before.path)?.indentsBlocks) return before.changed;
  const [was = [], is = []] = [before.text?.split("\n"), after.text?.split("\n")];
  return before.changed.map(([first, last], at) => {
    const [from = 1, to = 0] = after.changed[at] ?? [];
    const added = is.slice(from - 1, to).find((line) => line.trim() !== "") ?? "";
    if (last >= first || !/^\s+(?!\s|@|#|(?:async +)?def |class )/.test(added)) return [first, last];
    const above = was.slice(0, last).findLastIndex((line) => line.trim() !== "") + 1;
    return [above, above];
  });
}
