// The Windows build, under Wine. That has no git and no Git Bash, and its PowerShell does nothing.
import { afterAll, describe, expect, setDefaultTimeout, test } from "bun:test";
import { join } from "node:path";
import { claude } from "../../hosts/clients/claude";
import { scriptedModel } from "../../hosts/model";
import { eventually, tempRepo } from "../../support/repo";
import { memoryFile, SHOP } from "../../support/shop";
import { describeSession } from "../session";
import { smokeTest } from "../smoke";
import { Runner, type Target, unpack } from "../target";
import { fetchClaude } from "./claude";
import { startWine } from "./wine";

setDefaultTimeout(300_000);

const disk = tempRepo({}, { git: false });
const wine = await startWine(disk.scratch);
const claudeFolder = await fetchClaude();
const target: Target = {
  ...wine,
  command: [...wine.command, await unpack("windows-x64", disk)],
  platform: "win32",
  isWine: true,
  env: { ...wine.env, WINEPATH: wine.pathOf(claudeFolder), CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" },
};

// So that the repositories lie on C:.
const { TMPDIR } = process.env;
process.env.TMPDIR = wine.driveC;
afterAll(() => {
  process.env.TMPDIR = TMPDIR;
});

describe("windows-x64 under Wine", () => {
  test("does the main job alone", () => smokeTest(target));
  describeSession(target);

  test("after install, a memory reaches the model of the real claude.exe", async () => {
    const memories = {
      ...memoryFile("Carts are never cached", { symbols: ["src/cart.ts::loadCart"] }),
      ...memoryFile("Whole percents", { paths: ["src/discount.ts"] }),
      ...memoryFile("One page only", { symbols: ["web/src/page.ts::render"] }),
    };
    await using repo = tempRepo({ ...SHOP, ...memories }, { git: false });
    const runner = new Runner(target, repo);
    await runner.ok(["index"]);
    await runner.ok(["install", "claude"]);

    const script = [
      () => eventually(async () => JSON.parse(await runner.ok(["explain", "--json", "true"])).listener, 120_000),
      claude.grep("loadCart"),
      claude.read(runner.path("src/discount.ts")),
      { tool: "PowerShell", input: { command: "Select-String -Pattern render -Path web\\src\\page.ts" } },
      claude.mcp("symbol_lookup", { symbol: "saveCart" }),
    ];
    await using model = scriptedModel(script, claude.asksForSummary);
    const { args, env } = claude.session(model.url, repo.root);
    const session = Bun.spawn([...wine.command, join(claudeFolder, "claude.exe"), ...args, "PowerShell"], {
      cwd: repo.root,
      env: { ...runner.env, ...env },
      stderr: "pipe",
      timeout: 240_000,
    });
    const [stdout, stderr, exitCode] = await Promise.all([
      session.stdout.text(),
      session.stderr.text(),
      session.exited,
    ]);
    expect({ exitCode, failures: model.failures }, stderr + stdout).toEqual({ exitCode: 0, failures: [] });
    const [, ...replies] = model.heard;
    const expected = ["Carts are never cached", "Whole percents", "One page only", "saveCart (function) src/cart.ts"];
    expect(replies).toEqual(expected.map((text) => expect.stringContaining(text)));
  });
});
