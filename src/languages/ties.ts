// Comments that tie some code to another place: "keep in sync with", "must match", `LINT.IfChange` and their kinds.
import { SourceText } from "./core/text";
import type { Span } from "./facts";
import { languageOf } from "./index";

export interface Tie {
  /** Of the comment. */
  line: number;
  /** The comment's words, by which it is known wherever it moves. */
  text: string;
  /** The lines that it is about. */
  lines: [first: number, last: number];
  /** Of `LINT.IfChange(label)`. */
  label?: string;
  /** As they are written. Nothing says yet that they exist. */
  targets: TieTarget[];
}

/** A path, a path with the names that may be in it, or one name. */
export interface TieTarget {
  path: string | undefined;
  names: string[];
}

/** From the top of the file. Only the first of these, and so many targets of each, count. */
const MAX_TIES = 100;
const MAX_TARGETS = 8;
const MAX_COMMENT_CHARS = 4000;
const WHOLE_FILE: Tie["lines"] = [1, Number.MAX_SAFE_INTEGER];

/** Spares nearly all files the search for their comments. */
const HINT =
  /\bin[\s/*#-]+(?:sync|lockstep|step)\b|\bsync(?:ed|hroni[sz]ed)?[\s/*#]+with\b|\b(?:must|should|to|also|please)[\s/*#]+(?:\w+ )?(?:match|mirror|agree|update|change|same|identical|equal|consistent)|LINT\.IfChange|\b(?:if|when|whenever) (?:you |this |these )?(?:chang|updat|edit|modif|add)|\b(?:update|change)\b.{1,99}\b(?:too|as well|accordingly)\b/i;
/** What the comment names anywhere in such a sentence is meant. */
const SYNC =
  /\b(?:keep|kept|stay|remain|be)\b.{0,120}?\bin[ -](?:sync|lockstep|step)\b|\b(?:in[ -]sync|^sync|(?:be|keep|kept)(?: \w+)? sync(?:ed|hroni[sz]ed)) with\b/i;
/** After these, only what follows closely is. */
const AGREE =
  /\b(?:must|should|needs? to|ha(?:s|ve) to)(?: \w+ly| also| always)? (?:match|mirror|agree with|equal|(?:be|stay|remain)(?: kept)? (?:the same as|identical to|equal to|consistent with))\b|\b(?:if|when|whenever)\b.{0,60}\b(?:chang|updat|edit|modif|add).{0,80}?\b(?:update|change)\b|(?:^|[:,;] |please )(?:also|remember to|\w+(?:'t| not) forget to|\w+ sure to)(?: also)? (?:update|change)\b/i;
const MAX_WORDS_BETWEEN = 6;

const LINT = /\bLINT\.(?:IfChange(?:\(([\w-]*)\))?|ThenChange\(([^)]*)\))/g;
const MARKUP_COMMENT = "<!--[^]*?(?:-->|$)";
/** Where there is no language: the comments of configs, scripts, styles, SQL and templates. */
const ANY_COMMENT = /((?<=^|[\s"])(?:#|\/\/|--(?= )|;|%).*|(?<=^|\s)\/\*[\s\S]*?(?:\*\/|$)|\{#.*)/g;
const MARKS = /^\s*(?:\/[/*]+!?|\*+(?!\/)|#+|--|;+|%+|<!--|\{#|""")|(?:\*\/|-->|#\}|""")\s*$/g;

export function tiesIn(path: string, source: string): Tie[] {
  if (!HINT.test(source)) return [];
  const text = new SourceText(source, []);
  const lines = source.split("\n");
  const ties: Tie[] = [];
  const opened: { line: number; label: string | undefined }[] = [];
  for (const comment of commentsIn(path, source)) {
    if (ties.length >= MAX_TIES) break;
    const written = source.slice(comment.start, Math.min(comment.end, comment.start + MAX_COMMENT_CHARS));
    const lineOf = (at: number): number => text.lineAt(comment.start + at);
    for (const { 1: label, 2: list, index } of written.matchAll(LINT)) {
      const start = list === undefined ? void opened.push({ line: lineOf(index), label }) : opened.pop();
      if (!start) continue;
      const targets = (wordsOf(list ?? "").match(/[^\s,]+/g) ?? []).slice(0, MAX_TARGETS).map((target) => {
        const [file, ...names] = target.replace(/^\/+/, "/").split(":");
        return { path: file || `/${path}`, names };
      });
      ties.push({ ...start, text: `${start.label} ${list}`, lines: [start.line, lineOf(index)], targets });
    }
    const hint = written.includes("LINT.") ? -1 : written.search(HINT);
    const words = hint < 0 ? "" : wordsOf(written);
    const sentences = words.split(/(?<=[.!?])\s+(?=[A-Z])/).filter((each) => SYNC.test(each) || AGREE.test(each));
    const targets = sentences.flatMap(targetsIn).slice(0, MAX_TARGETS);
    if (targets.length === 0) continue;
    const [first, last] = [lineOf(0), text.lineAt(comment.end - 1)];
    const column = comment.start - text.startOf(first);
    const place = { first, last, isTrailing: lines[first - 1]?.slice(0, column).trim() !== "", written };
    ties.push({ line: lineOf(hint), text: words, lines: linesAbout(lines, place, sentences.join(" ")), targets });
  }
  return ties;
}

/** Line comments that stand one under the other are one. */
function commentsIn(path: string, source: string): Span[] {
  const language = languageOf(path);
  const own =
    language?.dialect.functions.prose.source ?? (/\.(?:mdx?|markdown)$/i.test(path) ? "(?!)" : ANY_COMMENT.source);
  const comments: Span[] = [];
  let mayGoOn = false;
  for (const { 0: found, 1: comment, index } of source.matchAll(new RegExp(`${MARKUP_COMMENT}|${own}`, "g"))) {
    const isDocstring = language?.indentsBlocks && found.startsWith('"""');
    if (!comment && !isDocstring && !found.startsWith("<!--")) continue;
    const last = comments.at(-1);
    const isBelow = last && index - last.end < 200 && /^\n[ \t]*$/.test(source.slice(last.end, index));
    if (last && isBelow && mayGoOn && !isDocstring) last.end = index + found.length;
    else {
      comments.push({ start: index, end: index + found.length });
      mayGoOn = !isDocstring && /(?:^|\n)[ \t]*$/.test(source.slice(Math.max(0, index - 200), index));
    }
  }
  return comments;
}

function wordsOf(comment: string): string {
  const lines = comment.split("\n").map((line) => line.replace(MARKS, "").trim());
  return lines.join(" ").trim();
}

const WORD = /`[^`]{1,200}`|[\w@$./~-]+(?:(?:::?|#)[\w$./-]+)*(?:\(\))?/g;
const PATH = /^([\w@$./~-]*?(?:\/[\w@$.-]+?|\w\.[a-z][a-z\d]{0,7}|^[A-Z]\w+file))(?:(?:::?|[#@])([\w$.:]+))?$/;
const NAME = /^[A-Za-z_$][\w$]*(?:(?:\.|::|#)[A-Za-z_$][\w$]*)*$/;
const CODE_SHAPED = /[a-z][A-Z]|\w_\w|\w(?:\.|::|#)\w\w|\(\)$/;

function targetsIn(sentence: string): TieTarget[] {
  // Such a sentence is about values at run time.
  if (/@(?:param|returns?)\b/.test(sentence)) return [];
  const agreement = SYNC.test(sentence) ? undefined : AGREE.exec(sentence);
  const [, behindWith] = agreement ? [] : (/\b(?:sync\w*|lockstep|step) with\b(.*)/i.exec(sentence) ?? []);
  const words = (behindWith ?? sentence.slice(agreement ? agreement.index + agreement[0].length : 0)).match(WORD) ?? [];
  // What lies at an address is not in this repository, whatever has its name here.
  if (words.some((word) => word.includes("://"))) return [];
  const [paths, names]: [TieTarget[], string[]] = [[], []];
  for (const [at, word] of words.entries()) {
    if (agreement && at >= MAX_WORDS_BETWEEN && paths.length + names.length === 0) break;
    const bare = word.replace(/^`|`$|\.+$/g, "").replace(/\(\)$/, "");
    const [, path, inside] = PATH.exec(bare) ?? [];
    if (path) paths.push({ path, names: inside ? [inside] : [] });
    // A plain word behind "must match" is more often a key or an argument than a definition.
    const isCode = CODE_SHAPED.test(word) || (word.startsWith("`") && (!agreement || /^`[A-Z]/.test(word)));
    if (NAME.test(bare) && isCode) names.push(bare.replace("#", "."));
  }
  // `Cart.total` and `cart.ts` look alike, so such a word is tried as both.
  const others = names.filter((name) => !paths.some(({ path }) => path === name));
  const inFiles = paths.map((target) => (target.names.length > 0 ? target : { ...target, names: others }));
  const namesFile = paths.some(({ path = "" }) => !names.includes(path));
  return [...inFiles, ...(namesFile ? [] : names.map((name) => ({ path: undefined, names: [name] })))];
}

interface CommentPlace {
  first: number;
  last: number;
  isTrailing: boolean;
  written: string;
}

const indentOf = (line = ""): number => line.search(/\S/);

function linesAbout(
  lines: string[],
  { first, last, isTrailing, written }: CommentPlace,
  sentence: string,
): Tie["lines"] {
  if (/\b(?:this|both|these|the two) (?:file|module|script|document)s?\b/i.test(sentence)) return WHOLE_FILE;
  if (isTrailing) return [first, endOfStatement(lines, first)];
  const isAtTop = lines.slice(0, first - 1).every((line) => /^\s*(?:$|#|\/[/*]|\*|<\?)/.test(line));
  if (written.startsWith('"""')) {
    const depth = indentOf(lines[first - 1]);
    const head = lines.findLastIndex((line, at) => at < first && /^\s*\w/.test(line) && indentOf(line) < depth) + 1;
    return head > 0 ? [head, endOfStatement(lines, head)] : WHOLE_FILE;
  }
  const next = lines.findIndex((line, at) => at >= last && line.trim() !== "") + 1;
  if (
    next === 0 ||
    (isAtTop && (next > last + 1 || /^(?:import|from|package|use|#include)\b/.test(lines[last] ?? "")))
  ) {
    return WHOLE_FILE;
  }
  let end = endOfStatement(lines, next);
  const isAboutSeveral =
    /\b(?:these|those|following|values|constants|below)\b/i.test(sentence) || written.startsWith("<!--");
  while (isAboutSeveral && indentOf(lines[end]) === indentOf(lines[next - 1])) end = endOfStatement(lines, end + 1);
  return [next, end];
}

const MAX_STATEMENT_LINES = 5000;
const DECORATOR = /^\s*(?:@|#\[|\[\w.*\]$|template\b)/;
const GOES_ON = /^\s*(?:[)\]}{]|(?:end|where|else)\b)/;

/** With all that is deeper than its first line, and what closes that. */
export function endOfStatement(lines: string[], first: number): number {
  const depth = indentOf(lines[first - 1]);
  let end = first;
  for (let at = first; at < Math.min(lines.length, first + MAX_STATEMENT_LINES); at++) {
    const [line = "", above = ""] = [lines[at], lines[end - 1]];
    const indent = indentOf(line);
    if (indent < 0) continue;
    const isItem = /^\s*- /.test(line) && /:\s*(?:#.*)?$/.test(lines[first - 1] ?? "");
    const isDecorated = at === end && indentOf(above) === depth && DECORATOR.test(above);
    if (indent < depth || (indent === depth && !GOES_ON.test(line) && !isItem && !isDecorated)) break;
    end = at + 1;
  }
  return end;
}

/** By which the index finds the comments that may name a file or a symbol. */
export function keysOf(ties: Tie[]): string[] {
  const keys = ties.flatMap(({ targets }) =>
    targets.map(({ path, names: [name = ""] }) => (path ? path.split("/") : name.split(/\.|::/)).at(-1) ?? ""),
  );
  // A block that names nothing may still be named by its label.
  return [...new Set(ties.some(({ label }) => label) ? [...keys, ""] : keys)];
}
