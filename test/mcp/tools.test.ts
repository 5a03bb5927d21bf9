import { afterAll, describe, expect, test } from "bun:test";
import { SHOP } from "../query/shop";
import { startServer } from "../support/mcp";
import { tempRepo } from "../support/repo";

const shop = tempRepo({ ...SHOP, "src/blob.ts": new Uint8Array(64) });
shop.commit("Open the shop");
const server = await startServer(shop);
afterAll(() => shop[Symbol.asyncDispose]());

const idIn = (text: string) => /mem_\w+/.exec(text)?.[0];

test("the list is short, and says which tools only read", async () => {
  const list = await server.client.listTools();
  expect(JSON.stringify(list).length + (server.client.getInstructions() as string).length).toBeLessThan(8000);
  const writers = list.tools.filter(({ annotations }) => !annotations?.readOnlyHint).map(({ name }) => name);
  expect(writers).toEqual(["memory_create", "memory_update"]);
  for (const { inputSchema } of list.tools) expect(inputSchema.properties).toHaveProperty("worktree");
});

describe.concurrent("a tool answers as its command does", () => {
  test.each([
    ["symbol_lookup", { symbol: "checkout", lang: "python" }, "symbol checkout --lang python", "tools/report.py:1-2"],
    ["find_callers", { ref: "src/cart.ts::Cart.total", limit: 1 }, "callers Cart.total --limit 1", "(1 of 2+)"],
    ["find_callers", { symbol: "total" }, "callers total", "src/cart.ts::Basket.total"],
    ["trace_callees", { symbol: "Cart.total" }, "callees Cart.total", "applyDiscount src/discount.ts:2"],
    ["impact_surface", { path: "src/discount.ts" }, "impact discount.ts", "1 caller: Cart.total src/cart.ts:19"],
    ["impact_surface", { symbol: "applyDiscount" }, "impact applyDiscount", "via checkout → Cart.total"],
    ["code_search", { query: "refund", path: "docs" }, "query refund --path docs", "docs/refunds.md:3"],
    ["find_clones", { min_similarity: 0.9 }, "clones --min-similarity 0.9", "similar functions: none"],
    ["repo_brief", { limit: 2 }, "brief --limit 2", "Most called"],
  ])("%s %j", async (tool, args, command, expected) => {
    const text = await server.ok(tool, args);
    expect(text).toContain(expected);
    expect((await shop.run(command.split(" "))).stdout).toBe(`${text}\n`);
  });
});

test("index_status names what was skipped", async () => {
  const text = await server.ok("index_status");
  expect(text).toStartWith(`${shop.root}: `);
  expect(text).toContain("Skipped (1):\n- src/blob.ts: ");
});

test("arguments are read as models write them", async () => {
  const args = { symbol: " preview() ", ref: "", lang: null, worktree: "", limit: "5000" };
  expect(await server.ok("symbol_lookup", args)).toContain("src/checkout.ts:8-10");
});

test.each([
  ["find_callers", {}, "Give symbol"],
  ["find_callers", { symbol: "aplyDiscount" }, "Did you mean applyDiscount?"],
  ["find_callers", { symbl: "Cart" }, "find_callers has no argument symbl. Did you mean symbol?"],
  ["find_callers", { symbol: "Cart", limit: 0 }, "limit must be at least 1."],
  ["find_caller", {}, "Did you mean find_callers?"],
  ["code_search", { query: 3 }, "query must be of type string."],
  ["memory_create", { kind: "Note" }, /^kind must be one of: Invariant, .* title is missing\.$/],
  ["memory_create", { kind: "Risk", title: "T", bind: { file: "a" } }, "bind has no argument file."],
  ["memory_create", { kind: "Risk", title: "T", bind: { symbol: "total" } }, "src/cart.ts::Basket.total"],
  ["memory_create", { kind: "Risk", title: "T", bind: { path: "../elsewhere" } }, "is outside"],
  ["memory_update", { memory_id: "mem_1" }, "Say what to change"],
  ["memory_show", { memory_id: "mem_1" }, 'There is no memory "mem_1".'],
])("%s %j is a tool error with the remedy", async (tool, args, message) => {
  expect(await server.error(tool, args)).toMatch(message);
});

test("an answer is bounded whatever the limit", async () => {
  const callers = Array.from({ length: 150 }, (_, at) => `def caller${at}():\n    hub("${"x".repeat(300)}")\n`);
  await using repo = tempRepo({ "a.py": `def hub(text):\n    pass\n${callers.join("")}` });
  const text = await (await startServer(repo)).ok("find_callers", { symbol: "hub", limit: 1000 });
  expect(text).toContain("Callers (100 of 150):");
  expect(text.length).toBeLessThan(16_000);
});

test("a memory's life: written through any server, seen by the next grep, reviewed, rebound and retired", async () => {
  await using repo = tempRepo(SHOP);
  const first = await startServer(repo);
  await first.ok("index_status");
  const second = await startServer(repo);
  const draft = {
    kind: "invariant",
    title: "Round down",
    body: "Never up.",
    bind: { symbol: "applyDiscount", dir: "docs", triggers: "cashback" },
  };
  const memory_id = idIn(await second.ok("memory_create", draft));
  expect(await repo.digest("rg applyDiscount")).toContain("Round down");
  expect(await first.ok("memory_create", draft)).toContain(`duplicate: true) as ${memory_id}`);

  expect(await first.ok("memory_show", { memory_id })).toMatch(
    /symbol: src\/discount.ts:2 applyDiscount\npath: docs\/\ntriggers: cashback\nsource: agent\n.*\n\nNever up\.$/,
  );
  for (const search of [{ query: "round" }, { symbol: "applyDiscount" }, { path: "docs/refunds.md" }, {}]) {
    expect(idIn(await first.ok("memory_search", search))).toBe(memory_id);
  }
  expect(await first.ok("memory_search", { symbol: "Cart" })).toBe("No memory matches.");

  repo.write({ "src/discount.ts": SHOP["src/discount.ts"].replace("0.9", "0.8") });
  expect(await second.ok("memory_doctor")).toStartWith(`stale: ${memory_id}`);
  await second.ok("memory_update", { memory_id, confirm: true });
  expect(await second.ok("memory_doctor")).toBe("1 memory checked: no problems.");

  const rebound = await second.ok("memory_update", {
    memory_id,
    title: "Floor it",
    bind: { symbols: ["Cart.total", "preview"] },
  });
  expect(rebound).toContain('Floor it\n  src/cart.ts:18 Cart.total, src/checkout.ts:8 preview, docs/, "cashback"');
  await second.ok("memory_update", { memory_id, status: "obsolete" });
  expect(await repo.digest("rg preview", { session_id: "other" })).not.toContain("Floor it");
});
