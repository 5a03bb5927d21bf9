// The commands, whose text is also the tools' answer.
import { afterAll, describe, expect, test } from "bun:test";
import { CODE } from "../../src/store/schema";
import { lockForWriting } from "../../src/store/write";
import { requireWorkspace } from "../../src/workspace/workspace";
import { indexedRepo, tempRepo } from "../support/repo";
import { SHOP } from "./shop";

const shop = tempRepo(SHOP);
shop.commit("Open the shop");
shop.write({ "src/cart.ts": SHOP["src/cart.ts"].replace("return 0", "return -0") });
shop.commit("Change another method");
shop.write({ "src/cart.ts": shop.read("src/cart.ts").replace("this.subtotal())", "this.subtotal() + 0)") });
shop.commit("Mend the total");
await shop.ok("index");
for (const [title, ...binding] of [
  ["Prices load lazily", "--path", "src"],
  ["Carts are never shared", "--symbol", "Cart"],
  ["Totals are cents", "--symbol", "Cart.total", "--body", "Round once."],
  ["Subtotals ignore tax", "--symbol", "subtotal"],
  ["Releases are monthly"],
]) {
  await shop.ok("memory", "add", "--kind", "Invariant", "--title", title, ...binding);
}
afterAll(() => shop[Symbol.asyncDispose]());

const pluck = (listing, key) => listing.items.map((item) => item[key]);

describe.concurrent("symbol", () => {
  test("gives the definition as text and as data", async () => {
    expect(await shop.ok("symbol", "applyDiscount")).toBe(
      "Definitions (1):\n- applyDiscount (function) src/discount.ts:2-4, 1 caller, 0 callees: applyDiscount(cents: number)\n",
    );
    expect(await shop.json("symbol", "Cart::total")).toEqual({
      definitions: {
        total: 1,
        lower_bound: false,
        items: [
          {
            ...{ ref: "src/cart.ts::Cart.total", name: "total", qualified: "Cart.total", kind: "method" },
            ...{ language: "typescript", path: "src/cart.ts", line: 18, end_line: 20, signature: "total()" },
            ...{ callers: 2, callers_lower_bound: true, uses: 0, callees: 2 },
          },
        ],
      },
      changed_files: [],
    });
  });

  test.each([
    [["checkout"], ["src/checkout.ts", "tools/report.py"]],
    [["checkout", "--lang", "py"], ["tools/report.py"]],
    [["src/checkout.ts::checkout"], ["src/checkout.ts"]],
    [[`${shop.path("src/checkout.ts")}::checkout`], ["src/checkout.ts"]],
    [["report.py::checkout"], ["tools/report.py"]],
    [["tools.report.checkout"], ["tools/report.py"]],
    [["other.checkout"], []],
    [["x' OR 1 --"], []],
  ])("%j", async (args, paths) => {
    expect(pluck((await shop.json("symbol", ...args)).definitions, "path")).toEqual(paths);
  });

  test("suggests what a missing name resembles", async () => {
    expect(await shop.ok("symbol", "applyDiscont")).toContain("Did you mean applyDiscount?");
    expect(await shop.ok("symbol", "Cart.preview")).toContain("Did you mean src/checkout.ts::preview?");
  });
});

describe.concurrent("callers and callees", () => {
  test("lists sure, inherited and possible callers apart, and marks the lower bound", async () => {
    expect(await shop.ok("callers", "Cart.total")).toBe(`Cart.total (method) src/cart.ts:18-20: total()
Callers (2+):
- checkout src/checkout.ts:4,5: if (cart.total() === 0) return 0;
- (top level) src/checkout.ts:17: new Cart([]).total();
Callers of the method it overrides (1):
- preview src/checkout.ts:9: return basket.total();
Possible callers, by name only (1):
- guess src/checkout.ts:14: return [thing.total(), later];
`);
  });

  test("does not let a symbol without callers pass for unused", async () => {
    expect(await shop.ok("callers", "retryDelayMs")).toContain(
      "Callers: none\nImports, annotations and uses as a value are not calls",
    );
  });

  test("says what the limit cut", async () => {
    const text = await shop.ok("callers", "Cart.total", "--limit", "1");
    expect(text).toContain("Callers (1 of 2+):");
    expect(text).toEndWith("Lists are cut at the limit of 1 item.\n");
  });

  test("a constructor is called where its class is", async () => {
    expect((await shop.json("callers", "Cart.constructor")).callers).toMatchObject({
      total: 1,
      items: [{ lines: [17] }],
    });
  });

  test("an ambiguous name gives the candidates, and a missing one an error", async () => {
    const { stdout, exitCode } = await shop.run(["callers", "total", "--json"]);
    expect(exitCode).toBe(1);
    expect(pluck(JSON.parse(stdout).candidates, "ref")).toEqual([
      "src/cart.ts::Cart.total",
      "src/cart.ts::Basket.total",
    ]);
    expect(await shop.run(["callees", "nothing"])).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining("No indexed symbol is named nothing."),
    });
  });

  test("callees include those of nested functions, and unresolved ones stand apart", async () => {
    expect(await shop.ok("callees", "guess")).toBe(`guess (function) src/checkout.ts:12-15: guess(thing)
Callees (1+):
- checkout src/checkout.ts:3, called at :13: checkout(cart: Cart)
Possible callees, by name only (1):
- total, called at :14
`);
  });
});

