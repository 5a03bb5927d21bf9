// The heads of a file's types. They have no signature, so a type is only ever renamed, removed or moved.
import type { Head, HeadFinder } from "../../languages/signatures/heads";
import { endOfStatement } from "../../languages/ties";
import type { LineRange } from "../../read-model/contact";

export interface TypeHead extends Head {
  isType: true;
}

/** What follows the name tells a definition from `struct stat *info` and from an import's `type Cart,`. */
const DEFINES_TYPE =
  /^\s*((?:[@\w()]+ ){0,6}?)(?:(?:class|struct|interface|enum|trait|protocol|record|object) (\w+)(?= ?[{(<:[]| *$| (?:extends|implements|final|where)\b)|type(?:alias)? (\w+)(?= ?[=<[]| (?!as\b|from\b)\w))/;
export const DEFAULT_EXPORT = "export default";
const MAX_TYPES = 200;

export function isTypeHead(head: Head): head is TypeHead {
  return "isType" in head;
}

/** Those that start on these lines. One whose constructor is among the `functions` is known by that. */
export function typeHeads(finder: HeadFinder, ranges: LineRange[], functions: Head[]): TypeHead[] {
  const found = ranges.flatMap(([first, last]) =>
    finder
      .codeOn(first, last)
      .split("\n")
      .flatMap((code, at) => {
        const [, lead = "", ...names] = DEFINES_TYPE.exec(code) ?? [];
        const [name, line] = [names.find(Boolean), first + at];
        if (!name || functions.some((each) => each.name === name && each.lines[0] === line)) return [];
        // No other modifier of a type is judged.
        return { name, line, lead: lead.includes(DEFAULT_EXPORT) ? DEFAULT_EXPORT : "" };
      }),
  );
  return found.slice(0, MAX_TYPES).map(({ name, line, lead }) => {
    const lines = finder.codeOn(line, line + 60).split("\n");
    const body = lines.slice(1, endOfStatement(lines, 1)).join("\n");
    return { isType: true, name, lines: [line, line], scope: "", lead, parameters: "", tail: "", body };
  });
}
