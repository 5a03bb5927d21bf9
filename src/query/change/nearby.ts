// Finding the functions in all of a long file would take most of an edit's time. The index knows where one starts, and
// so where the text can be cut without landing in a string or a comment.
import { languageOf } from "../../languages";
import { OPENS_SCOPE } from "../../languages/signatures/heads";
import type { Index } from "../../read-model/index";
import { linesHash } from "../../store/symbols";
import type { Revision } from "./revision";

interface Indexed {
  name: string;
  startLine: number;
  endLine: number;
  hash: number;
}

const MIN_CUT_CHARS = 4000;
const FUNCTIONS = `SELECT owner || '.' || name AS name, start_line AS startLine, end_line AS endLine, lines_hash AS hash
  FROM symbols WHERE file_id = (SELECT id FROM files WHERE path = ?) AND kind IN ('function', 'method')
  ORDER BY position LIMIT 5000`;

/** Gives both versions their `nearby`, if the index has one of them. */
export function withNearby({ code }: Index, revision: Revision): Revision {
  const { before, after } = revision;
  const [first] = before.changed[0] ?? [];
  if (!before.text || !after.text || first === undefined || before.text.length < MIN_CUT_CHARS) return revision;
  // Code between tags is only known by them.
  const scripts = languageOf(before.path)?.withoutMarkup?.(before.path, before.text);
  if (scripts !== undefined && scripts !== before.text) return revision;
  const functions = code.all<Indexed>(FUNCTIONS, before.path);
  const outermost: Indexed[] = [];
  for (const each of functions) if (each.startLine > (outermost.at(-1)?.endLine ?? 0)) outermost.push(each);

  for (const { changed, lines } of [before, after]) {
    const above = outermost.findLast(({ startLine }) => startLine < first);
    const below = outermost.find(({ startLine }) => startLine > (changed.at(-1)?.[1] ?? 0) + 1);
    const isIntact = (each?: Indexed): boolean => !each || linesHash(lines, each.startLine, each.endLine) === each.hash;
    if (!isIntact(above) || !isIntact(below)) continue;
    const [from, to] = [(above?.startLine ?? 1) - 1, (below?.startLine ?? lines.length + 1) - 1];
    const { inside = [], outside = [] } = Object.groupBy(functions, ({ startLine }) =>
      startLine > from && startLine <= to ? "inside" : "outside",
    );
    // Overloads are judged together.
    const names = new Set(inside.map(({ name }) => name));
    if (outside.some(({ name }) => names.has(name))) break;
    const top = scopesAbove(lines, from);
    const nearbyIn = (own: string[]): string => top + own.slice(from, own.length - (lines.length - to)).join("\n");
    return {
      before: { ...before, nearby: nearbyIn(before.lines) },
      after: { ...after, nearby: nearbyIn(after.lines) },
    };
  }
  return revision;
}

/** As many lines as there are above that one. All are empty but those that open what it stands in. */
function scopesAbove(lines: string[], from: number): string {
  const kept = new Array<string>(from + 1).fill("");
  for (let at = from - 1, depth = lines[from]?.search(/\S/) ?? 0; at >= 0 && depth > 0; at--) {
    const line = lines[at] as string;
    const indent = line.search(/\S/);
    if (indent < 0 || indent >= depth || !OPENS_SCOPE.test(line)) continue;
    kept[at] = line;
    depth = indent;
  }
  return kept.join("\n");
}
