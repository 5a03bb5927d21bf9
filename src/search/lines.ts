// Which lines of a file come through a row of filters.

import type { LineRange } from "../read-model/contact";
import type { FileRead } from "./search";

/** Ends a range that runs to the end of the file, however long that is. */
export const LAST_LINE = Number.MAX_SAFE_INTEGER;

/** In order and apart from each other. `lineCount` is called only for a filter that counts from the end. */
export function linesShown({ lines = [] }: Pick<FileRead, "lines">, lineCount: () => number): LineRange[] {
  const end = lines.some(({ ranges }) => ranges.some(countsFromEnd)) ? lineCount() : LAST_LINE;
  let shown = merged([[1, end]]);
  for (const { ranges } of lines) {
    const count = shown.reduce((sum, [first, last]) => sum + (last - first + 1), 0);
    const fromStart = (line: number): number => (line < 0 ? count + 1 + line : line);
    const wanted = merged(ranges.map(([first, last]) => [fromStart(first), fromStart(last)]));
    shown = merged(wanted.flatMap((range) => pick(shown, range)));
  }
  return shown;
}

export function countsFromEnd([first, last]: LineRange): boolean {
  return first < 0 || last < 0;
}

/** The lines outside ranges that count from the start. */
export function linesOutside(ranges: LineRange[]): LineRange[] {
  const inside = merged(ranges);
  const gaps = inside.map(([first], at): LineRange => [(inside[at - 1]?.[1] ?? 0) + 1, first - 1]);
  return merged([...gaps, [(inside.at(-1)?.[1] ?? 0) + 1, LAST_LINE]]);
}

/** The lines of the file that stand at these positions among those shown. */
function pick(shown: LineRange[], [from, to]: LineRange): LineRange[] {
  let passed = 0;
  return shown.map(([first, last]) => {
    const offset = first - 1 - passed;
    passed += last - first + 1;
    return [Math.max(first, from + offset), Math.min(last, to + offset)];
  });
}

function merged(ranges: LineRange[]): LineRange[] {
  const apart: LineRange[] = [];
  for (const [first, last] of ranges.filter(([first, last]) => first <= last).sort(([a], [b]) => a - b)) {
    const previous = apart.at(-1);
    if (previous && first <= previous[1] + 1) previous[1] = Math.max(previous[1], last);
    else apart.push([first, last]);
  }
  return apart;
}
