import { afterAll, expect, test } from "bun:test";
import { ask, listenerDigest, startListener } from "../support/listener";
import { eventually, indexedRepo } from "../support/repo";
import { memoryFile, SHOP, symbolsIn, titlesIn } from "../support/shop";

const namesakes = Array.from({ length: 5 }, (_, n) => `class K${n}:\n    def fetch(self): pass\n`).join("");
const files = {
  ...SHOP,
  "k.py": namesakes,
  ...memoryFile("Cents", { symbols: ["src/cart.ts::loadCart"] }, "Never floats."),
};
const repo = await indexedRepo(files);
const COMMANDS = ["rg loadCart src", "rg fetch", "rg 'basket is empty'"];
const alone = await Promise.all(COMMANDS.map((command) => repo.digest(command)));
const again = await repo.digest(COMMANDS[0]);
const { socket } = await startListener(repo);
afterAll(() => repo[Symbol.asyncDispose]());
const search = (session_id: string | undefined, fields = {}, command = COMMANDS[0]) =>
  listenerDigest(repo, socket, command, { session_id, ...fields });

test("listener and fallback give the same first digest, and only the listener dedupes the second", async () => {
  expect(again).toBe(alone[0]);
  for (const [at, command] of COMMANDS.entries()) {
    expect(alone[at]).not.toBe("");
    expect(await search("same", {}, command)).toBe(alone[at]);
    // Neither a fourth namesake nor a lexical hit takes the place of what is suppressed.
    expect(await search("same", {}, command)).toBe("");
  }
});

test("through the hook, a subagent, another session and a compaction each get it afresh", async () => {
  const digest = (fields = {}) => repo.digest(COMMANDS[0], { session_id: "hook", ...fields });
  const deduped = (fields = {}) => eventually(async () => (await digest(fields)) === "");
  expect(await digest()).toBe(alone[0]);
  await deduped();
  expect(await digest({ agent_id: "explorer" })).toBe(alone[0]);
  await deduped({ agent_id: "explorer" });
  expect(await digest({ session_id: "other" })).toBe(alone[0]);

  await repo.hook({ session_id: "hook", hook_event_name: "SessionStart", source: "resume" });
  expect(await search("hook")).toBe("");
  await repo.hook({ session_id: "hook", hook_event_name: "SessionStart", source: "compact" });
  await eventually(async () => (await search("hook", { peek: true })) !== "");
  expect(await digest()).toBe(alone[0]);
});

test("nothing is recorded without a session, by explain, or for a reply that came too late", async () => {
  expect([await search(undefined), await search(undefined)]).toEqual([alone[0], alone[0]]);
  const stdin = JSON.stringify({
    hook_event_name: "PreToolUse",
    session_id: "late",
    tool_name: "Bash",
    tool_input: { command: COMMANDS[0] },
  });
  expect((await repo.run(["explain"], { stdin })).stdout).toContain(alone[0]);
  expect(await search("late", { sent_at: Date.now() - 300 })).toBe(alone[0]);
  expect(await search("late")).toBe(alone[0]);
  expect(await search("late")).toBe("");
});

test("the documented request works as it stands", async () => {
  const request = {
    kind: "grep_augment",
    session_id: "plain",
    cwd: repo.root,
    pattern: "Cart::total",
    search_path: "src",
  };
  expect(await ask(socket, request)).toEqual({
    v: 1,
    kind: "grep_augment",
    context: expect.stringContaining("Cart.total"),
  });
  await eventually(async () => (await ask(socket, request)).context === null);
});

test("a new or edited memory on a shown symbol is shown, and a restart forgets", async () => {
  await using own = await indexedRepo(SHOP);
  const first = await startListener(own);
  const digest = () => listenerDigest(own, first.socket, "rg loadCart");
  expect(symbolsIn(await digest())).toEqual(["loadCart"]);
  const { file } = await own.json(
    "memory",
    "add",
    "--kind",
    "Risk",
    "--title",
    "Slow",
    "--body",
    "It reads.",
    "--symbol",
    "loadCart",
  );
  const withMemory = await digest();
  expect([titlesIn(withMemory), symbolsIn(withMemory)]).toEqual([["Slow"], []]);
  await Bun.write(file, (await Bun.file(file).text()).replace("It reads.", "It writes."));
  await own.ok("index");
  expect(await digest()).toContain("It writes.");
  expect(await digest()).toBe("");

  first.server.kill();
  await first.server.exited;
  await startListener(own);
  expect(symbolsIn(await digest())).toEqual(["loadCart"]);
});
