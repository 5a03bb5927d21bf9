// Removes the tokens that formatters add and take away, and keeps those whose absence would change the meaning.
import { BLOCK_END, endsOperand, hashesOf, hashOf, LINE_END, type Token, type TokenRules } from "./token";

const [PAREN, BRACE] = [hashOf("("), hashOf("{")];
const [COMMA, SEMICOLON, COLON, BAR] = [hashOf(","), hashOf(";"), hashOf(":"), hashOf("|")];
const [LESS, GREATER, FOR, JSX_SPACE] = [hashOf("<"), hashOf(">"), hashOf("for"), hashOf('" ')];
const [IN, AS, IMPORT] = [hashOf("in"), hashOf("as"), hashOf("import")];
const OPENERS = hashesOf("( [ {");
const CLOSERS = hashesOf(") ] }");
const AFTER_LIST = hashesOf(") ] } >");
const BEFORE_TYPE = hashesOf("= : ( [ < , => ? extends as");
const BEFORE_OPTIONAL_CALL = hashesOf("new class");
const BLOCK_WORDS = hashesOf("if elif else for while try except finally with def class async");

/** From the loosest to the tightest. Brackets, statements and all else that is no operator are level 0. */
const OPERATORS = [
  ",",
  ": for",
  "= += -= *= /= %= &= |= ^= ||= &&= ??= := => ... ? if else lambda yield",
  "|| ?? or",
  "&& and",
  "not",
  "|",
  "^",
  "&",
  "== != === !==",
  "< > <= >= in is as instanceof satisfies",
  "<<",
  "+ -",
  "* / // %",
  "! ~ await typeof keyof void delete",
  "**",
];
const LEVELS = new Map(OPERATORS.flatMap((words, at) => [...hashesOf(words)].map((hash) => [hash, at + 1])));
const [LIST, ASSIGNMENT, UNARY, POSTFIX] = [1, 3, OPERATORS.length - 1, OPERATORS.length + 1];
const POSTFIXES = hashesOf(". ?. -> ( [ ++ --");
const ASSOCIATIVE = hashesOf("&& || ?? and or");
const AROUND_TUPLE = hashesOf("= += : yield");

interface Bracket {
  /** Where its opener stands among the kept tokens. */
  at: number;
  opener: number;
  before: Token | undefined;
  isGrouping: boolean;
  /** The level of the loosest operator directly inside. */
  loosest: number;
  commas: number;
}

export function withoutLayout(scanned: Token[], source: string, rules: TokenRules): Token[] {
  const tokens = rules.indentsBlocks ? withBlockEnds(scanned, source) : scanned;
  const kept: (Token | undefined)[] = [];
  const open: Bracket[] = [];
  let inner: Bracket | undefined;
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    const { hash } = token;
    const before = at > 0 ? tokens[at - 1] : undefined;
    const after = tokens[at + 1];
    if (token.kind === "mark" && OPENERS.has(hash)) {
      const isCall = endsOperand(before, rules) || (before?.hash === GREATER && before.end === token.start);
      const isGrouping = hash === PAREN && !isCall;
      inner = { at: kept.length, opener: hash, before, isGrouping, loosest: POSTFIX, commas: 0 };
      open.push(inner);
    } else if (inner && token.kind === "mark" && CLOSERS.has(hash)) {
      const closed = inner;
      open.pop();
      inner = open.at(-1);
      if (isOptional(closed, kept, after, inner === undefined, rules)) {
        kept[closed.at] = undefined;
        if (closed.opener === BRACE && rules.hasMarkup) kept.pop();
        if (inner && closed.isGrouping) inner.loosest = Math.min(inner.loosest, closed.loosest);
        continue;
      }
    } else if (hash === COMMA) {
      const isLast =
        after !== undefined && (AFTER_LIST.has(after.hash) || (rules.hasWhereClauses && after.hash === BRACE));
      const makesTuple =
        rules.indentsBlocks && inner?.isGrouping && inner.before?.hash !== IMPORT && inner.commas++ === 0;
      if (isLast && !makesTuple) continue;
      if (inner) inner.loosest = LIST;
      // Between members, a comma, a semicolon and a line break are all the same.
      if (inner?.opener === BRACE && !rules.indentsBlocks) continue;
      // So JSX text loses its commas there, and must lose them wherever else a formatter may put it.
      if (rules.hasMarkup && (!inner || inner.isGrouping)) continue;
    } else if (hash === LINE_END || (hash === SEMICOLON && inner?.opener !== PAREN)) continue;
    else if (hash === BAR && BEFORE_TYPE.has(before?.hash ?? 0)) continue;
    else if (token.kind === "string") {
      const isKey = rules.hasOptionalKeyQuotes && after?.hash === COLON && startsMember(before, inner);
      if (isKey) token.hash = hashOf(source, token.start + 1, token.end - 1);
    } else if (inner?.isGrouping) {
      // Inside parentheses, a colon belongs to a conditional, a lambda or a type.
      inner.loosest = Math.min(inner.loosest, hash === COLON ? ASSIGNMENT : (LEVELS.get(hash) ?? POSTFIX));
    }
    kept.push(token);
  }
  return kept.filter((token) => token !== undefined);
}

