// Code that can be walked without a parser: its comments and strings are out of the way, and its brackets are paired.
import type { Span } from "./facts";

export class BracketedCode {
  /** The source with its comments blanked and its strings filled with quotes. Offsets are kept. */
  readonly text: string;
  readonly comments: Span[] = [];
  /** Characters looked at, by which a caller bounds its work. */
  steps = 0;
  /** By the offset of an opening bracket, that of its closing one. */
  private readonly closers = new Map<number, number>();

  /** `prose` matches comments, in its first group, and strings. */
  constructor(source: string, prose: RegExp) {
    this.text = source.replace(prose, (matched, ...rest) => {
      const start: number = rest.at(-2);
      if (rest[0]) this.comments.push({ start, end: start + matched.length });
      return (rest[0] ? " " : '"').repeat(matched.length);
    });
    const open: number[] = [];
    for (let at = 0; at < this.text.length; at++) {
      const unit = this.text.charCodeAt(at);
      if (unit === 40 || unit === 91 || unit === 123) open.push(at);
      else if (unit === 41 || unit === 93 || unit === 125) this.closers.set(open.pop() ?? -1, at);
    }
  }

  /** Past one character, or past all that it brackets. */
  skip(at: number): number {
    this.steps++;
    return (this.closers.get(at) ?? at) + 1;
  }

  /** The same where a type may stand, so that `<` is a bracket too if its partner is within reach. */
  skipTyped(from: number, reach: number): number {
    const { text } = this;
    if (text[from] !== "<") return this.skip(from);
    for (let at = from, depth = 0; at < from + reach && !";)]}".includes(text[at] ?? ";"); at = this.skip(at)) {
      if (text[at] === "<") depth++;
      if (text[at] === ">" && !"=-".includes(text[at - 1] as string) && --depth === 0) return at + 1;
    }
    return from + 1;
  }

  /** Where a sticky pattern ends if it matches there, or else 0. */
  past(pattern: RegExp | undefined, at: number): number {
    if (!pattern) return 0;
    pattern.lastIndex = at;
    const end = pattern.test(this.text) ? pattern.lastIndex : 0;
    this.steps += Math.max(1, end - at);
    return end;
  }

  lineStart(at: number, reach: number): number {
    const from = Math.max(0, at - reach);
    return from + this.text.slice(from, at).lastIndexOf("\n") + 1;
  }
}
