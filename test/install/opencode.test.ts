// The opencode plugin, called as opencode calls it, with a script in the executable's place.
import { afterEach, expect, test } from "bun:test";
import { chmodSync } from "node:fs";
import plugin from "../../plugins/opencode/server.js";
import { type Repo, tempRepo } from "../support/repo";

afterEach(() => delete process.env.RAG_RAT_BIN);

function hooksWith(repo: Repo, script: string) {
  repo.write({ executable: `#!/bin/sh\n${script}\n` });
  chmodSync(repo.path("executable"), 0o755);
  process.env.RAG_RAT_BIN = repo.path("executable");
  return plugin.server({ directory: repo.root });
}

async function afterTool(hooks, tool: string, args: object = {}) {
  const result = { output: "result" };
  await hooks["tool.execute.after"]({ tool, sessionID: "s", args }, result);
  return result.output;
}

/** The parts that the plugin adds to a user's message. */
async function afterMessage(hooks, sessionID: string) {
  const parts = [{ id: "prt_1", text: "Go." }];
  await hooks["chat.message"]({ sessionID }, { message: { id: "msg_1" }, parts });
  return parts.slice(1).map(({ text }) => JSON.parse(text));
}

test("a tool call goes to the hook, and the answer follows the result", async () => {
  await using repo = tempRepo({}, { git: false });
  const hooks = await hooksWith(repo, 'echo "$*"; cat');
  const input = { tool: "grep", sessionID: "s", args: { pattern: "größe" } };
  const event = JSON.stringify({ hook: "tool.execute.after", directory: repo.root, input });
  expect(await afterTool(hooks, "grep", input.args)).toBe(`result\n\nagent-hook opencode\n${event}`);
  expect(await afterTool(hooks, "webfetch")).toBe("result");
});

test("a session starts at its first message, and again after a compaction", async () => {
  await using repo = tempRepo({}, { git: false });
  const hooks = await hooksWith(repo, "grep session.start");
  const start = { hook: "session.start", directory: repo.root, input: { sessionID: "s" } };
  const compact = () => hooks.event({ event: { type: "session.compacted", properties: { sessionID: "s" } } });
  expect(await afterMessage(hooks, "s")).toEqual([{ ...start, source: "startup" }]);
  expect(await afterMessage(hooks, "s")).toEqual([]);
  expect(await afterMessage(hooks, "another")).toHaveLength(1);
  await compact();
  expect(await afterMessage(hooks, "s")).toEqual([{ ...start, source: "compact" }]);
  await compact();
  expect(await afterTool(hooks, "bash")).toContain('"source":"compact"');
  expect(await afterTool(hooks, "bash")).toBe("result");
});

test("nothing that goes wrong reaches opencode", async () => {
  await using repo = tempRepo({}, { git: false });
  const hooks = await hooksWith(repo, "exit 2");
  expect(await afterTool(hooks, "write", { content: "unread ".repeat(200_000) })).toBe("result");
  for (const hook of Object.values(hooks)) expect(await hook()).toBeUndefined();
});

test("the user's own entry for the server is kept", async () => {
  await using repo = tempRepo({}, { git: false });
  const config = { mcp: { "rag-rat": { enabled: false } }, skills: { paths: ["mine"] } };
  await (await hooksWith(repo, "")).config(config);
  expect(config.mcp).toEqual({ "rag-rat": { enabled: false } });
  expect(config.skills.paths[0]).toBe("mine");
});
