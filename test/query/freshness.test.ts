// Answers from an index that is behind the files. Commands and the server catch up first, so these ask the layer itself.
import { afterAll, expect, test } from "bun:test";
import { briefOf } from "../../src/query/answers/brief";
import { traceCallees } from "../../src/query/answers/callees";
import { findCallers } from "../../src/query/answers/callers";
import { impactOf } from "../../src/query/answers/impact";
import { searchCode } from "../../src/query/answers/search";
import { lookUpSymbol } from "../../src/query/answers/symbol";
import { requireWorkspace } from "../../src/workspace/workspace";
import { indexedRepo } from "../support/repo";
import { SHOP } from "./shop";

const repo = await indexedRepo(SHOP);
afterAll(() => repo[Symbol.asyncDispose]());
await repo.ok(
  "memory",
  "add",
  "--kind",
  "Risk",
  "--title",
  "Overflows",
  "--symbol",
  "Cart.total",
  "--symbol",
  "subtotal",
);
repo.write({
  "src/cart.ts": `\n\n${SHOP["src/cart.ts"].replace("sum + price", "price + sum")}`,
  "src/checkout.ts": `\n${SHOP["src/checkout.ts"]}`,
  "test/checkout.test.ts": null,
});
const workspace = requireWorkspace(repo.root);

test("code that only moved is cited where it is now, and the rest is left out by name", () => {
  const { text, json } = findCallers(workspace, { symbol: "Cart.total" });
  expect(text).toStartWith(`Cart.total (method) src/cart.ts:20-22: total()
Callers (1+):
- checkout src/checkout.ts:5,6: if (cart.total() === 0) return 0;
Callers of`);
  expect(text).toEndWith("Items were left out because files changed since indexing: src/checkout.ts.");
  expect(json).toMatchObject({ changed_files: ["src/checkout.ts"] });
});

test("a changed symbol has no line, and still has its callers", () => {
  expect(lookUpSymbol(workspace, { symbol: "subtotal" }).text).toStartWith(
    "Definitions: none known\nItems were left out",
  );
  const { text } = findCallers(workspace, { symbol: "subtotal" });
  expect(text).toStartWith(
    "src/cart.ts::Cart.subtotal (changed since indexing)\nCallers (1):\n- Cart.total src/cart.ts:21:",
  );
});

test("callees move with their caller", () => {
  expect(traceCallees(workspace, { symbol: "Cart.total" }).json).toMatchObject({
    callees: { total: 1, lower_bound: true, items: [{ name: "applyDiscount", called_at: [21] }] },
    changed_files: ["src/cart.ts"],
  });
});

test("a memory's anchors are checked too, and a deleted test is not named", async () => {
  const { text } = await impactOf(workspace, { symbol: "Cart.total" });
  expect(text).toContain("src/cart.ts:20 Cart.total, src/cart.ts::Cart.subtotal (code changed since)");
  expect(text).toContain("Test files that reach it: none known");
});

test("hits and the brief leave out what changed", async () => {
  expect(searchCode(workspace, { query: "prices" }).json).toMatchObject({
    hits: { items: [] },
    changed_files: ["src/cart.ts"],
  });
  const { text } = await briefOf(workspace, {});
  expect(text).toContain("Cart.total (method) src/cart.ts:20-22");
  expect(text).not.toContain("subtotal");
});
