// Between an edit and the next index, a digest gives the right line or leaves the item out.
import { expect, test } from "bun:test";
import { indexedRepo } from "../support/repo";
import { memoryFile, SHOP, symbolsIn, titlesIn } from "../support/shop";

const cart = SHOP["src/cart.ts"];

test.concurrent("shifted code is cited where it is now, neighbours included", async () => {
  await using repo = await indexedRepo(SHOP);
  repo.write({ "src/cart.ts": `// one\n// two\n${cart}`, "src/checkout.ts": null });
  const digest = await repo.digest("rg Cart.total");
  expect(digest).toContain("src/cart.ts:12-15");
  expect(digest).toContain("Cart.subtotal :8");
  expect(digest).not.toContain("checkout");
});

test.concurrent("edited code is left out, and its memory says so", async () => {
  await using repo = await indexedRepo({ ...SHOP, ...memoryFile("Cents", { symbols: ["src/cart.ts::Cart.total"] }) });
  repo.write({
    "src/cart.ts": cart.replace("Rounding is left", "Rounding is done").replace("this.subtotal()", "this.subtotaI()"),
  });
  const digest = await repo.digest("rg Cart.total");
  expect(symbolsIn(digest)).toEqual([]);
  expect(digest).toContain("[Invariant, code changed since] Cents");
  expect(await repo.digest("rg 'Rounding is'")).not.toContain("Lexical hits");
});

test.concurrent("a body that has grown at its end is not cited with the old end", async () => {
  await using repo = await indexedRepo({ "a.py": "def charge():\n    pay()\n" });
  repo.write({ "a.py": "def charge():\n    pay()\n\n    log()\n" });
  expect(await repo.digest("rg charge")).toBe("");
});

test.concurrent("a deleted memory is not recalled", async () => {
  const memory = memoryFile("Cents", { paths: ["src"] });
  await using repo = await indexedRepo({ ...SHOP, ...memory });
  expect(titlesIn(await repo.digest("rg x src"))).toEqual(["Cents"]);
  repo.write({ [Object.keys(memory)[0]]: null });
  expect(await repo.digest("rg x src")).toBe("");
});