describe.concurrent("impact", () => {
  test("holds memories by closeness, relatives, tests and the symbol's own commits", async () => {
    const impact = await shop.json("impact", "Cart.total");
    expect(pluck(impact.memories, "title")).toEqual([
      "Totals are cents",
      "Carts are never shared",
      "Prices load lazily",
    ]);
    expect(pluck(impact.bases, "qualified")).toEqual(["Basket.total"]);
    expect(pluck(impact.callers, "caller")).toEqual(["checkout", null]);
    expect(pluck(impact.callees, "qualified").sort()).toEqual(["Cart.subtotal", "applyDiscount"]);
    expect(impact.tests.items).toEqual([{ test: null, path: "test/checkout.test.ts", line: 3, via: ["checkout"] }]);
    expect(impact.commits.of).toBe("symbol");
    expect(pluck(impact.commits, "subject")).toEqual(["Mend the total", "Open the shop"]);
  });

  test("of a file gives its memories, what other files use of it, and its tests", async () => {
    const impact = await shop.json("impact", "src/cart.ts");
    expect(pluck(impact.memories, "title")).toContain("Totals are cents");
    const total = impact.symbols.items.find(({ qualified }) => qualified === "Cart.total");
    expect(pluck(total.callers, "caller")).toEqual(["checkout", null]);
    expect(pluck(impact.symbols, "qualified")).not.toContain("Cart.subtotal");
    expect(pluck(impact.tests, "path")).toEqual(["test/checkout.test.ts"]);
    expect((await shop.run(["impact", "../src/cart.ts"], { cwd: "docs" })).stdout).toStartWith("src/cart.ts (file");
    expect((await shop.run(["impact", "src/card.ts"])).stderr).toContain("There is no file src/card.ts");
    expect((await shop.run(["impact", "src"])).stderr).toContain("src is a folder. Name one file");
  });

  test("of a class covers its members and subclasses", async () => {
    const text = await shop.ok("impact", "Cart");
    expect(text).toContain("Subtotals ignore tax");
    expect(text).toContain("- test/checkout.test.ts:3, via checkout");
    expect(await shop.ok("impact", "Basket")).toContain("Extended by (1):\n- Cart src/cart.ts:9\n");
  });

  test.each(
    Object.entries({
      go: {
        type: "a/cart.go",
        member: "a/total.go",
        stranger: "b/total.go",
        files: {
          "go.mod": "module shop\n",
          ...Object.fromEntries(
            ["a", "b"].flatMap((name) => [
              [`${name}/cart.go`, `package ${name}\ntype Cart struct{}\n`],
              [`${name}/total.go`, `package ${name}\nfunc (c Cart) total() {}\n`],
              [`${name}/${name}_test.go`, `package ${name}\nfunc check(c Cart) { c.total() }\n`],
            ]),
          ),
        },
      },
      rust: {
        type: "src/a.rs",
        member: "src/a_total.rs",
        stranger: "src/b_total.rs",
        files: {
          "src/lib.rs": "mod a;\nmod b;\nmod a_total;\nmod b_total;\n",
          ...Object.fromEntries(
            ["a", "b"].flatMap((name) => [
              [`src/${name}.rs`, "pub struct Cart;\n"],
              [`src/${name}_total.rs`, `use crate::${name}::Cart;\nimpl Cart { pub fn total(&self) {} }\n`],
              [`src/${name}_test.rs`, `use crate::${name}::Cart;\nfn check(c: Cart) { c.total() }\n`],
            ]),
          ),
        },
      },
      cpp: {
        type: "a.h",
        member: "a.cc",
        stranger: "b.cc",
        files: Object.fromEntries(
          ["a", "b"].flatMap((name) => [
            [`${name}.h`, `namespace ${name} {\nclass Cart { public: int total(); };\n}\n`],
            [`${name}.cc`, `#include "${name}.h"\nusing namespace ${name};\nint Cart::total() { return 1; }\n`],
            [`${name}_test.cc`, `#include "${name}.h"\nint check(${name}::Cart c) { return c.total(); }\n`],
          ]),
        ),
      },
    }),
  )(
    "of a %s type covers its members in other files, and not a namesake's",
    async (_, { type, member, stranger, files }) => {
      await using repo = await indexedRepo(files);
      for (const path of [member, stranger])
        await repo.ok("memory", "add", "--kind", "Risk", "--title", path, "--symbol", `${path}::total`);
      const { tests, memories } = await repo.json("impact", `${type}::Cart`);
      expect(pluck(tests, "path")).toEqual([expect.stringContaining("a_test.")]);
      expect(pluck(memories, "title")).toEqual([member]);
    },
  );

  test("of a class is not made ambiguous by a constructor in another file", async () => {
    await using repo = await indexedRepo({
      "cart.h": "class Cart { public: Cart(); };\n",
      "cart.cc": '#include "cart.h"\nCart::Cart() {}\n',
    });
    expect((await repo.json("impact", "Cart")).ref).toBe("cart.h::Cart");
    expect((await repo.json("impact", "Cart::Cart")).ref).toBe("cart.cc::Cart.Cart");
  });

  test("follows uncommitted lines, and falls back on the file's commits for uncommitted code", async () => {
    await using repo = tempRepo({ "sub dir/a[1].py": "def one():\n    return 1\n" });
    repo.commit("Add one");
    repo.write({ "sub dir/a[1].py": "def one():\n    return 1\n\ndef two():\n    return 2\n" });
    repo.commit("Add two");
    repo.write({ "sub dir/a[1].py": "import os\n\n\ndef one():\n    return 1\n\ndef two():\n    return 22\n" });
    expect((await repo.json("impact", "one")).commits).toMatchObject({ of: "symbol", items: [{ subject: "Add one" }] });
    expect((await repo.json("impact", "two")).commits).toMatchObject({ of: "file", total: 2 });
  });

  test("works outside git, through cycles, and finds tests inside a source file", async () => {
    const source = `pub fn even() { odd() }
pub fn odd() { even() }
mod tests {
    fn parity() { super::odd() }
}
`;
    await using repo = tempRepo({ "src/lib.rs": source }, { git: false });
    expect(await repo.json("impact", "even")).toMatchObject({
      tests: { items: [{ test: "tests.parity", line: 4, via: ["odd"] }] },
      commits: null,
    });
  });
});

