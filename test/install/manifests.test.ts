import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { VERSION_MENTION, VERSIONED_FILES } from "../../build";
import { version } from "../../package.json";
import { PROJECT } from "../support/project";

const read = (path: string) => readFileSync(join(PROJECT, path), "utf8");

test.each(VERSIONED_FILES)("%s names the package's version and no other", (path) => {
  expect(new Set(read(path).match(VERSION_MENTION))).toEqual(new Set([version]));
});

test.each([
  ["claude", ["Grep", "Bash", "Read", "Write", "Edit", "MultiEdit"]],
  ["codex", ["Bash", "apply_patch"]],
])("%s calls the hook once for each tool that it handles, and at the start of a session", (host, tools) => {
  const manifest = JSON.parse(read(`plugins/rag-rat/.${host}-plugin/plugin.json`));
  const { PreToolUse, SessionStart } = JSON.parse(read(join("plugins/rag-rat", manifest.hooks))).hooks;
  for (const tool of tools) {
    expect(PreToolUse.filter(({ matcher }) => new RegExp(`^(${matcher})$`).test(tool))).toHaveLength(1);
  }
  for (const { hooks } of [...PreToolUse, ...SessionStart]) {
    expect(hooks).toMatchObject([{ command: expect.stringMatching(/scripts\/rag-rat" agent-hook$/), timeout: 10 }]);
  }
});
