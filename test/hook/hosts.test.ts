import { afterAll, describe, expect, test } from "bun:test";
import { readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { indexedRepo, tempRepo } from "../support/repo";
import { SHOP, symbolsIn } from "../support/shop";

const repo = await indexedRepo(SHOP);
afterAll(() => repo[Symbol.asyncDispose]());
const send = (payload: object, ...args: string[]) =>
  repo.run(["agent-hook", ...args], { stdin: JSON.stringify(payload, null, 2) });
const grep = { tool_name: "Bash", tool_input: { command: "rg -n loadCart" } };

describe.concurrent("hosts", () => {
  test.each([
    ["claude", { ...grep, prompt_id: "p", permission_mode: "acceptEdits" }],
    ["claude", { tool_name: "Grep", tool_input: { pattern: "LOADCART", path: "src", glob: "*.{ts,tsx}", "-i": true } }],
    ["codex", { ...grep, turn_id: "t", model: "m" }],
  ])("%s gets the context and no other key", async (host, fields) => {
    const { stdout } = await send({ hook_event_name: "PreToolUse", session_id: "s", cwd: repo.root, ...fields }, host);
    expect(JSON.parse(stdout)).toEqual({
      hookSpecificOutput: { hookEventName: "PreToolUse", additionalContext: expect.stringContaining("src/cart.ts:16") },
    });
  });

  test.each([
    ["bash", { command: "rg loadCart cart.ts", workdir: "src" }],
    ["grep", { pattern: "loadCart", path: "src", include: "*.ts" }],
  ])("opencode's %s gets plain text", async (tool, args) => {
    const { stdout } = await send(
      { hook: "tool.execute.after", directory: repo.root, input: { tool, sessionID: "s", args } },
      "opencode",
    );
    expect(stdout).toStartWith("rag-rat context for this search\nMatching symbols:\n- loadCart");
  });

  test.each([{ hook_event_name: "PostToolUse" }, { hook_event_name: "SessionEnd" }, { tool_name: "Glob" }])(
    "%j gets silence",
    async (fields) => {
      expect(await repo.hook({ ...grep, ...fields })).toBe("");
    },
  );
});

describe.concurrent("discovery", () => {
  test("walks up from the real path of the reported directory", async () => {
    symlinkSync(repo.path("src"), `${repo.scratch}/link`);
    expect(symbolsIn(await repo.hook({ ...grep, cwd: `${repo.scratch}/link` }))).toEqual(["loadCart"]);
  });

  test("follows the command into another repository, and takes --config", async () => {
    await using other = tempRepo({ "rag-rat.toml": null });
    expect(await other.digest("rg loadCart")).toBe("");
    expect(symbolsIn(await other.digest(`cd ${repo.root}/src && rg loadCart`))).toEqual(["loadCart"]);
    expect(symbolsIn(await other.digest(`git -C ${repo.root} grep loadCart`))).toEqual(["loadCart"]);
    const payload = {
      hook_event_name: "PreToolUse",
      cwd: other.root,
      tool_name: "Grep",
      tool_input: { pattern: "loadCart", path: repo.root },
    };
    expect((await send(payload, "--config", "rag-rat.toml")).stdout).toContain("src/cart.ts:16");
    expect(readdirSync(other.path(".git"))).not.toContain("rag-rat");
  });

  test("never answers a worktree inside the checkout from the checkout's index", async () => {
    await using main = await indexedRepo(SHOP);
    main.git("add", "src");
    main.git("commit", "-qm", "source without the config");
    main.git("worktree", "add", "-q", ".claude/worktrees/w");
    expect(await main.digest("rg loadCart", { cwd: main.path(".claude/worktrees/w/src") })).toBe("");
    expect(await main.digest("rg loadCart .claude/worktrees/w")).toBe("");
  });

  test("works outside git, and with the root in a subfolder", async () => {
    await using plain = tempRepo({ ...SHOP, "rag-rat.toml": '[index]\nroot = "src"\n' }, { git: false });
    await plain.ok("index");
    expect(await plain.digest("rg loadCart")).toContain("cart.ts:16");
    expect(await plain.digest("rg loadCart docs")).toBe("");
  });
});

test.concurrent("RAG_RAT_OFF and hook.grep silence it", async () => {
  expect(await repo.hook(grep, { env: { RAG_RAT_OFF: "1" } })).toBe("");
  await using off = await indexedRepo({ ...SHOP, "rag-rat.toml": "[hook]\ngrep = false\n" });
  expect(await off.hook(grep)).toBe("");
});

test.concurrent("the hook changes no data, and needs no other program", async () => {
  await using own = await indexedRepo(SHOP);
  // Readers of a write-ahead log coordinate through the `-shm` file.
  const snapshot = () =>
    readdirSync(own.scratch, { recursive: true })
      .map((path) => `${own.scratch}/${path}`)
      .filter((path) => statSync(path).isFile() && !path.endsWith("-shm"))
      .map((path) => [path, Bun.hash(readFileSync(path))]);
  const before = snapshot();
  expect(symbolsIn(await own.hook(grep, { env: { PATH: "" } }))).toEqual(["loadCart"]);
  expect(snapshot()).toEqual(before);
});
