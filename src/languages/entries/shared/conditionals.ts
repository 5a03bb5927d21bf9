// Grammars read `#if` only around whole statements and members, and real code puts it anywhere.
import type { Syntax } from "../../core/syntax";

const DIRECTIVE = /^\uFEFF?[ \t]*#[ \t]*(if|elif|elseif|else|endif)\b.*/gm;
const NOT_CODE = /"(?:[^"\\\n]|\\.)*"|'\\?.'|\/\/.*/g;

const blank = (text: string): string => text.replace(/[^\r\n]/g, " ");

/**
 * Blanks the directives. All branches stay where each is complete, and otherwise only the first does. `isComplete` is
 * asked about a branch whose brackets balance, without its strings and line comments.
 */
export function withoutConditionals(source: string, isComplete: (code: string) => boolean): string {
  const standsAlone = (branch: string): boolean => {
    const code = branch.replace(NOT_CODE, "").trim();
    return code === "" || (code.split(/[({]/).length === code.split(/[)}]/).length && isComplete(code));
  };
  /** The branches so far of each open conditional, after the text outside them all. */
  const open: string[][] = [[""]];
  const append = (text: string): void => {
    const branches = open.at(-1) ?? [];
    branches[branches.length - 1] += text;
  };
  let end = 0;
  for (const { 0: line, 1: word, index } of source.matchAll(DIRECTIVE)) {
    append(source.slice(end, index) + blank(line));
    end = index + line.length;
    if (word === "if") open.push([""]);
    else if (word !== "endif") open.at(-1)?.push("");
    else if (open.length > 1) {
      const [first = "", ...others] = open.pop() ?? [];
      append(first + ([first, ...others].every(standsAlone) ? others.join("") : blank(others.join(""))));
    }
  }
  return open.flat().join("") + source.slice(end);
}

const conditionalsByRoot = new WeakMap<Syntax, { start: number; end: number; condition: string }[]>();

/** Whether a node stands in any branch of an `#if` whose line matches. */
export function isConditional(node: Syntax, condition = /./): boolean {
  let root = node;
  while (root.parent) root = root.parent;
  const conditionals = conditionalsByRoot.getOrInsertComputed(root, ({ text }) => {
    const open: RegExpExecArray[] = [];
    return [...text.matchAll(DIRECTIVE)].flatMap((match) => {
      if (match[1] === "if") open.push(match);
      const first = match[1] === "endif" ? open.pop() : undefined;
      return first ? { start: first.index, end: match.index, condition: first[0] } : [];
    });
  });
  return conditionals.some(
    (each) => each.start < node.start && node.start < each.end && condition.test(each.condition),
  );
}
