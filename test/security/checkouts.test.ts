// Whatever a checkout is made of, no command and no hook event runs a program of it or writes where it should not.
import { expect, test } from "bun:test";
import { lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { COMMANDS } from "../../src/cli/commands";
import { MEMORY_COMMANDS } from "../../src/cli/memory/commands";
import { type Repo, tempRepo } from "../support/repo";
import { memoryFile } from "../support/shop";
import { ATTRIBUTES, hasRun, link, poseAsGitDirectory, program, programSettings, TILL } from "./hostile";

const MEMORY = memoryFile("Coins", { symbols: ["src/till.py::count_till"], paths: ["out/kept.txt", ".git/config"] });
const [ID] = Object.keys(MEMORY)[0].match(/mem_\d+/);

const PARTS: Record<string, (repo: Repo) => unknown> = {
  posing: (repo) => poseAsGitDirectory(repo, "src"),
  attributes: (repo) => repo.write({ ".gitattributes": ATTRIBUTES }),
  programs: (repo) => ["git", "src/git", "bin/git", "bin/claude", "bin/rag-rat"].map((path) => program(repo, path)),
  bun: (repo) => {
    const script = `require("node:child_process").execSync(${JSON.stringify(program(repo, "bin/preload"))})`;
    repo.write({ "bunfig.toml": 'preload = ["./preload.js"]\n', "preload.js": script, "vite.config.js": script });
  },
  linkOut: (repo) => link(repo, "out", "../outside"),
  memoriesOut: (repo) => link(repo, ".rag-rat/memories", "../../outside"),
  memoriesInGit: (repo) => link(repo, ".rag-rat", ".git"),
  rulesOut: (repo) => ["AGENTS.md", "CLAUDE.md", ".claude", ".github"].map((path) => link(repo, path, "../outside")),
};

/** What an archive can hold, and a clone cannot. */
function addNestedCheckout(repo: Repo) {
  repo.write({ "lib/till.py": TILL, "lib/.gitattributes": ATTRIBUTES });
  repo.write({ ".gitmodules": '[submodule "lib"]\npath = lib\nignore = none\n' });
  const nested = repo.at("lib");
  nested.git("init", "-q");
  nested.commit();
  repo.git("add", "lib");
  nested.write({ ".git/config": programSettings(repo).undecodable, "till.py": `${TILL}# Changed.\n` });
}

const checkouts = fc.record({
  parts: fc.subarray(Object.keys(PARTS), { minLength: 3 }),
  root: fc.constantFrom(".", ".", "src", "src", "out", ".git", "lib"),
  isNested: fc.boolean(),
});

const INVOCATIONS = `init --yes
index --full
doctor
explain rg
symbol count_till
callers count_till
callees count_till
impact count_till
query coins
clones
brief
review --since HEAD
stats
dump
mcp
indexer
install
uninstall
agent-hook
memory add --kind Risk --title New --symbol count_till
memory add --kind Risk --title Mine --private
memory list
memory show ${ID}
memory search coins
memory edit ${ID} --body Changed.
memory rebind ${ID} --symbol count_till
memory confirm ${ID}
memory doctor --since HEAD
memory harvest
memory retire ${ID}`.split("\n");

const EVENTS = [
  { hook_event_name: "SessionStart" },
  { tool_name: "Bash", tool_input: { command: "rg coins; cat out/* src/till.py; echo x > out/kept.txt" } },
  { tool_name: "Grep", tool_input: { pattern: "count_till" } },
  { tool_name: "Read", tool_input: { file_path: "src/till.py" } },
  { tool_name: "Write", tool_input: { file_path: "src/till.py", content: "" } },
];

/** Every file but ours, with its size and the time of its last change. */
function snapshot({ scratch }: Repo, folder = ""): string[] {
  return readdirSync(join(scratch, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    if (/^\/repo\/(\.git\/rag-rat(-cache)?|\.rag-rat)$/.test(path) && entry.isDirectory()) return [];
    const { size, ctimeMs } = lstatSync(join(scratch, path));
    return entry.isDirectory() ? snapshot({ scratch } as Repo, path) : `${path} ${size} ${ctimeMs}`;
  });
}

test("every command is tried", () => {
  const names = [...Object.keys(COMMANDS), ...Object.keys(MEMORY_COMMANDS).map((name) => `memory ${name}`)];
  expect(names.filter((name) => !INVOCATIONS.some((line) => `${line} `.startsWith(`${name} `)))).toEqual([]);
});

const samples = await fc.sample(checkouts, {
  seed: Number(process.env.SEED ?? 4),
  numRuns: Number(process.env.RUNS ?? 5),
});

test.concurrent.each(samples)("a hostile checkout stays data: %j", async ({ parts, root, isNested }) => {
  const config = `[index]\nroot = "${root}"\n`;
  await using repo = tempRepo({ "rag-rat.toml": config, "src/till.py": TILL, "../outside/kept.txt": "", ...MEMORY });
  for (const part of parts) await PARTS[part](repo);
  repo.commit();
  if (isNested) addNestedCheckout(repo);
  const env = { PATH: [".", "", repo.path("bin"), repo.env.PATH].join(":") };
  const before = snapshot(repo);
  for (const line of INVOCATIONS) await repo.run(line.split(" "), { env });
  for (const event of EVENTS) await repo.hook(event, { env });
  expect(hasRun(repo)).toBe(false);
  expect(snapshot(repo)).toEqual(before);
});
