// Valid TypeScript that the grammar rejects, and would lose whole files to.

/** Variance annotations, and the `type` of `export type *`. */
const UNKNOWN_KEYWORD =
  /(?<=[<,]\s{0,40})(?:in out|in|out)(?= [A-Z]\w*\s*(?:[,>=]|extends))|(?<=^export )type(?= \*)/gm;
/** A template literal type cannot hold an escaped backtick. */
const ESCAPE = /\\[\\`]/g;
const GENERIC_SIGNATURE = /[ \t](?=<(?:const )?[A-Z\r\n])(?<=\n[ \t]+)/g;

/** The last two characters of code before an offset, past block comments and whole-line comments. */
function codeBefore(source: string, offset: number): string {
  let end = offset;
  for (;;) {
    while (end > 0 && source.charCodeAt(end - 1) <= 32) end--;
    const lineStart = source.lastIndexOf("\n", end - 1) + 1;
    if (source.endsWith("*/", end)) end = Math.max(0, source.lastIndexOf("/*", end - 3));
    else if (end > 0 && /^\s*\/\//.test(source.slice(lineStart, end))) end = lineStart;
    else return source.slice(Math.max(0, end - 2), end);
  }
}

export function repair(source: string): string {
  // Without a semicolon, a generic call signature is read as type arguments of the line before it.
  const separate = (space: string, offset: number): string =>
    /[\w\])}"']$|[^=]>$/.test(codeBefore(source, offset)) ? ";" : space;
  return source
    .replace(ESCAPE, "__")
    .replace(GENERIC_SIGNATURE, separate)
    .replace(UNKNOWN_KEYWORD, (word) => " ".repeat(word.length));
}
