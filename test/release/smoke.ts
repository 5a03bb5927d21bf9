// The main job, done by one executable with nothing around it: no PATH, so no git, Node or Bun.
import { expect } from "bun:test";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { version } from "../../package.json";
import { languages } from "../../src/languages";
import { casesOf } from "../languages/check";
import { eventually, tempRepo } from "../support/repo";
import { LOAD_CART, SHOP } from "../support/shop";
import { lookUp, Runner, type Target } from "./target";

/** Enough to load every grammar and decoder, which a trimmed runtime might lack. */
const SAMPLES = {
  ...Object.fromEntries(
    languages.map(({ name }) => [`${name}/${casesOf(name).definitions.path}`, casesOf(name).definitions.source]),
  ),
  "utf-16.py": Buffer.from("\ufeffdef größe(): pass\n", "utf16le").swap16(),
  "windows-1252.py": Buffer.from("def größe(): pass\n", "latin1"),
};

export async function smokeTest(target: Target) {
  await using repo = tempRepo({ ...SHOP, ...SAMPLES, "rag-rat.toml": null }, { git: false });
  const runner = new Runner({ ...target, git: undefined }, repo);

  expect(await runner.ok(["--version"])).toBe(`rag-rat ${version}\n`);
  await runner.ok(["init", "--yes"]);
  const dump = await runner.ok(["dump"]);
  for (const path of Object.keys(SAMPLES)) expect(dump).toContain(`"path":"${path}"`);
  expect(dump.split('"name":"größe"')).toHaveLength(3);
  expect(await eventually(() => runner.grep("loadCart"))).toContain(LOAD_CART);

  const server = await runner.startServer();
  expect(server.getServerVersion()?.version).toBe(version);
  expect(await lookUp(server, "loadCart")).toContain("src/cart.ts:");

  await runner.ok(["install", "opencode"]);
  const plugins = join(runner.home, ".local/share/rag-rat/plugins");
  expect(existsSync(join(plugins, "rag-rat/.claude-plugin/plugin.json"))).toBe(true);
  // Bun deletes a folder with a dot in its name through a \Device\… path, which Wine cannot open.
  if (target.isWine) return;
  await runner.ok(["uninstall"]);
  expect(existsSync(plugins)).toBe(false);
}
