// Patterns, and the branches and names in them.

import { describe, expect, test } from "bun:test";
import * as fc from "fast-check";
import { readCommand } from "../../src/search/command";
import { MAX_NAMES, readBranches } from "../../src/search/pattern";
import { MAX_BRANCHES } from "../../src/search/regex";
import { DIALECTS } from "../../src/search/search";

function branches(pattern, { split = true, ...search } = {}) {
  const defaults = { paths: [], directory: "/shop", globs: [], dialect: "perl", casing: "sensitive" };
  return readBranches({ ...defaults, patterns: [pattern], ...search }, split);
}

const namesIn = (found) => found.flatMap(({ names }) => names);
const textsIn = (found) => [...new Set(namesIn(found).map(({ text }) => text))].join(" ");

/** Each line is a pattern, `=>`, and the names expected. */
function table(strings) {
  const lines = strings.raw[0].trim().split("\n");
  return lines.map((line) => line.split("=>").map((cell) => cell.trim()));
}

describe("the base rule", () => {
  test.each(table`
    loadCart => loadCart
    sum => sum
    id =>
    \bloadCart\b => loadCart
    \<loadCart\> => loadCart
    ^loadCart$ => loadCart
    loadCart\( => loadCart
    .*loadCart.* => loadCart
    \.loadCart => loadCart
    (?i)loadcart => loadcart
    Watcher::spawn => Watcher::spawn
    foo\.bar => foo.bar
    foo.bar => foo.bar
    Cart:: => Cart
    :: =>
    cart\.ts =>
    12345 =>
    foo|bar =>
    foo\|bar =>
    def foo =>
    foo.*bar =>
    load-cart =>
    "loadCart" =>
  `)("%s", (pattern, names) => expect(textsIn(branches(pattern, { split: false }))).toBe(names));

  test("makes one branch of the words left", () => {
    expect(branches("order (total|sum)\\b", { split: false })).toEqual([
      { literals: ["order", "total", "sum"], names: [], ignoreCase: false },
    ]);
  });
});

describe("names", () => {
  test.each(table`
    (?i)loadcart => loadcart
    \bloadCart\b => loadCart
    loadCart\s*= => loadCart
    loadCart\( => loadCart
    loadCart( => loadCart
    total(self) => total
    @Injectable => Injectable
    Cart:: => Cart
    id =>
    loadCart|save => loadCart save
    (load|save)Cart => loadCart saveCart
    cart\.(?:total|tax)\( => cart.total cart.tax
    [Cc]art => Cart cart
    carts? => carts cart
    (?<!def )total(?=\() => total
    total[^s] => total
    total.* => total
    \$total => $total total
    ->total\( => total
    valid\? => valid valid?
    println!\( => println println!
    public Cents total\( => Cents total
    <Button onClick => Button onClick
    \bCart\b.*\btotal\b => Cart total
    warning: Cart is empty =>
    string contains =>
    raise Empty => Empty
    from shop.cart import total => total
    total = loadCart\(user\) => total loadCart
    round\(.*MAX_CENTS => round MAX_CENTS
    response\.json\( => response.json
    if total > limit =>
    unique=True =>
    def get_.* =>
    test_\w+ =>
    [a-z]+Cart =>
    def test.*cart =>
    cart\.ts =>
    \.tsx$ =>
    src/cart/total =>
    cart-total =>
    order rounding =>
    order.*rounding =>
    the cart is empty =>
    loadCart is no longer supported =>
    class methods are slow =>
    public key =>
    object has =>
    export class =>
    ^import =>
  `)("%s", (pattern, names) => expect(textsIn(branches(pattern))).toBe(names));

  test.each(["größe", "合計金額"])("%s is a name under both rules", (name) => {
    for (const split of [true, false]) expect(textsIn(branches(name, { split }))).toBe(name);
  });

  test.each([
    ["shop::Cart::new", { name: "new", qualifiers: ["shop", "Cart"], origin: "whole" }],
    ["Cart#total", { text: "Cart.total", name: "total", qualifiers: ["Cart"] }],
    ["self\\.total", { name: "total", qualifiers: [] }],
    ["\\$this->cart->total", { name: "total", qualifiers: ["cart"] }],
    ["return loadCart", { name: "loadCart", origin: "fragment" }],
    ['"total"', { name: "total", origin: "fragment" }],
  ])("the parts of %s", (pattern, name) => expect(namesIn(branches(pattern))).toMatchObject([name]));
});

