// What the indexer refuses. Each limit lies above what people write by hand, and `doctor` names the files it stops.

export const MAX_SOURCE_BYTES = 32 << 20;
/** Larger text that is not source code is data, which would only crowd the lexical lane. */
export const MAX_TEXT_BYTES = 1 << 20;
/** Memory grows with the lines, however short they are. */
export const MAX_LINES = 300_000;
/** A file whose lines are longer than this on average is minified. One long line among ordinary ones is fine. */
export const MAX_MEAN_LINE_CHARS = 1000;

export function parseDeadlineMs(characters: number): number {
  return 5000 + characters / 200;
}

export function isMinified(characters: number, lines: number): boolean {
  return characters > MAX_MEAN_LINE_CHARS * Math.max(lines, 4);
}
