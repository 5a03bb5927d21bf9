// Cuts lists of parameters, arguments and types at their outermost separators.
import { BracketedCode } from "../bracketed-code";
import type { Dialect } from "../core/dialect";
import type { WrittenParameter } from "./syntax";

const MAX_TYPE_CHARS = 1000;

/** `separator` is sticky. The pieces are trimmed, and may be empty. */
export function splitOutermost({ functions }: Dialect, text: string, separator: RegExp): string[] {
  const code = new BracketedCode(text, functions.prose);
  const pieces: string[] = [];
  let start = 0;
  for (let at = 0; at < text.length; ) {
    const next = code.past(separator, at);
    if (next) {
      pieces.push(text.slice(start, at));
      start = next;
    }
    at = next || (text[at + 1] === " " && text[at - 1] === " " ? code.skip(at) : code.skipTyped(at, MAX_TYPE_CHARS));
  }
  return [...pieces, text.slice(start)].map((piece) => piece.trim());
}

export function writtenParameters(dialect: Dialect, list: string, separator = /,/y): WrittenParameter[] {
  return splitOutermost(dialect, list, separator)
    .filter(Boolean)
    .map((item) => {
      const [head = "", ...value] = splitOutermost(dialect, item, /=(?!>)/y);
      const [declared = "", ...annotation] = splitOutermost(dialect, head, /(?<!:|@\w{1,9}):(?!:)/y);
      return {
        declared,
        annotation: annotation.length > 0 ? annotation.join(":") : undefined,
        hasDefault: value.length > 0,
      };
    });
}

const MAX_CALL_LINES = 60;

/** The call of `name` that starts on a line. Undefined if there is none in parentheses. */
export function callOn(
  dialect: Dialect,
  lines: string[],
  line: number,
  name: string,
): { lastLine: number; args: string[] } | undefined {
  const first = lines[line - 1] ?? "";
  const text = [first, ...lines.slice(line, line + MAX_CALL_LINES)].join("\n").slice(0, 100 * MAX_CALL_LINES);
  const code = new BracketedCode(text, dialect.functions.prose);
  for (let at = first.indexOf(name); at >= 0; at = first.indexOf(name, at + 1)) {
    const end = at + name.length;
    const open = text[end] === "<" ? code.skipTyped(end, MAX_TYPE_CHARS) : end;
    const close = code.skip(open);
    if (code.text[open] !== "(" || close === open + 1 || /\w/.test(first[at - 1] ?? "")) continue;
    // The quotes that fill a string would be read again as strings of other lengths.
    const list = code.text.slice(open + 1, close - 1).replaceAll('"', "0");
    return {
      lastLine: line + text.slice(0, close).split("\n").length - 1,
      args: splitOutermost(dialect, list, /,/y).filter(Boolean),
    };
  }
  return undefined;
}
