// Memories at an edit, and the clone check, from every host.
import { describe, expect, test } from "bun:test";
import { symlinkSync } from "node:fs";
import { edit, opencode, patch, patchOf, write } from "../support/edits";
import { ask, startListener } from "../support/listener";
import { type Files, indexedRepo } from "../support/repo";
import { memoryFile, SHOP, SUM_PRICES as SUM, titlesIn } from "../support/shop";

const COPY = SUM.replace("sumPrices", "addUp");
const RENAMED = COPY.replaceAll("total", "sum").replace(/\bitem\b/g, "row");
const EDITED = RENAMED.replace("  if (sum >", "  log.debug(sum);\n  if (sum >");
const PRICES = { "src/prices.ts": `const LIMIT = 9;\n\n${SUM}` };
const WARNING = "repeats sumPrices src/prices.ts:3-11";

const marked = (mark: string, text: string) => text.trimEnd().replace(/^/gm, mark);

const MEMORIES: Files = {
  "tax.py": "class Tax:\n    def rate(self):\n        x = 1\n\n    def due(self):\n        return 2\n",
  ...memoryFile("On total", { symbols: ["src/cart.ts::Cart.total"] }),
  ...memoryFile("On subtotal", { symbols: ["src/cart.ts::Cart.subtotal"] }),
  ...memoryFile("On Cart", { symbols: ["src/cart.ts::Cart"] }),
  ...memoryFile("On saveCart", { symbols: ["src/cart.ts::saveCart"] }),
  ...memoryFile("On the file", { paths: ["src/cart.ts"] }),
  ...memoryFile("On the folder", { paths: ["src/"] }),
  ...memoryFile("On rate", { symbols: ["tax.py::Tax.rate"] }),
  ...memoryFile("On everything"),
};
const IN_TOTAL = ["On total", "On Cart", "On the file", "On the folder"];

describe.concurrent("memories at an edit", () => {
  test("are those of the symbols it falls inside, their types, the file and its folder, whichever tool edits", async () => {
    const cart = SHOP["src/cart.ts"];
    await using repo = await indexedRepo({ ...SHOP, ...MEMORIES, "src/cart.ts": cart.replaceAll("\n", "\r\n") });
    const edits = [
      { old_string: "left to", new_string: "up to" },
      { old_string: "JSON.stringify", new_string: "String" },
    ];
    const digests = await Promise.all([
      edit(repo, "src/cart.ts", "0);\n  }\n\n  total(discount?", "0);\n  }\n\n  total(discount"),
      write(repo, "src/cart.ts", `// Carts.\n${cart.replace("left to", "up to")}`),
      patch(repo, "*** Update File: src/cart.ts", "@@ export class Cart {", "-// Rounding is left to the display."),
      repo.hook({ tool_name: "MultiEdit", tool_input: { file_path: "src/cart.ts", edits } }),
      edit(repo, "src/cart.ts", "(): Cart", "(): Cart | null", true),
      edit(repo, "src/cart.ts", "not in the file", "x"),
      edit(repo, "src/checkout.ts", "empty", "bare"),
      edit(repo, "tax.py", "x = 1\n", "x = 1\n        return x\n"),
      edit(repo, "tax.py", "x = 1\n", "x = 1\n\n    def other(self):\n        pass\n"),
    ]);
    expect(digests.map(titlesIn)).toEqual([
      IN_TOTAL,
      IN_TOTAL,
      IN_TOTAL,
      ["On total", "On saveCart", "On Cart", "On the file", "On the folder"],
      ["On the file", "On the folder"],
      ["On the file", "On the folder"],
      ["On the folder"],
      ["On rate"],
      [],
    ]);
  });

  test("are the same after the edit, whether or not the index has caught up", async () => {
    await using repo = await indexedRepo({ ...SHOP, ...MEMORIES });
    const edits = [
      { oldString: "import {", newString: `${"// More.\n".repeat(8)}import {` },
      { oldString: "(), discount)", newString: "() + 1, discount)" },
    ];
    const content = edits.reduce((text, each) => text.replace(each.oldString, each.newString), SHOP["src/cart.ts"]);
    repo.write({ "src/cart.ts": content });
    const filePath = repo.path("src/cart.ts");
    expect(titlesIn(await opencode(repo, "write", { filePath, content }))).toEqual(IN_TOTAL);
    expect(titlesIn(await opencode(repo, "multiedit", { filePath, edits }))).toEqual(IN_TOTAL);
    await repo.ok("index");
    expect(titlesIn(await opencode(repo, "multiedit", { filePath, edits }))).toEqual(IN_TOTAL);
  });
});