describe("definition syntax", () => {
  test.each(table`
    export (async )?function total => total
    function\* total => total
    export default class Cart => Cart
    (const|let) total\s*= => total
    const enum Kind => Kind
    interface Cart\b => Cart
    type Cents = => Cents
    total: function => total
    total\s*:\s*number => total
    const data = => data
    def init => init
    ^\s*async def\s+total\(self, max_cents => total
    def type => type
    class Cart\( => Cart
    class F\b => F
    class Q( => Q
    func Total => Total
    func.*Total => Total
    func \(c \*Cart\) Total => Cart.Total
    func (c \*Cart) Total => Cart.Total
    func \(c \*Cart\[T\]\) total => Cart.total
    func.*Cart\) total => Cart.total
    func \(.*\) Total => Total
    func \(c \*Cart\) => Cart
    type cart struct => cart
    type Cents int64 => Cents
    fn open => open
    fn new => new
    pub async fn total => total
    pub\(crate\) const fn total => total
    let mut total => total
    impl Cart => Cart
    impl<T: Clone> Display for Cart => Display Cart
    macro_rules! cents => cents
    public static void total => total
    private static total\( => total
    fun <T> total => total
    data class Cart => Cart
    static int total\( => total
    unsigned long total => total
    struct cart \{ => cart
    typedef struct cart => cart
    #define cents 100 => cents
    void Cart::total => Cart::total
    public sealed record Cart => Cart
    def self\.total => self.total
    def empty\? => empty?
    def empty? => empty?
    def save! => save!
    module Billing => Billing
    public function total => total
    protocol Priced => Priced
    extension Cart => Cart
    class func total => total
  `)("%s", (pattern, names) => {
    const found = branches(pattern);
    expect(textsIn(found)).toBe(names);
    expect(namesIn(found).filter(({ origin }) => origin !== "definition")).toEqual([]);
  });
});

describe("through the shell", () => {
  test.each(table`
    grep 'loadCart\|saveCart' a => loadCart saveCart
    git grep 'cart\.\(load\|save\)(' => cart.load cart.save
    grep -E 'loadCart|saveCart' a => loadCart saveCart
    rg 'loadCart|saveCart' => loadCart saveCart
    ag 'loadCart|saveCart' => loadCart saveCart
    grep 'loadCart|saveCart' a =>
    grep -E 'loadCart\|saveCart' a =>
    rg 'loadCart\|saveCart' =>
    ag 'loadCart\|saveCart' =>
    rg -F 'loadCart|saveCart' =>
    rg -F 'items[0].total(' => total
    grep -F $'loadCart\nsaveCart' a => loadCart saveCart
    grep 'func (c \*Cart) Total' a => Cart.Total
    rg -e loadCart -e saveCart => loadCart saveCart
    rg loadCart; rg saveCart => loadCart saveCart
    rg "$NAME" src =>
    rg -e "load$NAME" -e saveCart => saveCart
    grep -f words.txt src =>
  `)("%s", (command, names) => {
    const found = readCommand(command, "/shop").searches.flatMap((search) => readBranches(search, true));
    expect(textsIn(found)).toBe(names);
  });
});

test.each([
  ["foo.*bar\\(", "perl", [["foo", "bar("]]],
  [
    "a\\s+b|c[0-9]{2}d",
    "perl",
    [
      ["a", "b"],
      ["c", "d"],
    ],
  ],
  ["ab*c", "perl", [["a", "c"]]],
  ["\\Qa.b\\E", "perl", [["a.b"]]],
  ["a+(b)|c", "basic", [["a+(b)|c"]]],
  ["a[[:space:]]\\+b", "basic", [["a", "b"]]],
  ["a.*b", "fixed", [["a.*b"]]],
  ["a[b", "extended", [["a[b"]]],
  ["^.*$", "extended", []],
])("the literals of %s (%s)", (pattern, dialect, literals) => {
  expect(branches(pattern, { dialect }).map((branch) => branch.literals)).toEqual(literals);
});