function startsMember(before: Token | undefined, inner: Bracket | undefined): boolean {
  if (!before) return true;
  return inner?.opener === BRACE && (before.hash === BRACE || before.hash === COMMA || before.hash === SEMICOLON);
}

function isOptional(
  bracket: Bracket,
  kept: (Token | undefined)[],
  after: Token | undefined,
  isOutermost: boolean,
  rules: TokenRules,
): boolean {
  const { at, opener, before, loosest } = bracket;
  const size = kept.length - at - 1;
  if (opener === BRACE) {
    if (rules.beforeOptionalBrace) return size > 0 && rules.beforeOptionalBrace.has(before?.hash ?? 0);
    return rules.hasMarkup === true && size === 1 && kept[at + 1]?.hash === JSX_SPACE;
  }
  if (size === 0) return opener === PAREN && BEFORE_OPTIONAL_CALL.has(kept[at - 2]?.hash ?? 0);
  if (!bracket.isGrouping) return false;
  if (rules.hasMarkup && kept[at + 1]?.hash === LESS && kept.at(-1)?.hash === GREATER) return true;

  const left = before?.hash ?? 0;
  const right = after?.hash ?? 0;
  if (loosest === LIST) {
    if (!rules.indentsBlocks) return false;
    const bounds = (hash: number): boolean => AROUND_TUPLE.has(hash) || !(LEVELS.has(hash) || POSTFIXES.has(hash));
    return left === FOR || (isOutermost && bounds(left) && bounds(right));
  }
  // Neither the `as` before a type nor the `in` of a loop binds what follows it.
  const isLoose = left === AS || (left === IN && (right === COLON || right === BRACE) && isLoopHead(kept, at - 1));
  const leftLevel = isLoose ? 0 : Math.min(LEVELS.get(left) ?? 0, UNARY);
  const rightLevel = POSTFIXES.has(right) ? POSTFIX : (LEVELS.get(right) ?? 0);
  // Assignments and conditionals group to the right, and other operators to the left.
  if (loosest === ASSIGNMENT) return leftLevel <= loosest && rightLevel < loosest;
  return (leftLevel < loosest || (leftLevel === loosest && ASSOCIATIVE.has(left))) && rightLevel <= loosest;
}

function isLoopHead(kept: (Token | undefined)[], inAt: number): boolean {
  const start = kept.slice(Math.max(0, inAt - 16), inAt).findLast((token) => token?.hash === FOR || token?.hash === IN);
  return start?.hash === FOR;
}

/** Keeps a `LINE_END` only where a statement ends, adds a `BLOCK_END` where a block does, and drops docstrings. */
function withBlockEnds(scanned: Token[], source: string): Token[] {
  const tokens: Token[] = [];
  const indents: number[] = [];
  const endBlock = ({ start }: Token): number => tokens.push({ kind: "mark", hash: BLOCK_END, start, end: start });
  let depth = 0;
  let first: Token | undefined;
  for (const token of scanned) {
    if (token.hash !== LINE_END) {
      if (!first) {
        const indent = token.start - source.lastIndexOf("\n", token.start) - 1;
        for (; indents.length > 1 && indent < (indents.at(-1) ?? 0); indents.pop()) endBlock(token);
        if (indent > (indents.at(-1) ?? -1)) indents.push(indent);
        first = token;
      }
      if (token.kind === "mark") depth += OPENERS.has(token.hash) ? 1 : CLOSERS.has(token.hash) ? -1 : 0;
      tokens.push(token);
    } else if (first && depth <= 0) {
      const last = tokens.at(-1);
      if (last === first && first.kind === "string") tokens.pop();
      // The block of `if done: return` ends with its line.
      else if (BLOCK_WORDS.has(first.hash) && last?.hash !== COLON) endBlock(token);
      tokens.push(token);
      first = undefined;
    }
  }
  if (first?.kind === "string" && tokens.at(-1) === first) tokens.pop();
  while (tokens.at(-1)?.hash === BLOCK_END || tokens.at(-1)?.hash === LINE_END) tokens.pop();
  return tokens;
}
