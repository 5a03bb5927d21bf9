// The expressions of `#if`. A condition is a list of literals that all hold: `A`, `!A`, `(A||B)` or `!(A>1)`.

/** A longer expression says nothing here. */
const MAX_EXPRESSION_CHARS = 600;

/** Whether a macro is defined and whether it is true count as the same. */
export function expressionOf(text: string): string {
  if (text.length > 4 * MAX_EXPRESSION_CHARS) return "";
  if (/^\s*\w+\s*$/.test(text)) return text.trim();
  const plain = text.replace(/\bdefined\s*(?:\(\s*(\w+)\s*\)|(\w+))/g, "$1$2").replace(/[\s\\]/g, "");
  return plain.length > MAX_EXPRESSION_CHARS ? "" : plain;
}

interface Logic<T> {
  atom(text: string, isTrue: boolean): T;
  all(parts: T[]): T;
  any(parts: T[], text: string, isTrue: boolean): T;
}

/** Works out what follows from an expression's being true, or false. */
export function deduce<T>(text: string, isTrue: boolean, logic: Logic<T>): T {
  if (!/[|&(!]/.test(text)) return logic.atom(text, isTrue);
  for (const operator of ["||", "&&"]) {
    const parts = text.includes(operator) ? outerParts(text, operator) : [];
    if (parts.length < 2) continue;
    const outcomes = parts.map((part) => deduce(part, isTrue, logic));
    return (operator === "&&") === isTrue ? logic.all(outcomes) : logic.any(outcomes, text, isTrue);
  }
  if (isEnclosed(text)) return deduce(text.slice(1, -1), isTrue, logic);
  return text[0] === "!" ? deduce(text.slice(1), !isTrue, logic) : logic.atom(text, isTrue);
}

const literal = (text: string, isTrue: boolean): string =>
  `${isTrue ? "" : "!"}${/\W/.test(text) ? `(${text})` : text}`;

const LITERALS: Logic<string[]> = {
  atom: (text, isTrue) => (text === "" || text === (isTrue ? "1" : "0") ? [] : [literal(text, isTrue)]),
  all: (parts) => parts.flat(),
  any: (_, text, isTrue) => [literal(text, isTrue)],
};

export const literalsOf = (expression: string, isTrue: boolean): string[] => deduce(expression, isTrue, LITERALS);

/** False only if one condition plainly denies the other. */
export function mayBothHold(first: readonly string[], second: readonly string[]): boolean {
  const allows = (known: readonly string[]) => (each: string) => {
    const atom = (text: string, isTrue: boolean): boolean => !known.includes(literal(text, !isTrue));
    return deduce(each, true, {
      atom,
      all: (parts) => !parts.includes(false),
      any: (parts, text, isTrue) => parts.includes(true) && atom(text, isTrue),
    });
  };
  return first.length === 0 || (second.every(allows(first)) && first.every(allows(second)));
}

/** What holds when one of two conditions does. Undefined if that is nothing. */
export function either(first: string[], second: string[]): string[] | undefined {
  const common = first.filter((each) => second.includes(each));
  const [a, b] = [first, second].map((condition) => condition.filter((each) => !common.includes(each)).join("&&"));
  const isAlways = !a || !b || a === `!${b}` || b === `!${a}`;
  const condition = isAlways ? common : [...common, ...literalsOf(expressionOf(`${a}||${b}`), true)];
  return condition.length > 0 ? condition : undefined;
}

function outerParts(text: string, operator: string): string[] {
  const parts: string[] = [];
  let [start, depth] = [0, 0];
  for (let at = 0; at < text.length; at++) {
    depth += Number(text[at] === "(") - Number(text[at] === ")");
    if (depth > 0 || !text.startsWith(operator, at)) continue;
    parts.push(text.slice(start, at));
    start = ++at + 1;
  }
  return [...parts, text.slice(start)];
}

function isEnclosed(text: string): boolean {
  if (text[0] !== "(") return false;
  let at = 1;
  for (let depth = 1; depth > 0 && at < text.length; at++) depth += Number(text[at] === "(") - Number(text[at] === ")");
  return at === text.length && text.endsWith(")");
}
