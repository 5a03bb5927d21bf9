// Reads masked code as runs of words, which is all that can be said of a declaration before its macros are known.
import type { Span } from "../../facts";
import { isMacroLike, roleOf, type WordRole } from "./words";

/** A name with its qualifiers and template arguments. The span includes its group. */
export interface Word extends Span {
  text: string;
  role: WordRole | undefined;
  isMacro: boolean;
  isAfterPointer: boolean;
  /** What stands in the parentheses after it. */
  group: string | undefined;
}

export interface Head {
  start: number;
  words: Word[];
  /** The character that ended it. */
  stop: string;
}

const NAME = /[A-Za-z_$\u0080-\uffff][\w$\u0080-\uffff]*/y;
const CPP_NAME =
  /(?:::\s*)?(?:operator\b\s*(?:\(\s*\)|""\s*\w+|[^\w\s(]+|[^(;{}]+?)(?=\s*\()|~?[A-Za-z_$\u0080-\uffff][\w$\u0080-\uffff]*)/y;
const FILLER = /(?:\s+|""|\.\.\.|\[\[.*?\]\])*/y;

/** How far to search for a partner bracket that may not exist. */
export const MAX_LOOKAROUND = 1000;

export class HeadReader {
  protected at = 0;

  constructor(
    protected readonly code: string,
    protected readonly isCpp: boolean,
  ) {}

  protected head(): Head {
    const { code } = this;
    const words: Word[] = [];
    this.take(FILLER);
    const start = this.at;
    for (let isAfterPointer = false; ; this.take(FILLER)) {
      const stop = code[this.at] ?? "";
      if (stop === "*" || stop === "&") {
        isAfterPointer = true;
        this.at++;
        continue;
      }
      const word = this.word(isAfterPointer);
      if (!word) return { start, words, stop };
      words.push(word);
    }
  }

  private word(isAfterPointer: boolean): Word | undefined {
    const { code, at: start } = this;
    if (!this.take(this.isCpp ? CPP_NAME : NAME)) return undefined;
    const first = code.slice(start, this.at);
    const role = roleOf(first, this.isCpp);
    while (
      this.isCpp &&
      (this.templateArguments() || (!role && this.take(/\s*(?=::\s*[\w~])/y) && this.take(CPP_NAME)))
    );
    const text = code.slice(start, this.at);
    let [end, group]: [number, string | undefined] = [this.at, undefined];
    this.take(FILLER);
    const isMacro = role === "other" || (!role && isMacroLike(text));
    if (code[this.at] === "(" && (!role || isMacro || /type(?:of|$)|noexcept|throw|explicit/.test(first))) {
      const open = this.at;
      const startsWithPointer = this.sees(/\(\s*[*&^]/y);
      this.skipGroup();
      // The parentheses of `Result (*handler)(int)` and `Result (name)(int)` are around a name, not after one.
      const holdsName = this.sees(/\s*(?:\(|\[(?!\[))/y) || (startsWithPointer && !isMacro);
      if (holdsName && role !== "other") this.at = open;
      else [end, group] = [this.at, code.slice(open + 1, this.at - 1)];
    }
    return { start, end, text, role: role === "other" ? undefined : role, isMacro, isAfterPointer, group };
  }

  private templateArguments(): boolean {
    if (!this.sees(/\s*</y)) return false;
    const start = this.at;
    const limit = Math.min(this.code.length, start + MAX_LOOKAROUND);
    for (let depth = 0; this.at < limit; ) {
      const character = this.code[this.at] as string;
      if (character === ";" || character === "}" || character === ")") break;
      if (character === "(" || character === "{") this.skipGroup();
      else this.at++;
      if (character === "<") depth++;
      if (character === ">" && --depth === 0) return true;
    }
    this.at = start;
    return false;
  }

  protected sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    return pattern.test(this.code);
  }

  private take(pattern: RegExp): boolean {
    const isThere = this.sees(pattern);
    if (isThere) this.at = pattern.lastIndex;
    return isThere;
  }

  /** From an opening bracket to just after its partner. */
  protected skipGroup(): void {
    const { code } = this;
    const open = code.charCodeAt(this.at);
    const close = open + (code[this.at] === "(" ? 1 : 2);
    let { at } = this;
    for (let depth = 0; at < code.length; ) {
      const unit = code.charCodeAt(at++);
      if (unit === open) depth++;
      else if (unit === close && --depth === 0) break;
    }
    this.at = at;
  }

  /** To one of these characters outside any brackets, or to the end of the brackets that it is in. */
  protected skipUntil(stops: string): void {
    for (let next = this.code[this.at]; next && !`${stops})}`.includes(next); next = this.code[this.at]) {
      if (next === "(" || next === "{" || next === "[") this.skipGroup();
      else this.at++;
    }
  }

  protected skipTo(stop: string): void {
    this.skipUntil(stop);
    if (this.code[this.at] === stop) this.at++;
  }

  /** From the colon of `Cart() : items{}, total(0) {` to the body. */
  protected skipInitialisers(): void {
    do {
      this.skipUntil("({;");
      if (!this.sees(/[({]/y)) return;
      this.skipGroup();
    } while (this.sees(/[\s.]*,/y));
  }
}
