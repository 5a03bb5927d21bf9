import { expect, test } from "bun:test";
import { compare } from "./definitions/compare";
import { countIn, wrongCounts } from "./graph/counts";
import { score } from "./graph/score";

const site = (verdict, ...lines) => ({
  ...{ path: "a.ts", line: 1, name: "f", verdict },
  targets: lines.map((line) => ({ path: "b.ts", line })),
});
const edge = (to_line, rest = {}) => ({ name: "f", path: "a.ts", line: 1, to_path: "b.ts", to_line, ...rest });

test.each([
  ["the judge's target", [site("function", 5)], [edge(5)], { right: 1 }],
  ["one of a union's members", [site("method", 5, 9)], [edge(9)], { right: 1 }],
  ["two calls on a line", [site("function", 5), site("function", 5)], [edge(5), edge(5)], { right: 1 }],
  ["no edge", [site("function", 5)], [], { missed: 1 }],
  ["a namesake", [site("function", 5)], [edge(6)], { wrong: 1, missed: 1 }],
  ["a namesake of a library's function", [site("external")], [edge(5)], { wrong: 1 }],
  ["a namesake of a parameter", [site("local", 2)], [edge(5)], { wrong: 1 }],
  ["a line without a call", [], [edge(5)], { wrong: 1 }],
  ["what a local renames", [site("local", 2, 5)], [edge(5)], { uncounted: 1 }],
  ["an untyped receiver", [site("unknown")], [edge(5)], { unjudged: 1 }],
  ["beside an untyped receiver", [site("unknown")], [edge(5, { name: "g" })], { wrong: 1 }],
  ["a file that was not compiled", [], [edge(5, { path: "c.ts" })], { elsewhere: 1 }],
])("scores calls: %s", (_, sites, edges, expected) => {
  const result = score({ files: ["a.ts"], sites }, edges);
  for (const outcome of ["right", "wrong", "missed", "uncounted", "unjudged", "elsewhere"])
    expect([outcome, result[outcome].length]).toEqual([outcome, expected[outcome] ?? 0]);
});

test.each([
  ["a line that the judge did not read", {}, "unjudged"],
  ["a library's function", { sites: [site("external")] }, "wrong"],
  ["a function that is only passed", { uses: [site(undefined, 5)] }, "wrong"],
])("scores an edge where the judge skips code: %s", (_, verdicts, outcome) => {
  expect(score({ files: ["a.ts"], sites: [], skipsCode: true, ...verdicts }, [edge(5)])[outcome]).toHaveLength(1);
});

test.each([
  ["1 caller", { sites: [site("function", 5)] }, [edge(5)], 0],
  ["0 callers", { sites: [site("function", 5)] }, [], 1],
  ["0+ callers", { sites: [site("function", 5)] }, [], 0],
  ["1 caller", { sites: [site("function", 5)] }, [edge(5, { path: "c.ts" })], 1],
  ["0 callers", { uses: [site(undefined, 5)] }, [], 1],
  ["0 callers, 1 use", { uses: [site(undefined, 5)] }, [], 0],
])("judges the count %p against %j", (printed, verdicts, edges, wrong) => {
  const symbol = { name: "f", qualified: "f", kind: "function", path: "b.ts", line: 5, end_line: 7 };
  const count = countIn(`- f (function) b.ts:5-7, ${printed}: f()`, symbol);
  expect(wrongCounts({ files: ["a.ts"], sites: [], ...verdicts }, [count], [symbol], edges)).toHaveLength(wrong);
});

const entry = (line, rest = {}) => ({ path: "a.c", line, name: "f", scope: "", kind: "function", ...rest });

test.each([
  ["one symbol for two overloads", [entry(1), entry(2)], [entry(2, { kind: "method" })], [0, 0]],
  ["one symbol for two scopes", [entry(1), entry(2, { scope: "B" })], [entry(2)], [1, 0]],
  ["no symbol for a prototype", [entry(1, { optional: true })], [], [0, 0]],
  ["another line", [entry(1)], [entry(2)], [1, 1]],
  ["a type for a function", [entry(1)], [entry(1, { kind: "class" })], [1, 1]],
  ["a variable for a function", [entry(1)], [entry(1, { kind: "variable" })], [1, 0]],
])("compares definitions: %s", (_, definitions, symbols, expected) => {
  const { missed, extra } = compare(definitions, symbols);
  expect([missed.length, extra.length]).toEqual(expected);
});