test.each([
  ["cart", "sensitive", false],
  ["Cart", "insensitive", true],
  ["cart\\W", "smart", true],
  ["Cart", "smart", false],
  ["(?i)Cart", "sensitive", true],
])("%s, %s: ignoreCase is %p", (pattern, casing, ignoreCase) => {
  for (const split of [true, false]) expect(branches(pattern, { casing, split })).toMatchObject([{ ignoreCase }]);
});

describe("caps", () => {
  test("groups that multiply out give no made-up name", () => {
    const found = branches("(ab|cd)".repeat(40));
    expect(found).toHaveLength(MAX_BRANCHES);
    expect(namesIn(found)).toEqual([]);
  });

  test("a long alternation keeps its first names", () => {
    const all = Array.from({ length: 5000 }, (_, at) => `name${at}`);
    expect(textsIn(branches(all.join("|")))).toBe(all.slice(0, MAX_NAMES).join(" "));
  });

  test("a cut word is no name", () => expect(textsIn(branches("a".repeat(1000)))).toBe(""));
});

describe("properties", () => {
  test("any text is scanned within the caps", () => {
    const pieces = [..."ab_ .*+?|()[]{}\\^$-:1ö\n\x80", "(?", "\\(", "\\|", "def ", "func ", "(a|b|c)"];
    const patterns = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 80, size: "max" });
    const property = fc.property(patterns, fc.constantFrom(...DIALECTS), fc.boolean(), (pattern, dialect, split) => {
      const found = branches(pattern, { dialect, split });
      expect(found.length).toBeLessThanOrEqual(MAX_BRANCHES);
      expect(new Set(namesIn(found).map(({ text }) => text)).size).toBeLessThanOrEqual(MAX_NAMES);
      expect(namesIn(found).filter(({ name }) => name === "")).toEqual([]);
    });
    return fc.assert(property, { seed: 1, numRuns: 2000 });
  });

  // Regexes small enough to stay under the caps, each with a text that it matches.
  const atom = fc.oneof(
    fc.constantFrom(..."abc_").map((letter) => [letter, letter]),
    fc.constantFrom(["\\.", "."], [".", "x"], ["\\w", "y"], ["\\s", "\t"], ["[ab]", "b"], ["[^a]", "z"], [" ", " "]),
    fc.constantFrom(["(ab|c)", "ab"], ["(?:ab|c)", "c"], ["(a b)", "a b"], ["(a(b|c))", "ac"]),
  );
  const repeat = fc.constantFrom(["", 1], ["", 1], ["?", 0], ["?", 1], ["*", 0], ["*", 2], ["+", 2], ["{2,3}", 3]);
  const piece = fc.tuple(atom, repeat).map(([[regex, text], [sign, times]]) => [regex + sign, text.repeat(times)]);
  const sample = fc
    .array(piece, { maxLength: 4 })
    .map((pieces) => [0, 1].map((side) => `q${pieces.map((parts) => parts[side]).join("")}`));

  test("a matching line holds the literals of some branch, in order", () => {
    const property = fc.property(sample, ([pattern, line]) => {
      expect(line).toMatch(new RegExp(pattern));
      const holds = ({ literals }) => new RegExp(literals.map(RegExp.escape).join(".*")).test(line);
      expect(branches(pattern).some(holds)).toBe(true);
    });
    return fc.assert(property, { seed: 1, numRuns: 2000 });
  });

  test("an alternation of identifiers gives them all, in every dialect", () => {
    const identifiers = fc.uniqueArray(fc.stringMatching(/^[a-z]{2,8}[A-Z_][a-z]{1,8}$/), { minLength: 1 });
    const bars = fc.constantFrom(["basic", "\\|"], ["extended", "|"], ["perl", "|"], ["fixed", "\n"]);
    const property = fc.property(identifiers, bars, (names, [dialect, bar]) => {
      expect(textsIn(branches(names.join(bar), { dialect }))).toBe(names.join(" "));
    });
    return fc.assert(property, { seed: 1 });
  });
});
