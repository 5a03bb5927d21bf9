// The main job, done by one executable with nothing around it: no PATH, so no git, Node or Bun.
import { expect } from "bun:test";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { version } from "../../package.json";
import { languages } from "../../src/languages";
import { casesOf } from "../languages/check";
import { eventually, tempRepo } from "../support/repo";
import { LOAD_CART, SHOP } from "../support/shop";

/** Enough to load every grammar and decoder, which a trimmed runtime might lack. */
const SAMPLES = {
  ...Object.fromEntries(
    languages.map(({ name }) => [`${name}/${casesOf(name).definitions.path}`, casesOf(name).definitions.source]),
  ),
  "utf-16.py": Buffer.from("\ufeffdef größe(): pass\n", "utf16le").swap16(),
  "windows-1252.py": Buffer.from("def größe(): pass\n", "latin1"),
};

export async function smokeTest(executable: string, emulator: string[] = []) {
  const [command, ...prefix] = [...emulator, executable];
  await using repo = tempRepo({ ...SHOP, ...SAMPLES, "rag-rat.toml": null }, { git: false });
  const env = { HOME: repo.env.HOME, PATH: "", SystemRoot: process.env.SystemRoot ?? "" };
  const run = (args: string[], input = "") => {
    const result = Bun.spawnSync([command, ...prefix, ...args], { cwd: repo.root, env, stdin: Buffer.from(input) });
    if (!result.success) throw new Error(`${args.join(" ")} exited ${result.exitCode}: ${result.stderr}`);
    return result.stdout.toString();
  };
  const digest = (name: string) => {
    const call = { tool_name: "Bash", tool_input: { command: `grep -rn ${name} src` } };
    return run(["agent-hook"], JSON.stringify({ hook_event_name: "PreToolUse", cwd: repo.root, ...call }));
  };

  expect(run(["--version"])).toBe(`rag-rat ${version}\n`);
  run(["init", "--yes"]);
  const dump = run(["dump"]);
  for (const path of Object.keys(SAMPLES)) expect(dump).toContain(`"path":"${path}"`);
  expect(dump.split('"name":"größe"')).toHaveLength(3);
  // An emulated start can use up the time that the hook allows itself.
  expect(await eventually(() => digest("loadCart"))).toContain(LOAD_CART);

  const client = new Client({ name: "smoke", version: "0" });
  await client.connect(new StdioClientTransport({ command, args: [...prefix, "mcp"], cwd: repo.root, env }));
  repo.resources.defer(() => client.close());
  expect(client.getServerVersion()?.version).toBe(version);
  const answer = await client.callTool({ name: "symbol_lookup", arguments: { symbol: "loadCart" } });
  expect(JSON.stringify(answer.content)).toContain("src/cart.ts:");
  // The server indexes in a second process, and the kernel cannot start one of another architecture.
  if (emulator.length === 0) {
    repo.write({ "src/late.ts": "export function addedLater() {}\n" });
    expect(await eventually(() => digest("addedLater"), 60_000)).toContain("src/late.ts:1");
  }

  run(["install", "opencode"]);
  expect(existsSync(join(env.HOME, ".local/share/rag-rat/plugins/rag-rat/.claude-plugin/plugin.json"))).toBe(true);
}
