// A position in a text that a parser moves forward.

export interface Cursor {
  readonly source: string;
  at: number;
}

/** Moves past a match of a sticky pattern, if there is one here. */
export function takeMatch(cursor: Cursor, sticky: RegExp): RegExpExecArray | null {
  sticky.lastIndex = cursor.at;
  const match = sticky.exec(cursor.source);
  if (match) cursor.at = sticky.lastIndex;
  return match;
}

export function takeText(cursor: Cursor, text: string): boolean {
  const isThere = cursor.source.startsWith(text, cursor.at);
  if (isThere) cursor.at += text.length;
  return isThere;
}