describe.concurrent("query", () => {
  test.each([
    ["retry delay", { path: "src/discount.ts", line: 6, text: "export const retryDelayMs = 250;" }],
    ["how are coupons rounding", { line: 1, within: "applyDiscount", start_line: 2, end_line: 4 }],
    ["refunds", { path: "docs/refunds.md", within: "Refund policy" }],
    ["subtotal", { within: "Cart.subtotal" }],
    ['money" NEAR( * -week src/db.ts', { path: "docs/refunds.md", line: 5 }],
  ])("%s", async (words, first) => {
    expect((await shop.json("query", words)).hits.items[0]).toMatchObject(first);
  });

  test("keeps to a path, taken from the working directory", async () => {
    const { stdout } = await shop.run(["query", "checkout", "--path", ".", "--json"], { cwd: "tools" });
    expect(pluck(JSON.parse(stdout).hits, "path")).toEqual(["tools/report.py"]);
  });

  test.each([
    [["query", "=>"], "use grep"],
    [["query", "cart", "--path", "../other"], "is outside"],
    [["query", "cart", "--path", "lib"], "There is no lib"],
    [["symbol", "Cart", "--lang", "cobol"], "Name one of: typescript"],
  ])("%j is refused", async (args, message) => {
    expect(await shop.run(args)).toMatchObject({ exitCode: 1, stderr: expect.stringContaining(message) });
  });
});

test.concurrent("brief gives repository-wide memories, areas and the most called code", async () => {
  const brief = await shop.json("brief");
  expect(brief.languages).toEqual({ typescript: 4, markdown: 1, python: 1 });
  expect(pluck(brief.memories, "title")).toEqual(["Releases are monthly"]);
  expect(brief.areas.items[0]).toMatchObject({ path: "src/", files: 3 });
  expect(pluck(brief.most_called, "qualified").slice(0, 2)).toEqual(["Cart.total", "checkout"]);
});

test.concurrent("a command first brings the index up to date", async () => {
  await using repo = await indexedRepo({ "a.py": "def old():\n    pass\n" });
  repo.write({ "a.py": "def new():\n    pass\n" });
  expect(await repo.ok("symbol", "new")).toContain("a.py:1-2");
});

test.concurrent("a command waits for another process's first index", async () => {
  await using repo = tempRepo({ "a.py": "def one():\n    pass\n" });
  const lock = await lockForWriting(requireWorkspace(repo.root), CODE);
  setTimeout(() => lock[Symbol.dispose](), 1000);
  expect(await repo.ok("symbol", "one")).toContain("a.py:1-2");
});

test.concurrent("callers is a lower bound whenever the symbol's count is", async () => {
  await using repo = await indexedRepo({
    "a.ts": `interface Sink { flush(): void }
class Log { flush() {} }
export const drain = (sink: Sink) => sink.flush();
new Log().flush();
`,
  });
  expect(await repo.ok("symbol", "Log.flush")).toContain("1+ callers");
  expect(await repo.ok("callers", "Log.flush")).toContain("Callers (1+):");
});
