// The pi extension, called as pi calls it, with a script that repeats its input in the executable's place.
import { afterAll, beforeAll, expect, test } from "bun:test";
import { chmodSync } from "node:fs";
import extend from "../../plugins/pi/extension.js";
import { tempRepo } from "../support/repo";

const repo = tempRepo({ executable: "#!/bin/sh\nexec cat\n" }, { git: false });
beforeAll(() => {
  chmodSync(repo.path("executable"), 0o755);
  process.env.RAG_RAT_BIN = repo.path("executable");
});
afterAll(async () => {
  delete process.env.RAG_RAT_BIN;
  await repo[Symbol.asyncDispose]();
});

function load(history: object[] = []) {
  const handlers = new Map();
  const messages: { content: string }[] = [];
  extend({ on: (type, handler) => handlers.set(type, handler), sendMessage: (message) => messages.push(message) });
  const context = { cwd: repo.root, sessionManager: { getSessionId: () => "s", getBranch: () => history } };
  return { messages, emit: (event) => handlers.get(event.type)(event, context) };
}

test.each([
  [[], "startup"],
  [[{ type: "message", message: { role: "user" } }], "resume"],
])("a session with the history %j starts as %s", async (history, reason) => {
  const { messages, emit } = load(history);
  await emit({ type: "session_start", reason: "startup" });
  expect(messages.map(({ content }) => JSON.parse(content).event.reason)).toEqual([reason]);
});

test("the answer follows a tool's result, unless a script made the call", async () => {
  const { emit } = load();
  const event = { type: "tool_result", toolName: "grep", input: { pattern: "größe" }, content: [{ type: "image" }] };
  expect(await emit(event)).toEqual({
    content: [{ type: "image" }, { type: "text", text: expect.stringContaining("größe") }],
  });
  expect(await emit({ ...event, parentToolCallId: "call" })).toBeUndefined();
});
