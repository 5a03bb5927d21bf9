// Which project the server answers for, and how it starts and ends.
import { expect, test } from "bun:test";
import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { startServer } from "../support/mcp";
import { tempRepo } from "../support/repo";

const defining = (name: string) => `def ${name}():\n    return 1\n`;

test.concurrent("without a config every tool gives the remedy, until one appears", async () => {
  await using repo = tempRepo({ "rag-rat.toml": null, "a.py": defining("charge") });
  const server = await startServer(repo);
  const valid = { query: "x", kind: "Risk", title: "T", memory_id: "mem_1" };
  for (const { name, inputSchema } of (await server.client.listTools()).tools) {
    const args = Object.fromEntries((inputSchema.required ?? []).map((key) => [key, valid[key]]));
    expect(await server.error(name, args)).toContain("Run `rag-rat init`");
  }
  repo.write({ "rag-rat.toml": "[index\n" });
  expect(await server.error("index_status")).toContain("rag-rat.toml:1");
  repo.write({ "rag-rat.toml": "" });
  expect(await server.ok("symbol_lookup", { symbol: "charge" })).toContain("a.py:1-2");
  expect(server.stderr).toBe("");
});

test.concurrent("the directory that Codex reports counts only where the server's own has no config", async () => {
  await using repo = tempRepo({ "my app/a.py": defining("charge"), "../plugin/empty": "" });
  await using other = tempRepo({ "b.py": defining("charge") });
  const meta = { "codex/sandbox-state-meta": { sandboxCwd: pathToFileURL(repo.path("my app")).href } };
  const inPlugin = await startServer(repo, { cwd: "../plugin" });
  expect(inPlugin.client.getServerCapabilities()?.experimental).toHaveProperty(["codex/sandbox-state-meta"]);
  expect((await inPlugin.call("symbol_lookup", { symbol: "charge" }, meta)).text).toContain("my app/a.py:1");
  expect((await repo.json("explain", "true")).listener).toBe(true);
  expect((await (await startServer(other)).call("symbol_lookup", { symbol: "charge" }, meta)).text).toContain("b.py:1");
});

test.concurrent("worktree names another checkout of the same repository, and nothing else", async () => {
  await using repo = tempRepo({ "rag-rat.toml": null, "app/rag-rat.toml": "", "app/a.py": defining("charge") });
  await using stranger = tempRepo({ "a.py": defining("bill") });
  repo.commit();
  for (const name of ["linked", "bare"]) repo.git("worktree", "add", "-q", `../${name}`);
  const linked = repo.at("../linked");
  linked.write({ "app/a.py": defining("bill"), "../bare/app/rag-rat.toml": null });
  const server = await startServer(repo, { cwd: "app" });
  const lookUp = (worktree?: string) => server.call("symbol_lookup", { symbol: "bill", worktree });

  for (const folder of [linked.root, linked.path("app")]) expect((await lookUp(folder)).text).toContain("a.py:1-2");
  for (const folder of [undefined, repo.root]) expect((await lookUp(folder)).text).toStartWith("No indexed symbol");
  await server.ok("memory_create", { kind: "Risk", title: "T", bind: { symbol: "bill" }, worktree: linked.root });
  expect([linked, repo].map((tree) => existsSync(tree.path("app/.rag-rat")))).toEqual([true, false]);

  for (const [folder, message] of [
    ["../linked", "Give the absolute path"],
    [repo.path("missing"), "Give the absolute path"],
    [stranger.root, "is no worktree of the repository"],
    [repo.scratch, "is no worktree of the repository"],
    [repo.path("../bare"), "has no rag-rat.toml"],
  ]) {
    expect(await lookUp(folder)).toEqual({ isError: true, text: expect.stringContaining(message) });
  }
});

test.concurrent("requests piped in are all answered, in the light of earlier writes, before it exits", async () => {
  await using repo = tempRepo({ "a.py": defining("charge") });
  const call = (name: string, args: object) => ({ method: "tools/call", params: { name, arguments: args } });
  const requests = [
    { method: "server/discover" },
    {
      method: "initialize",
      params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "t", version: "0" } },
    },
    call("memory_create", { kind: "Risk", title: "Charges twice", bind: { symbol: "charge" } }),
    call("impact_surface", { symbol: "charge" }),
    ...Array.from({ length: 40 }, () => ({ method: "tools/list" })),
  ];
  const lines = requests.map((request, id) => JSON.stringify({ jsonrpc: "2.0", id, ...request }));
  const { stdout, stderr, exitCode } = await repo.run(["mcp"], { stdin: lines.join("\r\n") });
  const replies = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .sort((a, b) => a.id - b.id);
  expect({ stderr, exitCode, replies: replies.length }).toEqual({ stderr: "", exitCode: 0, replies: requests.length });
  expect(replies[0].error.code).toBe(-32601);
  expect(replies[3].result.content[0].text).toContain("Charges twice");
});

test.concurrent("a line that is no message, or too long, gets an error, and the next is answered", async () => {
  await using repo = tempRepo();
  const ping = (id: number, padding = "") =>
    JSON.stringify({ jsonrpc: "2.0", id, method: "ping", params: { padding } });
  const { stdout, exitCode } = await repo.run(["mcp"], {
    stdin: `not json\n{}\n\n${ping(1, "x".repeat(11 << 20))}\n${ping(2)}\n`,
  });
  const replies = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(replies.map(({ id, error }) => id ?? error.code)).toEqual([-32700, -32600, -32700, 2]);
  expect(exitCode).toBe(0);
});

test.concurrent("JSON that is no request is refused as invalid, under its id if it has one", async () => {
  await using repo = tempRepo();
  const invalid = [
    ['{"jsonrpc":"1.0","id":"old","method":"ping"}', "old"],
    ['{"jsonrpc":"2.0","id":7}', 7],
    ['{"jsonrpc":"2.0","id":8,"method":"tools/list","params":"all"}', 8],
    ['{"jsonrpc":"2.0","id":{},"method":"ping"}'],
    ['{"jsonrpc":"2.0","id":9,"result":5}'],
    ['[{"jsonrpc":"2.0","id":10,"method":"ping"}]'],
    ["null"],
    ["42"],
  ];
  const { stdout } = await repo.run(["mcp"], { stdin: invalid.map(([line]) => line).join("\n") });
  const replies = Bun.JSONL.parse(stdout).map(({ id, error }) => [error.code, id]);
  expect(replies).toEqual(invalid.map(([, id]) => [-32600, id]));
});

test.concurrent("a cancelled request does not keep it from exiting", async () => {
  await using repo = tempRepo();
  const messages = [
    { id: 1, method: "tools/call", params: { name: "index_status" } },
    { method: "notifications/cancelled", params: { requestId: 1 } },
  ];
  const stdin = messages.map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`).join("");
  expect(await repo.run(["mcp"], { stdin })).toMatchObject({ stderr: "", exitCode: 0 });
});
