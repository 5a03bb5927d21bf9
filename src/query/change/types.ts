// The heads of a file's types. They have no signature, so a type is only ever renamed, removed or moved.
import type { Head, HeadFinder } from "../../languages/signatures/heads";
import { endOfStatement } from "../../languages/ties";
import type { LineRange } from "../../read-model/contact";
import { changedText, type Revision, type Version } from "./revision";

export interface TypeHead extends Head {
  isType: true;
}

/** What follows the name tells a definition from `struct stat *info` and from an import's `type Cart,`. */
const DEFINES_TYPE =
  /^\s*(?:[@\w()]+ ){0,6}?(?:(?:class|struct|interface|enum|trait|protocol|record|object) (?:\w+::)*(\w+)(?= ?[{(<[@]| ?:(?!:)| *$| (?:extends|implements|final|where|private|internal)\b)|type(?:alias)? (\w+)(?= ?[=<[]| (?!as\b|from\b)\w))/;
export const DEFAULT_EXPORT = "export default";
const MAX_TYPES = 200;

export function isTypeHead(head: Head): head is TypeHead {
  return "isType" in head;
}

export function typeDefinedOn(line: string): string | undefined {
  return DEFINES_TYPE.exec(line)?.slice(1).find(Boolean);
}

/** Each old name with its new one. A signature that only follows such a renaming is as it was. */
export function renamedTypesIn({ before, after }: Revision): [string, string][] {
  const namesIn = (version: Version): Set<string> =>
    new Set(
      changedText(version)
        .split("\n")
        .flatMap((line) => typeDefinedOn(line) ?? []),
    );
  const [was, is] = [namesIn(before), namesIn(after)];
  const [gone, come] = [[...was.difference(is)], [...is.difference(was)]];
  return gone.length === come.length ? gone.map((name, at) => [name, come[at] ?? name]) : [];
}

/** Those that start on these lines. One whose constructor is among the `functions` is known by that. */
export function typeHeads(finder: HeadFinder, ranges: LineRange[], functions: Head[]): TypeHead[] {
  const taken = new Set(functions.map(({ name, lines }) => `${name} ${lines[0]}`));
  const found = ranges.flatMap(([first, last]) =>
    finder
      .codeOn(first, last)
      .split("\n")
      .flatMap((code, at) => {
        const [name, line] = [typeDefinedOn(code), first + at];
        if (!name || taken.has(`${name} ${line}`)) return [];
        // No other modifier of a type is judged.
        return { name, line, lead: code.includes(DEFAULT_EXPORT) ? DEFAULT_EXPORT : "" };
      }),
  );
  return found.slice(0, MAX_TYPES).map(({ name, line, lead }) => {
    const lines = finder.codeOn(line, line + 60).split("\n");
    const body = lines.slice(1, endOfStatement(lines, 1)).join("\n");
    return { isType: true, name, lines: [line, line], scope: "", lead, parameters: "", tail: "", body };
  });
}
