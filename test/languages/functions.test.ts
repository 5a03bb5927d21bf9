// The hook finds functions without a parser. The real extraction judges it, on the fixtures of every language.
import { expect, test } from "bun:test";
import { languageOf, languages } from "../../src/languages";
import { findFunctions } from "../../src/languages/functions";
import { tokenize } from "../../src/languages/tokens";
import { casesOf, unmarked } from "./check";
import { factsOf } from "./project";

/** What only the parser can read. */
const UNREAD = {
  // Its type is an object of overloads.
  typescript: ["dual"],
  // These two have no list of parameters.
  java: ["Line"],
  swift: ["deinit"],
  // A name in parentheses, parameters in the old style, and two whose braces are unbalanced by `#if`.
  c: ["first", "old", "split", "walk"],
  // Pure virtual, which the parser counts as a body.
  cpp: ["price"],
};

test.each(languages.map(({ name }) => name))("%s: the finder and the parser agree on functions", async (language) => {
  const { definitions, calls } = casesOf(language);
  const files = [[definitions.path, definitions.source], ...Object.values(calls).map(unmarked).flatMap(Object.entries)];
  const [missed, invented] = [new Set(), new Set()];
  let agreed = 0;
  for (const [path, source] of files.filter(([path]) => languageOf(path)?.name === language)) {
    const { definitions, comments } = await factsOf(path, source);
    const hashes = (start, end) =>
      `${tokenize({ language, source, comments }, { start, end }).map(({ hash }) => hash)}`;
    const found = findFunctions(language, source);
    for (const { name, kind, bodyStart, end } of definitions) {
      if (!/function|method/.test(kind) || bodyStart === undefined) continue;
      const body = hashes(bodyStart, end);
      if (found.some((each) => each.name === name && hashes(each.bodyStart, each.end) === body)) agreed++;
      else missed.add(name);
    }
    // A method of an object that is passed or returned is no symbol, but it lies in one.
    const isKnown = ({ name, bodyStart }) =>
      definitions.some((each) => each.name === name || (each.start < bodyStart && bodyStart < each.end));
    for (const each of found) if (!isKnown(each)) invented.add(each.name);
  }
  expect({ missed, invented }).toEqual({ missed: new Set(UNREAD[language]), invented: new Set() });
  expect(agreed).toBeGreaterThan(5);
});

test.each([
  ["typescript", "const add = async <T>(a: T, b = f(1)): Promise<T> => a;", "add", "a: T, b = f(1)", "a"],
  ["javascript", "const twice = n => n * 2, other = 1;", "twice", "n", "n * 2"],
  ["python", "def add(a, /, b=(1, 2)) -> int:\n  return a\nmore = 1", "add", "a, /, b=(1, 2)", "\n  return a"],
  ["go", "func (c *Cart) Add[T any](a, b T) (T, error) {}", "Add", "a, b T", "{}"],
  ["ruby", "def add a, b = 1\n  a\nend\nmore", "add", "a, b = 1", "\n  a\nend"],
  ["cpp", "Cart::Cart(int n) : a{n}, b(n) { go(); }", "Cart", "int n", "{ go(); }"],
])("%s: gives the parameters and the body of %j", (language, source, ...expected) => {
  const parts = findFunctions(language, source).map(({ name, parameters, bodyStart, end }) => [
    name,
    source.slice(parameters.start, parameters.end),
    source.slice(bodyStart, end),
  ]);
  expect(parts).toEqual([expected]);
});
