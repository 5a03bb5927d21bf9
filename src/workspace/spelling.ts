// Suggestions for what a misspelt word was meant to be.
import { distance } from "fastest-levenshtein";
import { type Fields, matchChoice } from "./toml";

function closest(word: string, candidates: Iterable<string>): string | undefined {
  const allowed = word.length < 4 ? 1 : 2;
  return [...candidates]
    .map((candidate) => ({ candidate, edits: distance(word.toLowerCase(), candidate.toLowerCase()) }))
    .filter(({ edits }) => edits <= allowed)
    .sort((a, b) => a.edits - b.edits)[0]?.candidate;
}

/** A sentence to append, or nothing. */
export function didYouMean(word: string, candidates: Iterable<string>): string {
  const suggestion = closest(word, candidates);
  return suggestion ? ` Did you mean ${suggestion}?` : "";
}

export interface UnusedKey {
  key: string;
  /** `file:line`. */
  where: string;
  suggestion: string | undefined;
}

/** The keys that nobody asked for, each with the key it resembles or the table it belongs in. */
export function unusedKeys(document: Fields): UnusedKey[] {
  const tables = [document, ...document.children];
  return tables.flatMap((table) =>
    Object.keys(table.values)
      .filter((key) => !matchChoice(key, [...table.asked]))
      .map((key) => {
        const similar = closest(key, table.asked);
        const home = similar ? table : tables.find(({ asked }) => asked.has(key));
        return { key: table.prefix + key, where: table.where(key), suggestion: home && home.prefix + (similar ?? key) };
      }),
  );
}
