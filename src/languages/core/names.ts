// Which names and definitions have their uses recorded, and the words of a text that no grammar explains.
import { isInWord } from "../../store/words";
import type { Definition, References } from "../facts";

/** Numbers, and names in the case of constants, whose uses would outnumber all calls. */
const CONSTANT = /^\d|^[A-Z\d]*_[A-Z\d_]*$/;
const KINDS_WITH_USES = new Set(["function", "method", "class", "struct", "enum"]);
/** Enough to show how a file uses a name. Data repeats its keys without end. */
export const MAX_POSSIBLE_LINES = 3;

export const mayHaveUses = (name: string): boolean => !CONSTANT.test(name);

/** Whether its uses are recorded: it is a function or a type, or has a body as a computed property does. */
export function hasUsesRecorded({ name, kind, bodyStart }: Definition): boolean {
  return (KINDS_WITH_USES.has(kind) || (bodyStart !== undefined && kind !== "module")) && mayHaveUses(name);
}

/** Visits each word that starts at an offset which `explained` does not flag. */
export function forEachWord(
  text: string,
  explained: Uint8Array | undefined,
  visit: (word: string, line: number) => void,
): void {
  for (let start = 0, end = 0, line = 1; start < text.length; start = ++end) {
    while (end < text.length && isInWord(text.charCodeAt(end))) end++;
    const isWanted = end > start && !(explained && (explained[start] || isInMessage(text, start, end)));
    const word = isWanted ? text.slice(start, end) : "";
    if (word && mayHaveUses(word)) {
      visit(word, line);
      // As in Ruby's `admin?` and `save!`.
      if (text[end] === "?" || text[end] === "!") visit(word + text[end], line);
    }
    if (text.charCodeAt(end) === 10) line++;
  }
}

const IN_SENTENCE = /(?<=[a-z] )[a-z]+ [a-z]/y;

/** In parsed code, a lone letter, or a plain word between two others, is part of a message. In a template it is code. */
function isInMessage(text: string, start: number, end: number): boolean {
  IN_SENTENCE.lastIndex = start;
  return end - start === 1 || (text[end] === " " && IN_SENTENCE.test(text));
}

/** Collects the lines on which each name may be used. */
export class PossibleUses {
  private readonly byName = new Map<string, References["uses"][number]>();

  add(name: string, line: number, user: number): void {
    const use = this.byName.get(name);
    if (!use) this.byName.set(name, [name, null, line, user]);
    else if (use.at(-2) !== line && use.length < 2 + 2 * MAX_POSSIBLE_LINES) use.push(line, user);
  }

  list(): References["uses"] {
    return [...this.byName.values()];
  }
}

/** The references of a file that has no grammar, such as a template: any of its words may name a definition. */
export function referencesByName(text: string): References {
  const possible = new PossibleUses();
  forEachWord(text, undefined, (word, line) => possible.add(word, line, -1));
  return { calls: [], uses: possible.list() };
}
