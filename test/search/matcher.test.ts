// The line matcher, held against the programs that it stands in for.

import { describe, expect, test } from "bun:test";
import * as fc from "fast-check";
import { lineMatcher } from "../../src/search/matcher";

const matcherOf = (pattern, settings = {}) =>
  lineMatcher({ patterns: [pattern].flat(), dialect: "perl", casing: "sensitive", ...settings });

function matched(pattern, line, settings) {
  const span = matcherOf(pattern, settings)(line);
  return span && line.slice(...span);
}

test.each([
  ["Math\\.min", "x = Math.min(a)", {}, "Math.min"],
  ["Math\\.min", "x = Math_min(a)", {}, undefined],
  ["load|loadCart", "loadCart", {}, "load"],
  ["load|loadCart", "loadCart", { dialect: "extended" }, "loadCart"],
  ["load\\|save", "save", { dialect: "basic" }, "save"],
  ["total(a|b)+", "total(a|b)+", { dialect: "basic" }, "total(a|b)+"],
  ["a.*", "ab a.*", { dialect: "fixed" }, "a.*"],
  ["<.+?>", "<a><b>", {}, "<a>"],
  ["(?i)größe", "GRÖßE", {}, "GRÖßE"],
  ["a(?i:b)c", "aBC aBc", {}, "aBc"],
  ["cart\\S", "CART!", { casing: "smart" }, "CART!"],
  ["Cart", "cart", { casing: "smart" }, undefined],
  ["\\<cart\\>", "carts cart", { dialect: "basic" }, "cart"],
  ["gr", "größe", { bounds: "word" }, undefined],
  ["a.c", "a😀c", { bounds: "line" }, "a😀c"],
  ["[[:upper:]]\\d{2}\\x21", "A1! B22!", {}, "B22!"],
  [["save", "load"], "load save", {}, "load"],
  ["", "any", {}, ""],
])("%j in %j with %j", (pattern, line, settings, text) => expect(matched(pattern, line, settings)).toBe(text));

test.each(["(a)\\1", "a(?=b)", "total(", "[a", "a{2,1}", "(a{99}){99}", "(){99999999999}", "a".repeat(3000), "\\"])(
  "%j cannot be judged",
  (pattern) => expect(matcherOf(pattern)).toBeUndefined(),
);

test("nor can a pattern that the shell fills in, or one from a file", () => {
  expect(matcherOf("$NAME", { expanded: ["$NAME"] })).toBeUndefined();
  expect(matcherOf([])).toBeUndefined();
});

test.each(["(a+)+$", "(a|aa)*b|a$", "(.*a){20}$", "(a*)*(a*)*c|a$"])(
  "%j, which stalls a backtracker, is judged",
  (pattern) => {
    const matcher = matcherOf(pattern);
    expect(matcher(`${"a".repeat(2000)}!`)).toBeUndefined();
    expect(matcher("a".repeat(30))).toBeDefined();
  },
);

test("a matcher gives up once its steps are spent", () => {
  const matcher = matcherOf("(.?){500}!$");
  expect(matcher("a!")).toEqual([0, 2]);
  expect(matcher(`${"a".repeat(1_000_000)}!`)).toBeUndefined();
});

const line = fc.string({ unit: fc.constantFrom(..."aabbcAB_1 .(-"), maxLength: 9 });
const lines = await fc.sample(line, { seed: 1, numRuns: 120 });

describe("agrees with", () => {
  const RUNS = Number(process.env.RAG_RAT_MATCHER_RUNS ?? 60);
  const ATOMS = [..."aabbcAB1_ -.", "ab", "\\.", "\\w", "\\W", "\\s", "[ab]", "[^a]", "[a-c1]", "[[:upper:]]", "[]a-]"];

  /** `spell` writes an operator in the dialect. */
  function patternsOf(spell, atoms, edges, repeats) {
    const repeat = fc.constantFrom("", "", "", "*", ...["+", "?", "{2}", "{1,2}", "{2,}"].map(spell), ...repeats);
    const repeated = (atom) => fc.tuple(atom, repeat).map((parts) => parts.join(""));
    const choiceOf = (piece) => {
      const edge = (...anchors) => fc.constantFrom("", "", "", "", ...anchors);
      const sequence = fc.tuple(
        edge("^", ...edges),
        fc.array(piece, { minLength: 1, maxLength: 3 }),
        edge("$", ...edges),
      );
      return fc
        .array(sequence, { minLength: 1, maxLength: 2 })
        .map((all) => all.map((each) => each.flat().join("")).join(spell("|")));
    };
    const piece = repeated(fc.constantFrom(...ATOMS, ...atoms));
    const group = fc
      .array(piece, { minLength: 1, maxLength: 2 })
      .map((parts) => spell(`(${parts.join("\0")})`).replace("\0", spell("|")));
    return choiceOf(fc.oneof(piece, piece, repeated(group)));
  }

  const plain = (text) => text;
  const withBackslashes = (text) => text.replace(/(?<!\\)[+?{}|()]/g, "\\$&");
  const PROGRAMS = [
    ["rg", ["--no-config"], "perl", patternsOf(plain, ["\\d", "\\(", "[^\\w]", "(?i:a)"], ["\\b"], ["*?", "+?"])],
    ["grep", ["-E"], "extended", patternsOf(plain, ["\\(", "[\\.]"], ["\\b", "\\<", "\\>"], [])],
    ["grep", ["-G"], "basic", patternsOf(withBackslashes, ["[(]", "[\\.]"], ["\\b", "\\<", "\\>"], [])],
    ["grep", ["-F"], "fixed", fc.string({ unit: fc.constantFrom(..."abA.(* "), minLength: 1, maxLength: 3 })],
  ];
  const FLAGS = fc.constantFrom(
    [[], {}],
    [[], {}],
    [["-i"], { casing: "insensitive" }],
    [["-w"], { bounds: "word" }],
    [["-x"], { bounds: "line" }],
  );

  for (const [program, options, dialect, patterns] of PROGRAMS) {
    test.skipIf(!Bun.which(program))(
      `${program} on ${dialect} patterns`,
      () => {
        const stdin = Buffer.from(`${lines.join("\n")}\n`);
        const property = fc.property(patterns, FLAGS, (pattern, [flags, settings]) => {
          const matcher = matcherOf(pattern, { dialect, ...settings });
          // The programs differ among their own versions on whether nothing is a word.
          fc.pre(!(settings.bounds === "word" && matcherOf(pattern, { dialect })("")));
          const { stdout } = Bun.spawnSync([program, ...options, ...flags, "-n", "-e", pattern, "-"], { stdin });
          const ours = lines.map((line, at) => (matcher(line) ? `${at + 1}:${line}\n` : ""));
          expect(ours.join("")).toBe(stdout.toString());
        });
        return fc.assert(property, { seed: 1, numRuns: RUNS });
      },
      600_000,
    );
  }
});
