// Which files `index` takes, and how it reads them.
import { expect, test } from "bun:test";
import { existsSync, symlinkSync } from "node:fs";
import { EXECUTABLE, eventually, indexedRepo, tempRepo } from "../support/repo";
import { defining, filesIn, namesIn, startWatching, untilNames } from "./support";

const code = defining("run");
const each = (...paths: string[]) => Object.fromEntries(paths.map((path) => [path, code]));

test.concurrent.each([true, false])("ignore rules are honoured (in git: %p)", async (git) => {
  await using repo = tempRepo(
    {
      ".gitignore": "out/\n*.gen.py\n!keep.gen.py\n",
      "lib/.gitignore": "/local.py\n",
      ...each("a.py", "a.gen.py", "keep.gen.py", "out/a.py", "lib/local.py", "lib/deep/local.py"),
      ...each("cache/a.py", "node_modules/dep/a.py", "web/node_modules/a.py"),
    },
    { git },
  );
  await repo.ok("index");
  expect(filesIn(repo).filter((path) => path.endsWith(".py"))).toEqual([
    "a.py",
    "cache/a.py",
    "keep.gen.py",
    "lib/deep/local.py",
  ]);
  expect(existsSync(repo.path(".rag-rat"))).toBe(false);
});

test.concurrent("git decides: a tracked file beats a rule, the user's own rules count, and GIT_DIR does not", async () => {
  await using repo = tempRepo({
    ".git/info/exclude": "build/\n",
    "../home/.config/git/ignore": "mine.py\n",
    ...each("build/tracked.py", "build/output.py", "mine.py", "deleted.py", "../other/theirs.py"),
  });
  repo.git("add", "-f", "build/tracked.py", "deleted.py");
  repo.write({ "deleted.py": null });
  const other = repo.at("../other");
  other.git("init", "-q");
  other.commit();
  const env = { GIT_DIR: other.path(".git"), GIT_WORK_TREE: other.root, GIT_INDEX_FILE: other.path(".git/index") };
  expect(await repo.run(["index"], { env })).toMatchObject({ exitCode: 0, stderr: "" });
  expect(filesIn(repo)).toEqual(["build/tracked.py"]);
  expect(existsSync(other.path(".git/rag-rat"))).toBe(false);
  expect(repo.git("status", "--short", "--ignored")).not.toContain("rag-rat/");
});

test.concurrent("a submodule is a folder; other checkouts and links are left out", async () => {
  await using repo = tempRepo({ ...each("a.py", "../lib/lib.py", "../secret/s.py"), "../lib/.gitignore": "skip.py\n" });
  const lib = repo.at("../lib");
  lib.git("init", "-q");
  lib.commit();
  repo.git("-c", "protocol.file.allow=always", "submodule", "-q", "add", lib.root, "libs/one");
  repo.commit();
  repo.git("clone", "-q", lib.root, "clone");
  repo.git("worktree", "add", "-q", ".claude/worktrees/task");
  repo.write(each("libs/one/new.py", "libs/one/skip.py"));
  symlinkSync("../secret", repo.path("linked"));
  symlinkSync("../secret/s.py", repo.path("linked.py"));
  await repo.ok("index");
  expect(filesIn(repo).filter((path) => path.endsWith(".py"))).toEqual(["a.py", "libs/one/lib.py", "libs/one/new.py"]);
});

test.concurrent("targets and excludes narrow the index, and a missing directory is only a warning", async () => {
  await using repo = await indexedRepo({
    ...each("src/a.py", "src/old/a.py", "tools/a.py", "tools/a_draft.py", "other/a.py"),
    "src/a.ts": "export function run() {}\n",
    "rag-rat.toml": '[index]\nexclude = ["src/old/", "**/*.ts"]\n',
  });
  expect(filesIn(repo)).toEqual(["other/a.py", "src/a.py", "tools/a.py", "tools/a_draft.py"]);
  repo.write({
    "rag-rat.toml": `[target_bindings]\npython = ["src", "gone"]\n
      [[target]]\nname = "tools"\nlanguage = "Python"\ndirectories = ["tools"]\nexclude = ["**/*_draft.py"]\n`,
  });
  expect(await repo.run(["index"])).toMatchObject({ exitCode: 0, stderr: expect.stringContaining("gone is missing") });
  expect(filesIn(repo)).toEqual(["src/a.py", "src/old/a.py", "tools/a.py"]);
});

