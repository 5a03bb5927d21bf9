import { expect, test } from "bun:test";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { COMMANDS } from "../../src/cli/commands";
import { TOOLS } from "../../src/mcp/tools";

const folder = join(import.meta.dir, "../../plugins/rag-rat/skills");

test.each(readdirSync(folder))("the skill %s is well formed, and names only tools and commands that exist", (name) => {
  const text = readFileSync(join(folder, name, "SKILL.md"), "utf8");
  expect(Bun.YAML.parse(text.split("---\n")[1])).toEqual({ name, description: expect.any(String) });
  expect(TOOLS).toContainKeys([...text.matchAll(/`([a-z]+_[a-z]+)`/g)].map(([, tool]) => tool));
  for (const [, command] of text.matchAll(/`rag-rat (\w+)/g)) expect(COMMANDS).toHaveProperty(command);
});