describe.concurrent("the clone check", () => {
  test("names the function that a new one repeats", async () => {
    await using repo = await indexedRepo({ ...PRICES, "src/b.ts": "const a = 1;\r\n// end\r\n" });
    const method = `class Till {\n${COPY.replace("export function", "async")}}\n`;
    const arrow = COPY.replace("function addUp", "const addUp = ").replace("number {", "number => {");
    const [exact, renamed, edited, ...others] = await Promise.all([
      write(repo, "src/[id]/$new.ts", COPY),
      edit(repo, "src/b.ts", "1;\n// end", `1;\n${RENAMED}`),
      patch(repo, "*** Add File: a.txt", "+x", "*** Update File: src/b.ts", "@@", " // end", marked("+", EDITED)),
      write(repo, "src/new.js", method),
      write(repo, "src/new.ts", arrow),
      edit(repo, "src/prices.ts", "= 9;\n", `= 9;\n${COPY}`),
      write(repo, "src/prices.ts", PRICES["src/prices.ts"] + COPY),
    ]);
    expect(exact.split("\n")).toEqual([
      "rag-rat context for this edit",
      "Existing functions that the new code repeats:",
      `- addUp ${WARNING} (the same body)`,
    ]);
    expect(renamed).toEndWith(`- addUp ${WARNING} (the same body but for names)`);
    expect(edited).toMatch(/- addUp in src\/b.ts repeats sumPrices src\/prices.ts:3-11 \(9\d% alike\)$/);
    for (const digest of others) expect(digest).toBe(exact);
  });

  test("judges a function as it will be, and only if it was no copy before", async () => {
    const body = COPY.slice(COPY.indexOf("  let"), -2);
    await using repo = await indexedRepo({ ...PRICES, "a.ts": COPY.replace(body, "  return 0;\n"), "b.ts": EDITED });
    expect(await edit(repo, "a.ts", "  return 0;\n", body)).toContain(WARNING);
    expect(await edit(repo, "b.ts", "  log.debug(sum);\n", "")).toBe("");
    expect(await write(repo, "b.ts", `${EDITED}export const more = 1;\n`)).toBe("");
  });

  test("is silent on rewrites, moves, tests, generated code, trivial bodies and other languages", async () => {
    const getter = "export function first(items: Item[]) {\n  return items.at(0)?.price ?? 0;\n}\n";
    const inTest = SUM.replace(/\.\w+|Error|LIMIT|order/g, "$&InTest").replaceAll("0", "1");
    await using repo = await indexedRepo({ ...PRICES, "src/get.ts": getter, "test/a.ts": inTest, "../out/a.ts": "" });
    symlinkSync(repo.path("../out"), repo.path("link"));
    const added = ["*** Add File: src/new.ts", marked("+", EDITED)];
    const digests = await Promise.all([
      edit(repo, "src/prices.ts", "total", "sum", true),
      edit(repo, "src/prices.ts", "sumPrices", "addUp"),
      write(repo, "src/prices.ts", `${EDITED}\nconst LIMIT = 9;\n`),
      write(repo, "src/prices.ts", `function outer() {\n${SUM.replace("export ", "")}return sumPrices;\n}\n`),
      patch(repo, ...added, "*** Delete File: src/prices.ts"),
      patch(repo, ...added, "*** Update File: src/prices.ts", "@@", marked("-", SUM)),
      patch(
        repo,
        "*** Update File: src/prices.ts",
        "*** Move to: src/new.ts",
        "@@",
        "-  let total = 0;",
        "+  let total = 1;",
      ),
      repo.digest(`apply_patch <<EOF\n${patchOf(...added)}\nEOF`, { turn_id: "t" }),
      write(repo, "src/prices.test.ts", COPY),
      write(repo, "src/new.ts", `// @generated\n${COPY}`),
      write(repo, "src/new.ts", `/*\n${COPY}*/\n${getter}${inTest}`),
      write(repo, "src/New.java", `class New {\n${COPY}}`),
      write(repo, "link/a.ts", COPY),
    ]);
    expect(digests).toEqual(digests.map(() => ""));
  });

  test("does not take a function for a copy of itself, wherever it gains or loses a statement", async () => {
    const steps = ["open", "count", "weigh", "pack", "ship", "bill"].map((step) => `    order.${step}(cart, rate=2)\n`);
    // Only in a long file is a body that stays the same passed over.
    const file = (body: string[]) => `${"LIMIT = 1\n".repeat(500)}def sell(order, cart):\n${body.join("")}`;
    await using repo = await indexedRepo({ "sell.py": file(steps) });
    const bodies = [0, 3, 5, 6].flatMap((at) => [steps.toSpliced(at, 0, "    log(cart)\n"), steps.toSpliced(at, 1)]);
    expect(await Promise.all(bodies.map((body) => write(repo, "sell.py", file(body))))).toEqual(bodies.map(() => ""));
    expect(await write(repo, "again.py", file(steps))).toContain("repeats sell sell.py:501-507");
  });

  test("cites the disk, and follows the index", async () => {
    await using repo = await indexedRepo(PRICES);
    repo.write({ "src/prices.ts": SUM });
    expect(await write(repo, "a.ts", COPY)).toContain("src/prices.ts:1-9");
    repo.write({ "src/prices.ts": EDITED });
    expect(await write(repo, "a.ts", COPY)).toBe("");
    await repo.ok("index");
    expect(await write(repo, "a.ts", COPY)).toContain("repeats addUp src/prices.ts:1-10");
  });

  test("works after the write, whether or not the index has caught up", async () => {
    await using repo = await indexedRepo({ ...PRICES, "a.ts": "// end\n" });
    repo.write({ "a.ts": COPY });
    const filePath = repo.path("a.ts");
    const patchText = patchOf("*** Update File: a.ts", "@@", "-// end", marked("+", COPY));
    for (const _ of ["behind", "caught up"]) {
      const digests = await Promise.all([
        opencode(repo, "write", { filePath, content: COPY }),
        opencode(repo, "edit", { filePath, oldString: "// end\n", newString: COPY }),
        opencode(repo, "apply_patch", { patchText }),
      ]);
      for (const digest of digests) expect(digest).toEndWith(`repeats:\n- addUp ${WARNING} (the same body)`);
      await repo.ok("index");
    }
    expect(await opencode(repo, "edit", { filePath, oldString: "= 1", newString: "total = 0" })).toBe("");
    // These leave nothing to find their place by.
    expect(await opencode(repo, "edit", { filePath, oldString: "// gone", newString: "" })).toBe("");
    expect(await opencode(repo, "edit", { filePath, oldString: "sum", newString: "total" })).toBe("");
    repo.write({ "a.ts": `// Sums.\n${COPY}const more = 1;\n` });
    expect(await opencode(repo, "write", { filePath, content: repo.read("a.ts") })).toBe("");
  });

  test("is deduped and counted by the listener, and each half has its switch", async () => {
    await using repo = await indexedRepo({ ...PRICES, "a.ts": "", ...memoryFile("On a", { paths: ["a.ts"] }) });
    const { socket } = await startListener(repo);
    const request = { kind: "file_edit", path: "a.ts", content: COPY, sent_at: Date.now() + 60_000 };
    const digest = async (session_id: string) => (await ask(socket, { ...request, session_id })).context;
    expect(await digest("s")).toMatch(/On a.*repeats sumPrices/s);
    expect(await digest("s")).toBeNull();
    expect((await repo.json("stats")).characters_by_lane.clones).toBeGreaterThan(0);
    repo.write({ "rag-rat.toml": "[hook]\nclone_check = false\n" });
    expect(await digest("t")).toMatch(/On a[^\n]*$/);
    repo.write({ "rag-rat.toml": "[hook]\nfile_memories = false\n" });
    expect(await digest("u")).toMatch(/edit\nExisting/);
  });
});