test.concurrent("names and lines are right however a file was saved or named", async () => {
  const text = "# café\n\ndef größe():\n    pass\n";
  const files = {
    "bom.py": `\ufeff${text}`,
    "crlf.py": text.replaceAll("\n", "\r\n"),
    "latin1.py": Buffer.from(text, "latin1"),
    "utf16le.py": Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le"),
    "utf16be.py": Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
    "emoji.ts": '// 🛒\n\n/* 🛒🛒 */ export function größe() { return "🛒";\n}\n',
    "a folder/with spaces.py": text,
    "back\\slash.py": text,
    ':[odd]* "größe"\t.py': text,
  };
  await using repo = await indexedRepo(files);
  const found = (await repo.dump()).map(({ path, name, line, end_line }) => [path, [name, line, end_line]]);
  expect(Object.fromEntries(found)).toEqual(
    Object.fromEntries(Object.keys(files).map((path) => [path, ["größe", 3, 4]])),
  );
});

test.concurrent("what breaks a limit is named by doctor, and the files after it are right", async () => {
  let seed = 1;
  const noise = Uint8Array.from({ length: 60_000 }, () => (seed = (seed * 48_271) % 2_147_483_647));
  await using repo = await indexedRepo({
    "a-large.py": `${`# ${"word ".repeat(19)}\n`.repeat(11_000)}${defining("large")}`,
    "b-minified.js": "function a(){};".repeat(24_000),
    "c-noise.ts": noise,
    "d-nested.ts": `const deep =\n${"(\n".repeat(20_000)}1${")\n".repeat(20_000)};\n`,
    "e-huge.py": "# line\n".repeat(5_000_000),
    "f-data.txt": "line\n".repeat(250_000),
    "g-next.ts": "export function next() {}\n",
  });
  expect(namesIn(repo)).toEqual(["large", "next"]);
  const skipped = (await repo.ok("doctor")).matchAll(/Skipped (\S+): ([^:,.]+)/g);
  expect([...skipped].map(([, path, problem]) => `${path} ${problem}`)).toEqual([
    "b-minified.js minified",
    "c-noise.ts binary",
    "d-nested.ts not parsed",
    "e-huge.py larger than 32 MB",
    "f-data.txt larger than 1 MB",
  ]);
  expect(await repo.json("index")).toMatchObject({ parsed: 0 });
});

test.concurrent("secrets are never indexed, even when tracked", async () => {
  const names = [".env", ".env.local", "prod.env", "id_rsa", "tls/site.pem", ".npmrc", "secrets.yaml", "credentials"];
  await using repo = await indexedRepo({
    ...Object.fromEntries(names.map((name) => [name, "token = swordfish\n"])),
    "deploy.txt": "-----BEGIN OPENSSH PRIVATE KEY-----\nswordfish\n",
    "settings.yaml": "colour: turquoise\n",
    "secrets.py": code,
  });
  repo.commit();
  await repo.ok("index");
  expect(filesIn(repo)).toEqual(["secrets.py", "settings.yaml"]);
  expect(await repo.digest("rg swordfish")).toBe("");
});

test.concurrent("progress shows on a terminal, and nowhere else", async () => {
  await using repo = tempRepo(each("a.py", "b.py"));
  expect(await repo.run(["index"])).toMatchObject({ stdout: expect.stringContaining("Indexed 2 files"), stderr: "" });
  const chunks: Uint8Array[] = [];
  const screen = () => Buffer.concat(chunks).toString();
  const child = Bun.spawn([EXECUTABLE, "index", "--full"], {
    cwd: repo.root,
    env: repo.env,
    terminal: { data: (_, bytes) => void chunks.push(Buffer.from(bytes)) },
  });
  await child.exited;
  await eventually(() => screen().includes("Indexed"));
  child.terminal.close();
  expect(screen()).toMatch(/Indexing: reading 1 of 2 files.*\r.\[KIndexed 2 files/s);
});

test.concurrent("nothing in a checkout is run", async () => {
  await using repo = tempRepo();
  const trap = `require("node:fs").writeFileSync(${JSON.stringify(repo.path("../ran"))}, "");\n`;
  const workers = ["worker.ts", "worker.js", "indexer/worker.ts", "indexer/worker.js", "src/indexer/worker.ts"];
  repo.write({
    ...Object.fromEntries([...workers, "preload.js"].map((path) => [path, trap])),
    ...Object.fromEntries(["web-tree-sitter", "ignore", "ajv"].map((name) => [`node_modules/${name}/index.js`, trap])),
    "bunfig.toml": 'preload = ["./preload.js"]\n',
    ".env": "RAG_RAT_OFF=1\nRAG_RAT_NO_WATCH=1\nBUN_OPTIONS=--preload=./preload.js\n",
    "monitor.sh": `#!/bin/sh\n: > ${repo.path("../ran")}\n`,
    "a.py": defining("first"),
  });
  repo.git("add", "a.py");
  repo.git("config", "core.fsmonitor", "sh monitor.sh");
  await repo.ok("index");
  expect(await repo.digest("rg first")).toContain("a.py:1");
  await startWatching(repo);
  repo.write({ "a.py": defining("second") });
  await untilNames(repo, "second");
  expect(existsSync(repo.path("../ran"))).toBe(false);
});
