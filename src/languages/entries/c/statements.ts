// Mends the commonest uses of macros inside functions. The parser recovers from them, but slowly and not always.
import { MAX_LOOKAROUND } from "./heads";
import { isKeyword } from "./words";

/** The `struct` of `container_of(p, struct item, link)`, and the `__user` of `char __user *`. */
const UNREADABLE =
  /([,(]\s*)(?:struct|union|enum)(?=\s+\w+\s*,)|(\b(?:void|char|int|long|struct \w+) )__[a-z]+(?= ?\*)/g;
/** Where a statement starts right after a parenthesis, or a block after a word in capitals. */
const BEFORE_STATEMENT = /\)\s+[{}A-Za-z_]|[A-Z]\s+\{/g;

export function withPlainArguments(code: string): string {
  return code.replace(UNREADABLE, (all, comma?: string, type?: string) => (comma ?? type ?? "").padEnd(all.length));
}

/** The offsets of the spaces that should be semicolons: after `for_each(item, list)`, `LOG_ENTRY()` and `TRY`. */
export function missingSemicolons(code: string, start: number, end: number): number[] {
  const body = code.slice(start, end);
  const offsets: number[] = [];
  for (const { index } of body.matchAll(BEFORE_STATEMENT)) {
    let open = body[index] === ")" ? index : index + 1;
    for (let depth = index + 1 - open; depth > 0 && open > Math.max(0, index - MAX_LOOKAROUND); )
      depth += body[--open] === ")" ? 1 : body[open] === "(" ? -1 : 0;
    if (body[open - 1] === " ") open--;
    let nameStart = open;
    while (nameStart > 0 && /\w/.test(body[nameStart - 1] ?? "")) nameStart--;
    let before = nameStart - 1;
    while (before > 0 && body.charCodeAt(before) <= 32) before--;
    const isStatement = nameStart < open && ";{})".includes(body[before] ?? ".");
    if (isStatement && !isKeyword(body.slice(nameStart, open))) offsets.push(start + index + 1);
  }
  return offsets;
}
