// Turns the patterns of a search into branches, each with its literal text and the names in it.

import { isFileName, MIN_NAME_CHARS, toName, WORD_CHARACTERS } from "./identifiers";
import { readNames } from "./names";
import { asCode, literalsOf, MAX_BRANCHES, MAX_PATTERN_CHARS, scanRegex } from "./regex";
import type { Branch, Dialect, Search } from "./search";

export const MAX_NAMES = 32;
const MAX_PATTERNS = 32;

/** Without `splitPatterns` the base rule stands alone, and each pattern is one branch. */
export function readBranches(search: Search, splitPatterns: boolean): Branch[] {
  const patterns = search.patterns.slice(0, MAX_PATTERNS).filter((pattern) => !search.expanded?.includes(pattern));
  const branches: Branch[] = [];
  for (const pattern of patterns) {
    if (branches.length >= MAX_BRANCHES) break;
    branches.push(...(splitPatterns ? splitBranches(pattern, search.dialect) : [baseBranch(pattern, search.dialect)]));
  }
  const hasCapital = ({ literals }: Branch): boolean => literals.some((run) => run !== run.toLowerCase());
  const ignoreCase = search.casing === "insensitive" || (search.casing === "smart" && !branches.some(hasCapital));
  const kept = new Set<string>();
  return branches
    .filter(({ literals }) => literals.length > 0)
    .slice(0, MAX_BRANCHES)
    .map((branch) => ({
      literals: branch.literals,
      names: branch.names.filter(({ text }) => kept.has(text) || (kept.size < MAX_NAMES && kept.add(text))),
      ignoreCase: ignoreCase || branch.ignoreCase,
    }));
}

function splitBranches(pattern: string, dialect: Dialect): Branch[] {
  // Whoever ends `def empty?` with a question mark means Ruby's, not an optional `y`.
  const hasOperator = (dialect === "perl" || dialect === "extended") && pattern.includes("?");
  const meant = hasOperator ? pattern.replace(/(\bdef [\w.\\]{0,80}\w)\?(?=\||$)/g, "$1\\?") : pattern;
  const { alternatives, ignoreCase } = scanRegex(meant, dialect);
  return alternatives.map((alternative) => ({
    literals: literalsOf(alternative),
    names: readNames(asCode(alternative)),
    ignoreCase,
  }));
}

/** Metacharacters become spaces, but `.` and `::` inside an identifier stay. What is left must be one identifier. */
function baseBranch(whole: string, dialect: Dialect): Branch {
  const pattern = whole.length > MAX_PATTERN_CHARS ? "" : whole;
  const flags = dialect === "fixed" ? "" : (/^\(\?[a-z]+\)/.exec(pattern)?.[0] ?? "");
  const literals = pattern
    .slice(flags.length)
    .replace(/\\(.)/gs, (_, escaped: string) => (/[A-Za-z<>]/.test(escaped) ? " " : escaped))
    .split(/[\s\\^$*+?()[\]{}|]|\.{2,}/)
    .map((word) => word.replace(/^(?:\.|::)|(?:\.|::)$/g, ""))
    .filter((word) => word !== "");
  const [word = ""] = literals;
  const identifier = new RegExp(`^[${WORD_CHARACTERS}]+(?:(?:\\.|::)[${WORD_CHARACTERS}]+)*$`);
  const isName = literals.length === 1 && word.length >= MIN_NAME_CHARS && identifier.test(word) && !isFileName(word);
  const name = isName ? toName(word, "whole") : undefined;
  return { literals, names: name ? [name] : [], ignoreCase: flags.includes("i") };
}
