// Runs a regex on a line by following all its paths at once, so that time is linear in the line.

import { type CharacterTest, inAnyCase, isWord, not } from "./characters";
import type { RegexEdge, RegexNode } from "./syntax";

export type MatchSpan = [start: number, end: number];

/** With a test it takes a character, with an edge it looks, with `other` it forks, and with no `next` it has matched. */
interface AutomatonState {
  test: CharacterTest | undefined;
  edge: RegexEdge | undefined;
  next: AutomatonState | undefined;
  /** Less preferred than `next`. */
  other: AutomatonState | undefined;
  visitedAt: number;
}

/** The paths that have reached one position, best first, each with the position at which it began. */
interface Paths {
  states: AutomatonState[];
  starts: number[];
  count: number;
}

const MAX_PARTS = 4096;
/** For all the lines that one automaton is ever given. A command may hold 16 searches, and all must fit in the time. */
const MAX_STEPS = 750_000;

/** POSIX takes the longest of the leftmost matches, and Perl the one that its order of choices gives. */
export function automatonOf(
  tree: RegexNode,
  ignoresCase: boolean,
  takesLongest: boolean,
): (line: string, from: number) => MatchSpan | undefined {
  const first = compile(tree, ignoresCase);
  let visit = 0;
  let stepsLeft = MAX_STEPS;
  let current: Paths = { states: [], starts: [], count: 0 };
  let following: Paths = { states: [], starts: [], count: 0 };

  function follow(paths: Paths, from: AutomatonState, start: number, line: string, at: number): void {
    for (let state = from; state.visitedAt !== visit; ) {
      state.visitedAt = visit;
      stepsLeft--;
      if (state.test || !state.next) {
        paths.states[paths.count] = state;
        paths.starts[paths.count++] = start;
      } else if (state.other) {
        follow(paths, state.next, start, line, at);
        state = state.other;
      } else if (state.edge && isAtEdge(state.edge, line, at)) state = state.next;
    }
  }

  return (line, from) => {
    let match: MatchSpan | undefined;
    current.count = 0;
    visit++;
    for (let at = from; at <= line.length && stepsLeft > 0; ) {
      if (!match) follow(current, first, at, line, at);
      else if (current.count === 0) break;
      const code = line.codePointAt(at) ?? -1;
      const after = at + (code > 0xffff ? 2 : 1);
      visit++;
      following.count = 0;
      for (let path = 0; path < current.count; path++) {
        const { test, next } = current.states[path] as AutomatonState;
        const start = current.starts[path] as number;
        if (match && start > match[0]) break;
        if (!next) {
          match = [start, at];
          if (!takesLongest) break;
        } else if (code >= 0 && test?.(code)) follow(following, next, start, line, after);
      }
      const done = current;
      current = following;
      following = done;
      at = after;
    }
    return stepsLeft > 0 ? match : undefined;
  };
}

function isAtEdge(edge: RegexEdge, line: string, at: number): boolean {
  if (edge === "start") return at === 0;
  if (edge === "end") return at === line.length;
  const before = isWord(line.charCodeAt(at - 1));
  const after = isWord(line.charCodeAt(at));
  if (edge === "word" || edge === "notWord") return (before !== after) === (edge === "word");
  if (edge === "wordStart" || edge === "wordEnd") return before !== after && after === (edge === "wordStart");
  return edge === "noWordBefore" ? !before : !after;
}

function compile(tree: RegexNode, ignoresCase: boolean): AutomatonState {
  let parts = 0;
  const stateOf = ({ test, edge, next, other }: Partial<AutomatonState>): AutomatonState => ({
    test,
    edge,
    next,
    other,
    visitedAt: -1,
  });
  const tests = new Map<RegexNode | string, CharacterTest>();
  const testFor = (key: RegexNode | string, make: () => CharacterTest): CharacterTest => {
    const test = tests.get(key) ?? remembered(make());
    tests.set(key, test);
    return test;
  };

  function build(node: RegexNode, next: AutomatonState): AutomatonState {
    parts += node.kind === "text" ? node.text.length + 1 : 1;
    if (parts > MAX_PARTS) throw new RangeError("the pattern is too large");
    switch (node.kind) {
      case "text":
        return [...node.text].reduceRight((after, character) => {
          const own = character.codePointAt(0);
          const isSame = (code: number): boolean => code === own;
          const test = (node.ignoresCase ?? ignoresCase) ? testFor(character, () => inAnyCase(isSame)) : isSame;
          return stateOf({ test, next: after });
        }, next);
      case "set": {
        const test = (node.ignoresCase ?? ignoresCase) ? inAnyCase(node.test) : node.test;
        return stateOf({ test: testFor(node, () => (node.isNegated ? not(test) : test)), next });
      }
      case "edge":
        return stateOf({ edge: node.edge, next });
      case "sequence":
        return node.parts.reduceRight((after, part) => build(part, after), next);
      case "choice":
        return node.parts.map((part) => build(part, next)).reduceRight((other, next) => stateOf({ next, other }));
      case "repeat": {
        const { part, min, max, isLazy } = node;
        const fork = (more: AutomatonState): Partial<AutomatonState> =>
          isLazy ? { next, other: more } : { next: more, other: next };
        let start = next;
        if (max === Infinity) {
          start = stateOf({});
          Object.assign(start, fork(build(part, start)));
        } else for (let count = min; count < max; count++) start = stateOf(fork(build(part, start)));
        for (let count = 0; count < min; count++) start = build(part, start);
        return start;
      }
    }
  }
  return build(tree, stateOf({}));
}

/** A large set takes long to ask, so each character is asked once. */
function remembered(test: CharacterTest): CharacterTest {
  const ascii = new Int8Array(128);
  const beyond = new Map<number, boolean>();
  return (code) => {
    if (code < 128) {
      ascii[code] ||= test(code) ? 1 : -1;
      return ascii[code] === 1;
    }
    const isMember = beyond.get(code) ?? test(code);
    beyond.set(code, isMember);
    return isMember;
  };
}
