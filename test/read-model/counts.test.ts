import { afterAll, describe, expect, test } from "bun:test";
import { languages } from "../../src/languages";
import { countsOf } from "../../src/read-model/counts";
import { SELECT_SYMBOLS } from "../../src/store/symbols";
import { peek, siteIn } from "../indexer/support";
import { unmarked } from "../languages/check";
import { indexedRepo } from "../support/repo";
import { PROJECTS } from "./uses-by-language";

const repo = await indexedRepo({
  ...unmarked(Object.assign({}, ...Object.values(PROJECTS))),
  "py/shift.py": "from oven import passed_heat\n\ndef plan():\n    return [passed_heat]\n",
  "py/test_shift.py": "from shift import plan\n\ndef test_plan():\n    run(plan)\n",
});
afterAll(() => repo[Symbol.asyncDispose]());

const RENAMED = {
  rank: "renamedRank",
  outerRank: "innerRank",
  crawlGear: "lowGear",
  Dimmed: "DimmedAttribute",
  Register: "Till",
};

/** Each as `path:line name`. */
function marked(files: Record<string, string>, mark: string) {
  return Object.entries(files).flatMap(([path, text]) =>
    [...text.matchAll(/«(.*?)»(\w+\??)/g)]
      .filter((match) => match[1] === mark)
      .map(({ 2: name, index }) => `${path}:${text.slice(0, index).split("\n").length} ${name}`),
  );
}

const symbols = peek(siteIn(repo), (code) =>
  code
    .all(SELECT_SYMBOLS)
    .map((row) => ({ ...row, ...countsOf(code, row), place: `${row.path}:${row.line} ${row.name}` })),
);
const uses = (await repo.dump()).filter(({ type }) => type === "use");
const possible = peek(siteIn(repo), (code) =>
  code.column("SELECT path || ':' || line || ' ' || possible_name FROM uses JOIN files f ON f.id = file_id"),
);

test("every family of grammars has a project", () => {
  const covered = new Set(languages.filter(({ name }) => name in PROJECTS).map(({ rules }) => rules));
  expect(languages.filter(({ rules, family }) => !covered.has(rules) && family !== "javascript")).toEqual([]);
});

describe.each(Object.entries(PROJECTS))("%s", (_, files) => {
  test("a count is exact only where every occurrence of the name is accounted for", () => {
    const places = [...marked(files, "="), ...marked(files, "+")];
    const isLowerBound = (place) => symbols.find((symbol) => symbol.place === place).callers_lower_bound;
    expect(places.filter(isLowerBound)).toEqual(marked(files, "+"));
  });

  test("uses are resolved, and no others", () => {
    const expected = marked(files, "use").map((place) => place.replace(/\w+$/, (name) => RENAMED[name] ?? name));
    const found = uses.filter(({ path }) => path in files).map(({ path, line, name }) => `${path}:${line} ${name}`);
    expect(found).toEqual(expect.arrayContaining(expected));
    expect(found.filter((place) => !expected.includes(place) && !/ [A-Z][a-z]+$/.test(place))).toEqual([]);
    expect(marked(files, "maybe").filter((place) => !possible.includes(place))).toEqual([]);
  });
});

describe.concurrent("what is printed", () => {
  test("the digest counts uses apart, and cites their own lines", async () => {
    expect(await repo.digest("rg passed_heat")).toEndWith(
      "py/oven.py:6, 0 callers, 2 uses, 0 callees: passed_heat()\n  used by Oven.run :17, plan py/shift.py:4",
    );
    expect(await repo.digest("rg unused_heat")).toContain("py/oven.py:3-4, 0 callers, 0 callees");
  });

  test("no zero is given that is only a lower bound", async () => {
    expect(await repo.digest("rg shown_heat")).toContain("py/oven.py:13, callers unknown, 0 callees");
    expect(await repo.digest("rg 'struct ops'")).not.toContain("caller");
  });

  test("callers lists uses, and keeps apart those by name", async () => {
    expect(await repo.ok("callers", "bake_loaf")).toContain(
      "Callers: none\nUsed without a call by (1):\n- Oven.run py/oven.py:17: return dict(",
    );
    expect(await repo.json("callers", "shown_heat")).toMatchObject({
      callers: { total: 0, lower_bound: true },
      uses: { total: 0 },
      possible_uses: { items: [{ caller: null, path: "py/templates/oven.html", lines: [1] }] },
    });
    expect(await repo.ok("callers", "handle_data")).toContain(
      "Callers: none known\nIt may be called without being named",
    );
  });

  test("impact follows uses to the tests", async () => {
    expect(await repo.ok("impact", "passed_heat")).toContain("- py/test_shift.py:4 test_plan, via plan");
  });
});

test("a use is cited where it is now, or not at all", async () => {
  const user = "from tax import vat\n\ndef rates():\n    return [vat]\n";
  await using moved = await indexedRepo({ "tax.py": "def vat():\n    pass\n", "cart.py": user });
  moved.write({ "cart.py": `\n\n${user}` });
  expect(await moved.digest("rg vat")).toContain("used by rates cart.py:6");
  moved.write({ "cart.py": user.replace("[vat]", "[]") });
  expect(await moved.digest("rg vat")).not.toContain("used by");
});

test("words that were indexed before their definition count once it appears", async () => {
  await using late = await indexedRepo({
    "page.html": "{{ order.netTotal }} {{ q }}",
    "Cart.kt": "class Cart { val gross = 1 }",
    "Use.kt": "fun show(cart: Cart) = cart.gross",
  });
  late.write({ "order.py": "def netTotal(): pass\ndef q(): pass\n", "Cart.kt": "class Cart { val gross get() = 1\n}" });
  const definition = async (name) => (await late.json("symbol", name)).definitions.items[0];
  await late.ok("index");
  for (const name of ["netTotal", "q"]) expect(await definition(name)).toMatchObject({ callers_lower_bound: true });
  expect(await definition("gross")).toMatchObject({ uses: 1 });
  late.write({ "page.html": null });
  await late.ok("index");
  expect(await definition("netTotal")).toMatchObject({ callers_lower_bound: false });
});

test.each([
  [
    "a module that is handed on",
    { "all.ts": 'import * as steps from "./steps";\nrun(steps);', "steps.ts": "export {};" },
    { "steps.ts": "export function late() {}" },
  ],
  [
    "another build's file",
    { "a_windows.go": "package a\nfunc late() {}" },
    { "b_linux.go": "package a\nfunc late() {}" },
  ],
])("an update sees a function that %s must account for", async (_, before, change) => {
  await using late = await indexedRepo(before);
  late.write(change);
  await late.ok("index");
  const { definitions } = await late.json("symbol", "late");
  expect(definitions.items.filter((each) => each.callers_lower_bound)).toHaveLength(1);
});
