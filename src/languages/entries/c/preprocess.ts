// Takes comments, strings and directives out of the parser's way, keeping every offset. No macro is expanded.
import type { Span } from "../../facts";

export interface Directive extends Span {
  keyword: string;
  /** Where what follows the keyword starts. */
  rest: number;
}

export interface Masked {
  /** The source with comments and the contents of strings blanked. */
  masked: string;
  comments: Span[];
}

const COMMENT_OR_LITERAL =
  /\/\*[\s\S]*?(?:\*\/|$)|\/\/[^\r\n]*|R"([^\s()\\"]{0,16})\([\s\S]*?\)\1"|"[^"\\\n]*(?:\\\r?[\s\S][^"\\\n]*)*"|'(?:\\.|[^'\\\n]){1,8}'/g;
const DIRECTIVE = /^[ \t]*#[ \t]*(\w*)/gm;
const LINE_END = /[^\\\r]\r?\n/g;

/** Each level of `#if` reads all that is inside it again. */
const MAX_DEPTH = 20;

export const blank = (length: number): string => " ".repeat(length);

export function mask(source: string): Masked {
  const comments: Span[] = [];
  const masked = source.replace(COMMENT_OR_LITERAL, (text: string, _delimiter, start: number) => {
    // Digits serve for a character, and for the middle of 1'000'000 too.
    if (text[0] === "'") return "0".repeat(text.length);
    if (text[0] !== "/") return `""${blank(text.length - 2)}`;
    comments.push({ start, end: start + text.length });
    return blank(text.length);
  });
  return { masked, comments };
}

/** What stands between two directives, and the directive after it. */
interface Piece extends Span {
  directive?: Directive;
  /** `dead` is inside `#if 0`. `rival` is code that cannot be parsed together with an earlier branch. */
  left?: "dead" | "rival";
}

export interface Branches {
  /** The masked source without its directives, and without the branches that are left out. */
  code: string;
  /** Without those inside `#if 0`, but for its conditionals. */
  directives: Directive[];
  rivals: Span[];
}

/** Keeps every branch of an `#if` if each is complete in itself, and otherwise the first. */
export function chooseBranches(masked: string): Branches {
  const pieces = cutAtDirectives(masked);
  const textOf = ({ start, end, left }: Piece): string => (left ? blank(end - start) : masked.slice(start, end));
  /** For each open `#if`, the pieces at which its branches start. */
  const open: number[][] = [];
  pieces.forEach(({ directive }, place) => {
    if (directive?.keyword.startsWith("if")) open.push([place + 1]);
    else if (directive?.keyword.startsWith("el")) open.at(-1)?.push(place + 1);
    const starts = directive?.keyword === "endif" ? (open.pop() ?? []) : [];
    if (open.length > MAX_DEPTH) return;
    const live = starts.flatMap((start, branch) => {
      const { rest = 0, end = 0 } = pieces[start - 1]?.directive ?? {};
      const isDead = masked.slice(rest, end).trim() === "0";
      const inside = isDead || starts.length > 1 ? pieces.slice(start, starts[branch + 1] ?? place + 1) : [];
      if (isDead) for (const piece of inside) piece.left = "dead";
      return isDead ? [] : [inside];
    });
    if (live.length < 2 || live.every((branch) => isComplete(branch.map(textOf).join("").trim()))) return;
    for (const piece of live.slice(1).flat()) piece.left ??= "rival";
  });
  return {
    code: pieces.map((piece) => textOf(piece) + blank((piece.directive?.end ?? piece.end) - piece.end)).join(""),
    directives: pieces.flatMap(({ directive, left }) =>
      directive && (left !== "dead" || /^(?:if|el|endif)/.test(directive.keyword)) ? directive : [],
    ),
    rivals: pieces.filter(({ left }) => left === "rival"),
  };
}

function cutAtDirectives(masked: string): Piece[] {
  const pieces: Piece[] = [];
  let start = 0;
  DIRECTIVE.lastIndex = 0;
  for (let match = DIRECTIVE.exec(masked); match; match = DIRECTIVE.exec(masked)) {
    const rest = DIRECTIVE.lastIndex;
    LINE_END.lastIndex = rest - 1;
    const end = (LINE_END.exec(masked)?.index ?? masked.length - 1) + 1;
    pieces.push({ start, end: match.index, directive: { keyword: match[1] ?? "", start: match.index, rest, end } });
    start = DIRECTIVE.lastIndex = end;
  }
  pieces.push({ start, end: masked.length });
  return pieces;
}

function isComplete(code: string): boolean {
  const isBalanced = (open: string, close: string): boolean => code.split(open).length === code.split(close).length;
  // A body, or the initialisers before one, belong to a head that stands before the `#if`.
  return /^$|;|[},]$/.test(code) && !/^(?:\{|:[^:])/.test(code) && isBalanced("{", "}") && isBalanced("(", ")");
}
