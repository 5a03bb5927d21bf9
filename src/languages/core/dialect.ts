// How a language's text is read without a parser: for its tokens, and to find its functions.
import type { TokenRules } from "../tokens/token";
import { hashesOf } from "../tokens/token";

export interface Dialect {
  /** Fingerprints in committed memory files are made by these, so they must never change. */
  tokens: TokenRules;
  functions: FunctionSyntax;
}

export interface FunctionSyntax {
  /** Matches comments, in its first group, and strings. */
  prose: RegExp;
  /** The word that opens every function, where there is one. */
  keyword?: RegExp;
  /** Where parameters may start, if not only at `(`. */
  openers?: RegExp;
  /** Indentation ends a body, which follows a colon or else the parameters. `continues` starts a line that is still part of it. */
  indented?: { afterColon?: true; continues?: RegExp };
  /** Ends the text before a brace that opens a type. */
  typeBeforeBrace?: RegExp;
  /** A body may be an expression after `=`. */
  hasExpressionBodies?: true;
  hasArrows?: true;
}

/** The words after which an operand starts: those of most languages, and a language's own. */
export const beforeOperand = (own: string): Set<number> =>
  hashesOf(`return if else while for in as await yield ${own}`);

export const proseOf = (comments: string, strings: string): RegExp => new RegExp(`(${comments})|${strings}`, "g");

// No string starts at an escaped quote, or a line full of them would be read again from each.
export const STRING = String.raw`(?<!\\)"(?:[^"\\\n]|\\[^])*"`;
export const QUOTED = String.raw`${STRING}|(?<!\\)'(?:[^'\\\n]|\\[^])*'`;
export const CHARACTER = String.raw`'(?:\\.[^'\n]{0,8}|[^'\\\n])'`;
export const SLASHED = String.raw`\/\/.*|\/\*[^]*?(?:\*\/|$)`;
export const TRIPLE = `"""[^]*?(?:"""|$)`;
// A `!` right behind an operand is TypeScript's assertion, and a slash after it divides.
export const REGEX = String.raw`\/(?<=(?:[=(,:&|?;{[~]|(?<![\w$)\]])!|=>|return|when)\s{0,40}\/)(?:[^\\/[\n]|\\.|\[(?:[^\\\]\n]|\\.){0,100}\]){1,200}\/?`;

/** What the languages that took their syntax from C have in common. */
export const C_LIKE: Dialect = {
  tokens: { beforeOperand: beforeOperand("case switch throw") },
  functions: { prose: proseOf(SLASHED, `${TRIPLE}|${STRING}|${CHARACTER}`) },
};
