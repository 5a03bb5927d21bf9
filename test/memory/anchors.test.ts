import { expect, test } from "bun:test";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { type Files, indexedRepo, tempRepo } from "../support/repo";
import { memoryFile, SHOP } from "../support/shop";
import { add, anchors, FOLDER } from "./support";

const BODY = `{
  const taxed = items.filter((item) => item.isTaxed).map((item) => item.cents * rate);
  if (taxed.length === 0) throw new RangeError("nothing to tax");
  return Math.round(taxed.reduce((sum, cents) => sum + cents, 0));
}
`;
const tax = (name = "tax") => `function ${name}(items, rate) ${BODY}`;
const cart = (name = "Cart") => `class ${name} {\ntax(items, rate = ${name}.rate) ${BODY}}\n`;
const edited = (text: string) => text.replace("Math.round", "Math.floor");
const rewritten = "function tax(order) { return order.region.vatFor(order.date) ?? DEFAULT_VAT; }\n";

/** Binds a memory to `ref`, changes the files, and gives the anchor. */
async function follow(before: Files, ref: string, after: Files) {
  await using repo = await indexedRepo(before);
  await add(repo, "it", "--symbol", ref);
  repo.write(after);
  return (await anchors(repo)).it;
}

test.concurrent.each<[string, Files, string]>([
  [
    "lines above and a reformat",
    { "a.ts": `// New.\n\n${tax().replaceAll(";", "").replaceAll('"', "'")}` },
    "current a.ts::tax",
  ],
  ["an edit", { "a.ts": edited(tax()) }, "stale a.ts::tax"],
  ["an edit, with a copy of the old code", { "a.ts": edited(tax()), "b.ts": tax() }, "stale a.ts::tax"],
  ["a move", { "a.ts": "", "b.ts": `export ${tax()}` }, "relocated b.ts::tax"],
  ["a rename and a move", { "a.ts": null, "b.ts": tax("levy") }, "relocated b.ts::levy"],
  ["a move and an edit", { "a.ts": null, "b.ts": edited(tax()) }, "stale b.ts::tax"],
  ["a new namesake", { "a.ts": "", "b.ts": rewritten }, "gone a.ts::tax"],
  ["two new copies", { "a.ts": tax("levy") + tax("duty") }, "gone a.ts::tax"],
  ["two edited namesakes", { "a.ts": "", "b.ts": edited(tax()), "c.ts": edited(tax()) }, "gone a.ts::tax"],
])("after %s", async (_, after, expected) => {
  expect(await follow({ "a.ts": tax() }, "tax", after)).toBe(expected);
});

test.concurrent.each<[string, Files]>([
  ["an identical namesake", { "b.ts": tax() }],
  ["a similar namesake", { "b.ts": edited(tax()) }],
  ["a copy under another name", { "b.ts": tax("levy") }],
])("a deleted symbol does not jump to %s that was always there", async (_, others) => {
  expect(await follow({ "a.ts": tax(), ...others }, "a.ts::tax", { "a.ts": "" })).toBe("gone a.ts::tax");
});

test.concurrent("a trivial body is followed by its name only", async () => {
  const before = { "a.py": "RETRIES = 3\n" };
  expect(await follow(before, "RETRIES", { "a.py": "TIMEOUT = 3\n" })).toBe("gone a.py::RETRIES");
  expect(await follow(before, "RETRIES", { "a.py": "", "b.py": "RETRIES = 3\n" })).toBe("relocated b.py::RETRIES");
});

test.concurrent("a method follows its renamed class, though another file has its twin", async () => {
  const before = { "a.ts": cart(), "b.ts": cart("Quote") };
  expect(await follow(before, "Cart.tax", { "a.ts": cart("Basket") })).toBe("relocated a.ts::Basket.tax");
});

test.concurrent("a struct whose fields change keeps its memory", async () => {
  const meter = (fields: string) => ({ "m.rs": `struct Meter { ${fields} }\nimpl Meter { fn read(&self) {} }\n` });
  expect(await follow(meter("a: u8"), "Meter", meter("a: u8, b: u8"))).toBe("stale m.rs::Meter");
});

