// Lines and signatures, from offsets.
import type { Span } from "../facts";

const MAX_SIGNATURE = 160;
/** Enough source for a signature, however it is indented. */
const SIGNATURE_WINDOW = 800;

/** How many items of a sorted list lie at or before an offset. */
function countUpTo(offsets: readonly number[], offset: number): number {
  let low = 0;
  let high = offsets.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((offsets[middle] ?? 0) <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

export class SourceText {
  private readonly lineStarts = [0];
  private readonly commentStarts: number[];

  constructor(
    readonly source: string,
    private readonly comments: readonly Span[],
  ) {
    for (let at = source.indexOf("\n"); at >= 0; at = source.indexOf("\n", at + 1)) this.lineStarts.push(at + 1);
    this.commentStarts = comments.map(({ start }) => start);
  }

  lineAt(offset: number): number {
    return countUpTo(this.lineStarts, offset);
  }

  /** The offset of a line, or the end if there are not so many. */
  startOf(line: number): number {
    return this.lineStarts[line - 1] ?? this.source.length;
  }

  /** The text of a range on one line, without comments or the punctuation that leads to a body. */
  signature(start: number, end: number): string {
    let text = "";
    let at = start;
    for (let next = countUpTo(this.commentStarts, start); at < end && text.length < SIGNATURE_WINDOW; next++) {
      const comment = this.comments[next];
      text += this.source.slice(at, Math.min(comment?.start ?? end, end, at + SIGNATURE_WINDOW));
      at = comment?.end ?? end;
    }
    const line = text
      .replace(/\s+/g, " ")
      // A name may stand in parentheses, as in `(*handler)(int)`.
      .replace(/^(\w+)\)/, "$1")
      .replace(/(?<=[([]) |,? (?=[)\]])/g, "")
      .replace(/ ?(=>|[{:;,=])? ?$/, "");
    return line.length > MAX_SIGNATURE ? `${line.slice(0, MAX_SIGNATURE - 1).replace(/[\ud800-\udbff]$/, "")}…` : line;
  }
}
