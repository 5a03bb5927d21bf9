// How a language's text is read without a parser: for its tokens, and to find its functions and their signatures.
import type { SignatureSyntax } from "../signatures/syntax";
import type { TokenRules } from "../tokens/token";
import { hashesOf } from "../tokens/token";

export interface Dialect {
  /** Fingerprints in committed memory files are made by these, so they must never change. */
  tokens: TokenRules;
  functions: FunctionSyntax;
  signatures: SignatureSyntax;
}

/** But for `prose`, these read text whose comments are blanked and whose strings are filled with quotes. */
export interface FunctionSyntax {
  /** Matches comments, in its first group, and strings. */
  prose: RegExp;
  /** Matches up to a function's type parameters or parameters. The first group that takes part is its name. */
  heads: RegExp;
  /** Sticky. Parameters that have no parentheses. */
  bareParameters?: RegExp;
  /** Sticky. A piece of what stands between the parameters and the body. A bracket at its end is passed whole. */
  tail?: RegExp;
  /** A body without braces, which ends by its indentation. */
  unbraced?: {
    /** Sticky. Ends where the parser's body starts. */
    opener: RegExp;
    /** The characters that end it sooner. */
    stops?: string;
    /** Sticky. Starts a line that belongs to it although it is no deeper than the head. */
    continues?: RegExp;
  };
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

// A range, because a Unicode property class takes a millisecond to compile.
export const NAME = String.raw`[A-Za-z_$\u00c0-\uffff][\w$\u00c0-\uffff]*`;
export const WORD_START = String.raw`(?<![\w$\u00c0-\uffff])`;

export const headsOf = (...forms: string[]): RegExp => new RegExp(forms.join("|"), "gm");

/** A tail in which a line break ends the head, unless the text before or after it goes on. */
export const tailOf = (...own: string[]): RegExp =>
  new RegExp(
    [
      ...own,
      String.raw`[^\s{}()[\]<;=]+|[ \t]*[(\[<]|[ \t]+(?=\S)`,
      String.raw`(?<=[,:|&+]|where|->)\s+|\s+(?=[:,|&+]|->|(?:where|throws)\b)`,
    ].join("|"),
    "y",
  );

/** Where no keyword opens a function: a name before `(` that is no statement, annotation, type or `new`. */
export const unmarkedHead = (name: string, except: string): string =>
  String.raw`${WORD_START}(?=(?:${name})\s*[(<])(?!(?:if|for|while|switch|catch|await|async|return)\b|${except})` +
  String.raw`(?<!(?:\b(?:new|extends|implements|class|record|struct|interface)\s|[@#])[\w.]{0,80})(${name})\s*`;

/** What the languages that took their syntax from C have in common. */
export const C_LIKE: Omit<Dialect, "signatures"> = {
  tokens: { beforeOperand: beforeOperand("case switch throw") },
  functions: {
    prose: proseOf(SLASHED, `${TRIPLE}|${STRING}|${CHARACTER}`),
    heads: headsOf(unmarkedHead(NAME, String.raw`(?:synchronized|try)\b|(?<=\.)`)),
    tail: tailOf(),
  },
};
