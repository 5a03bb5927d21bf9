// The code that an edit meets.
import { languageOf } from "../../languages";
import { changedText, type Revision } from "../../query/change/revision";
import { type Contact, EVERY_LINE, type LineRange } from "../../read-model/contact";
import { type Index, isBehind } from "../../read-model/index";

export function contactsOf(index: Index, revision: Revision, isApplied: boolean): Contact[] {
  const { before, after } = revision;
  const formerLines = before.text === undefined ? [EVERY_LINE] : withContinuedBlocks(revision);
  // Where the old text is lost, an index that is behind still tells the changed symbols from the others.
  const isToldByIndex = before.text === undefined && isBehind(index, after.path);
  const lines = isToldByIndex ? [] : isApplied ? after.changed : formerLines;
  return [
    ...[...new Set([before.path, after.path])].map((path): Contact => ({ how: "edited", path, lines, formerLines })),
    { how: "edited", text: changedText(after), formerText: changedText(before) },
  ];
}

/** Where indentation ends a body, a statement that is added after its last line is inside it. */
function withContinuedBlocks({ before, after }: Revision): LineRange[] {
  if (!languageOf(before.path)?.indentsBlocks) return before.changed;
  return before.changed.map(([first, last], at) => {
    const [from = 1, to = 0] = after.changed[at] ?? [];
    const added = after.lines.slice(from - 1, to).find((line) => line.trim() !== "") ?? "";
    if (last >= first || !/^\s+(?!\s|@|#|(?:async +)?def |class )/.test(added)) return [first, last];
    const above = before.lines.slice(0, last).findLastIndex((line) => line.trim() !== "") + 1;
    return [above, above];
  });
}