test.concurrent("every definition of a name is watched", async () => {
  const box = (value: string) => ({
    "a.py": `class Box:\n  @property\n  def size(self):\n    return self.a + self.b + self.c\n  @size.setter\n  def size(self, v):\n    self.a = ${value}\n`,
  });
  expect(await follow(box("v"), "Box.size", box("-v"))).toBe("stale a.py::Box.size");
});

test.concurrent("the digest says that the code changed until the memory is confirmed, in a fresh clone too", async () => {
  await using repo = await indexedRepo({ "a.ts": tax() });
  const { id, file } = await add(repo, "Rounds once", "--symbol", "tax");
  const written = await Bun.file(file).text();
  repo.write({ "a.ts": null, "b.ts": edited(tax()) });
  await repo.ok("index");
  expect(await repo.digest("rg tax")).toContain("- [Invariant, code changed since] Rounds once");
  expect(await Bun.file(file).text()).toBe(written);

  repo.commit();
  repo.git("clone", "-q", ".", "../clone");
  expect(await anchors(repo.at("../clone"))).toEqual({ "Rounds once": "stale b.ts::tax" });

  expect((await repo.json("memory", "confirm", id)).symbols).toEqual(["b.ts::tax"]);
  expect(await repo.digest("rg tax")).toContain("- [Invariant] Rounds once");
});

test.concurrent("without a fingerprint, an anchor is current while its name resolves", async () => {
  await using repo = tempRepo({
    ...SHOP,
    "deploy/compose.yaml": "",
    "other.ts": "function checkout() {}\n",
    ...memoryFile("short", { symbols: ["Cart.total"] }),
    ...memoryFile("either", { symbols: ["checkout"] }),
    ...memoryFile("lost", { symbols: ["src/old.ts::loadCart"], paths: ["deploy/compose.yaml"] }),
  });
  expect(await anchors(repo)).toEqual({
    short: "current src/cart.ts::Cart.total",
    either: "current other.ts::checkout, current src/checkout.ts::checkout",
    lost: "gone src/old.ts::loadCart, current deploy/compose.yaml",
  });
  repo.write({ deploy: null, "other.ts": null, "src/old.ts": "function loadCart() {}\n" });
  expect(await anchors(repo)).toMatchObject({
    either: "current src/checkout.ts::checkout",
    lost: "current src/old.ts::loadCart, gone deploy/compose.yaml",
  });
});

// Never regenerate these files: they stand for those in people's repositories.
test.concurrent("memory files of format version 1 are read, and their fingerprints match", async () => {
  await using repo = tempRepo();
  const kept = join(import.meta.dir, "format-v1");
  cpSync(join(kept, "memories"), repo.path(FOLDER), { recursive: true });
  const code = (await import(join(kept, "code.toml"))).default;
  repo.write(code);
  const [memory] = await repo.json("memory", "list");
  expect(memory).toMatchObject({
    kind: "Invariant",
    title: 'Totals are "integer" cents',
    body: "Rounding happens once.\n\n+++\n\nSee formatPrice.",
    status: "active",
    confidence: "high",
    tags: ["money"],
    triggers: ["PRICE_SCALE"],
  });
  const states = async () => (await repo.json("memory", "show", memory.id)).anchors.map(({ state }) => state);
  expect(await states()).toEqual(["current", "current", "current", "current", "current"]);

  const moved = (change: (text: string) => string) =>
    repo.write({
      src: null,
      ...Object.fromEntries(Object.entries<string>(code).map(([path, text]) => [`lib/${path}`, change(text)])),
    });
  moved((text) => text);
  expect(await states()).toEqual(["relocated", "relocated", "relocated", "relocated", "gone"]);
  moved((text) => text.replace("100", "1000"));
  expect(await states()).toEqual(["stale", "stale", "stale", "stale", "gone"]);
});
