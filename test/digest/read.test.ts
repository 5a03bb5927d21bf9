import { afterAll, describe, expect, test } from "bun:test";
import { listenerDigest, startListener } from "../support/listener";
import { indexedRepo } from "../support/repo";
import { memoryFile, SHOP, titlesIn } from "../support/shop";

const files = {
  ...SHOP,
  "deploy/logo.png": "\0",
  ...memoryFile("Everywhere"),
  ...memoryFile("Total", { symbols: ["src/cart.ts::Cart.total"] }, "In cents."),
  ...memoryFile("Save", { symbols: ["src/cart.ts::saveCart"] }),
  ...memoryFile("File", { paths: ["src/cart.ts"] }),
  ...memoryFile("Logo", { paths: ["deploy/logo.png"] }),
  "Tax.java": "class Tax {\n  void add(int a) {}\n\n  void add(String b) {}\n}\n",
  ...memoryFile("Add", { symbols: ["Tax.java::Tax.add"] }),
  ...memoryFile("Gone", { symbols: ["Tax.java::Tax.waive"] }),
  ...memoryFile("Web", { paths: ["web/"] }),
};
const repo = await indexedRepo(files);
afterAll(() => repo[Symbol.asyncDispose]());

test("reading a file surfaces the memories bound there, and nothing else", async () => {
  const digest = await repo.hook({ tool_name: "Read", tool_input: { file_path: repo.path("src/cart.ts") } });
  expect(digest.replace(/mem_\d+/g, "ID").split("\n")).toEqual([
    "rag-rat context for this file",
    "Repo memories:",
    "- [Invariant] Total: In cents. (Cart.total, ID)",
    "- [Invariant] Save (saveCart, ID)",
    "- [Invariant] File (src/cart.ts, ID)",
  ]);
  const stdin = JSON.stringify({ directory: repo.root, input: { tool: "read", args: { filePath: "src/cart.ts" } } });
  expect((await repo.run(["agent-hook", "opencode"], { stdin })).stdout).toBe(`${digest}\n`);
});

describe.concurrent("Claude Code's Read", () => {
  test.each([
    [{ file_path: "src/cart.ts", offset: 18, limit: 10 }, ["Save", "File"]],
    [{ file_path: "src/cart.ts", limit: 3 }, ["File"]],
    [{ file_path: "Tax.java", offset: 2, limit: 1 }, ["Add"]],
    [{ file_path: "Tax.java", offset: 3, limit: 1 }, []],
    [{ file_path: "Tax.java", offset: 4, limit: 1 }, ["Add"]],
    [{ file_path: "Tax.java" }, ["Add", "Gone"]],
    [{ file_path: "deploy/logo.png" }, ["Logo"]],
    [{ file_path: "web/src/page.ts" }, ["Web"]],
    [{ file_path: "src/discount.ts" }, []],
    [{ file_path: "/etc/hostname" }, []],
  ])("%j", async (tool_input, expected) => {
    expect(titlesIn(await repo.hook({ tool_name: "Read", tool_input }))).toEqual(expected);
  });
});

describe.concurrent("Codex's shell", () => {
  test.each([
    ["sed -n '9,12p' src/cart.ts", ["Total", "File"]],
    ["cd src && nl -ba cart.ts | sed -n 1,99p", ["Total", "Save", "File"]],
    ["head -n 3 src/cart.ts", ["File"]],
    ["head -12 src/cart.ts", ["Total", "File"]],
    ["head src/cart.ts", ["Total", "File"]],
    ["head -n -1 src/cart.ts", ["Total", "Save", "File"]],
    ["cat README.md; head -n 5 web/src/page.ts", ["Web"]],
    ["ls src/cart.ts | head", []],
  ])("%j", async (command, expected) => {
    expect(titlesIn(await repo.digest(command, { turn_id: "t" }))).toEqual(expected);
  });
});

test("what a search has shown is not shown again, and file_memories turns it off", async () => {
  await using own = await indexedRepo(files);
  const { socket } = await startListener(own);
  const read = (session_id: string) =>
    listenerDigest(own, socket, undefined, { kind: "file_read", path: "src/cart.ts", session_id });
  await listenerDigest(own, socket, "rg Cart.total");
  expect([titlesIn(await read("s")), await read("s")]).toEqual([["Save", "File"], ""]);
  own.write({ "rag-rat.toml": "[hook]\nfile_memories = false\n" });
  expect(await read("other")).toBe("");
});
