// Whether a search's patterns match a line. No pattern can make that slow.

import { automatonOf, type MatchSpan } from "./matching/automaton";
import { parseRegex, type RegexNode } from "./matching/syntax";
import type { Search } from "./search";

/** Gives the first match in a line, which comes without its line feed. */
export type LineMatcher = (line: string) => MatchSpan | undefined;

const MAX_PATTERN_CHARS = 2048;
/** Of a text that a line must hold, this much tells lines apart, and bounds the work at each position. */
const MAX_CLUE_CHARS = 24;
const MAX_CLUES = 64;

/**
 * Undefined for patterns that cannot be judged: unknown, invalid, too large, or with back-references or lookaround.
 * `isInverted` is the caller's to apply. A matcher that has used up its allowance of steps matches nothing more.
 */
export function lineMatcher(
  search: Pick<Search, "patterns" | "expanded" | "dialect" | "casing" | "bounds">,
): LineMatcher | undefined {
  const { patterns, expanded, dialect, casing, bounds } = search;
  const all = patterns.join("\n");
  if (patterns.length === 0 || expanded?.length || all.length > MAX_PATTERN_CHARS) return undefined;
  try {
    const parsed = all.split("\n").map((pattern) => parseRegex(pattern, dialect));
    const ignoresCase = casing === "insensitive" || (casing === "smart" && !parsed.some((each) => each.hasCapital));
    const choice: RegexNode = { kind: "choice", parts: parsed.map(({ tree }) => tree) };
    const run = automatonOf(bounded(choice, bounds), ignoresCase, dialect !== "perl");
    const clues = cluesOf(choice);
    if (!clues) return (line) => run(line, 0);
    // Plain alternatives leave the built-in engine nothing to backtrack over, and it skips most lines far faster.
    const source = clues.texts.map((text) => text.slice(0, MAX_CLUE_CHARS).replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));
    const finder = new RegExp(source.join("|"), ignoresCase || (dialect === "perl" && all.includes("(?")) ? "i" : "");
    return (line) => {
      const at = line.search(finder);
      return at < 0 ? undefined : run(line, clues.areAtStart ? at : 0);
    };
  } catch {
    return undefined;
  }
}

function bounded(tree: RegexNode, bounds: Search["bounds"]): RegexNode {
  if (!bounds) return tree;
  const [before, after] = bounds === "line" ? (["start", "end"] as const) : (["noWordBefore", "noWordAfter"] as const);
  return { kind: "sequence", parts: [{ kind: "edge", edge: before }, tree, { kind: "edge", edge: after }] };
}

/** Every match holds one of these texts. */
interface Clues {
  texts: string[];
  /** Every match begins with one. */
  areAtStart: boolean;
}

function cluesOf(node: RegexNode): Clues | undefined {
  switch (node.kind) {
    case "text":
      return node.text === "" ? undefined : { texts: [node.text], areAtStart: true };
    case "repeat":
      return node.min > 0 ? cluesOf(node.part) : undefined;
    case "choice": {
      const each = node.parts.map(cluesOf);
      if (!each.every((clues) => clues !== undefined)) return undefined;
      const texts = each.flatMap((clues) => clues.texts);
      return texts.length > MAX_CLUES ? undefined : { texts, areAtStart: each.every((clues) => clues.areAtStart) };
    }
    case "sequence": {
      const shortest = (clues: Clues | undefined): number =>
        Math.min(...(clues?.texts ?? [""]).map((text) => text.length));
      const each = node.parts.filter(({ kind }) => kind !== "edge").map(cluesOf);
      const best = each.reduce((best, clues) => (shortest(clues) > shortest(best) ? clues : best), undefined);
      return best && { ...best, areAtStart: best.areAtStart && best === each[0] };
    }
    default:
      return undefined;
  }
}
