import { describe, expect, test } from "bun:test";
import { existsSync } from "node:fs";
import { indexedRepo, tempRepo } from "../support/repo";
import { SHOP } from "../support/shop";

describe.concurrent("init", () => {
  test("writes a config at the top of the checkout, indexes and shows a real digest", async () => {
    await using repo = tempRepo({ ...SHOP, "rag-rat.toml": null });
    expect(await repo.ok("init", "--dry-run")).toContain("[hook]");
    expect(existsSync(repo.path("rag-rat.toml"))).toBe(false);
    const { stdout, stderr } = await repo.run(["init"], { cwd: "src" });
    const name = /`rg (\w+)`/.exec(stdout)[1];
    expect(stdout).toContain(await repo.digest(`rg ${name}`));
    expect([stdout.includes("Matching symbols:"), stderr]).toEqual([true, ""]);
    expect(repo.read("rag-rat.toml")).toContain("[hook]");
  });

  test("keeps an existing config unless forced", async () => {
    await using repo = tempRepo({ "rag-rat.toml": "# mine\n" });
    expect(await repo.json("init", "--yes")).toMatchObject({ written: false, indexed: true, digest: null });
    expect(repo.read("rag-rat.toml")).toBe("# mine\n");
    expect(await repo.json("init", "--force")).toMatchObject({ written: true });
  });

  test("does not index a whole home directory by accident", async () => {
    await using repo = tempRepo({ "rag-rat.toml": null }, { git: false });
    expect(await repo.run(["init"], { env: { HOME: repo.root } })).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining("--force"),
    });
  });
});

test.concurrent("explain lists every search, inside the repository or not", async () => {
  await using repo = await indexedRepo(SHOP);
  const command = "rg 'Cart::total|def nothing' src; grep -e \"a b\" /var/log/app.log";
  expect(await repo.json("explain", command)).toEqual({
    searches: [
      { patterns: ["Cart::total|def nothing"], paths: ["src"] },
      { patterns: ["a b"], paths: ["/var/log/app.log"] },
    ],
    reads: [],
    writes: [],
    memories: [],
    names: ["Cart::total", "nothing"],
    listener: false,
    socket: expect.stringMatching(/\.sock$/),
    context: await repo.digest(command),
    reason: expect.any(String),
  });
  expect(await repo.ok("explain", "ps aux | grep cart")).toContain("searches no files");
});

test.concurrent("dump prints sorted symbols and resolved calls", async () => {
  await using repo = await indexedRepo({
    "b.py": "class Box:\n    pass\n",
    "a.py": "from b import Box as B\n\ndef make():\n    return B(unknown())\n",
  });
  expect(await repo.dump()).toEqual([
    { type: "symbol", name: "make", qualified: "make", kind: "function", path: "a.py", line: 3, end_line: 4 },
    { type: "symbol", name: "Box", qualified: "Box", kind: "class", path: "b.py", line: 1, end_line: 2 },
    { type: "call", name: "Box", path: "a.py", line: 4, to_path: "b.py", to_line: 1 },
  ]);
});

test.concurrent("doctor names each fault with its remedy", async () => {
  const config =
    '[index]\ndatabase = "x"\n[target_bindings]\ntypescript = ["src", "gone"]\n[llm.embedding]\nmodel = "x"\n[hook]\ngerp = true\n';
  await using repo = tempRepo({ ...SHOP, "rag-rat.toml": config, ".gitignore": ".rag-rat/\n" });
  expect(await repo.run(["doctor"])).toMatchObject({ exitCode: 1, stdout: expect.stringContaining("rag-rat index") });
  await repo.ok("index");
  const report = await repo.ok("doctor");
  for (const part of [
    "index.database",
    "llm",
    "gone is missing",
    "rag-rat.toml:8",
    "hook.grep?",
    "!.rag-rat/memories/",
  ])
    expect(report).toContain(part);
});

describe.concurrent("misuse exits 2 and failure 1, with the cause and the remedy on stderr", () => {
  test.each([
    [["indx"], {}, 2, "Did you mean index?"],
    [["index", "--ful"], {}, 2, "Did you mean --full?"],
    [["index", "src"], {}, 2, "one argument too many"],
    [["index", "--config"], {}, 2, "needs a value"],
    [["explain"], {}, 2, "rg foo src"],
    [[], {}, 2, "Usage: rag-rat COMMAND"],
    [["dump"], {}, 1, "Run `rag-rat index`"],
    [["init", "--config", "nope/x.toml"], {}, 1, "There is no folder"],
    [["index"], { "rag-rat.toml": null }, 1, "Run `rag-rat init`"],
    [["index", "--config", "none.toml"], {}, 1, "none.toml"],
    [["index"], { "rag-rat.toml": "[index]\nroot = src\n" }, 1, "rag-rat.toml:2: "],
    [["index"], { "rag-rat.toml": '\n[index]\nroot = ".."\n' }, 1, "rag-rat.toml:3: index.root is"],
    [["index"], { "rag-rat.toml": "[hook]\n\ngrep = 3\n" }, 1, "rag-rat.toml:3: hook.grep must be true or false"],
  ])("%j with %j", async (args, files, exitCode, message) => {
    await using repo = tempRepo(files);
    expect(await repo.run(args)).toEqual({ exitCode, stdout: "", stderr: expect.stringContaining(message) });
  });
});
