import { afterAll, expect, test } from "bun:test";
import { statSync } from "node:fs";
import { connect } from "node:net";
import { dirname } from "node:path";
import { ask, exchange, listenerDigest, startListener } from "../support/listener";
import { indexedRepo } from "../support/repo";
import { SHOP, symbolsIn } from "../support/shop";

const repo = await indexedRepo(SHOP);
const { socket } = await startListener(repo);
afterAll(() => repo[Symbol.asyncDispose]());

test.concurrent("the socket lies in a private folder that git does not show", () => {
  expect(statSync(dirname(socket)).mode & 0o777).toBe(0o700);
  expect(repo.git("status", "--porcelain", "--ignored")).not.toContain("sock");
});

test("30 hooks at once are all answered", async () => {
  const digests = await Promise.all(
    Array.from({ length: 30 }, (_, n) => repo.digest("rg loadCart", { session_id: `s${n}` })),
  );
  expect(digests.map(symbolsIn)).toEqual(Array(30).fill(["loadCart"]));
});

test.concurrent.each([
  "nonsense",
  "[]",
  '{"v":2,"kind":"grep_augment","pattern":"loadCart"}',
  '{"v":1,"kind":"dance"}',
  '{"v":1,"kind":"grep_augment"}',
])("%s gets a reply without the kind", async (line) => {
  expect(JSON.parse(await exchange(socket, `${line}\n`))).toEqual({ v: 1, error: expect.any(String) });
});

test.concurrent("a client that stalls or sends an endless line is dropped, and delays nobody", async () => {
  let isDropped = false;
  const stalled = exchange(socket, '{"v":1').finally(() => {
    isDropped = true;
  });
  expect(await listenerDigest(repo, socket, "rg saveCart")).toContain("saveCart");
  expect(isDropped).toBe(false);
  expect(await Promise.all([stalled, exchange(socket, "x".repeat(6 << 20))])).toEqual(["", ""]);
});

test.concurrent("a client may close its side before the reply", async () => {
  const client = connect({ path: socket, allowHalfOpen: true });
  client.end(JSON.stringify({ v: 1, kind: "grep_augment", cwd: repo.root, pattern: "loadCart" }));
  expect((await Array.fromAsync(client)).join("")).toContain("src/cart.ts:16");
});

test.concurrent.each([
  [{}, ""],
  [{ RAG_RAT_HOOK_DEBUG: "1" }, expect.stringContaining("request failed")],
])("with %j the server's stderr is as it should be", async (env, expected) => {
  await using own = await indexedRepo(SHOP);
  const listener = await startListener(own, { env });
  await ask(listener.socket, { kind: "dance" });
  listener.server.stdin.end();
  expect([await listener.server.exited, await listener.server.stderr.text()]).toEqual([0, expected]);
});
