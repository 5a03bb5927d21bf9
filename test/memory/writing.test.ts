import { expect, test } from "bun:test";
import { mkdirSync, readdirSync, readFileSync, utimesSync } from "node:fs";
import { startServer } from "../support/mcp";
import { indexedRepo, tempRepo } from "../support/repo";
import { memoryFile, SHOP } from "../support/shop";
import { add, FOLDER } from "./support";

const note = (body: string) => `+++\nkind = "Risk"\ntitle = "Old"\n+++\n${body}\n`;
const latin1 = (text: string) => Buffer.from(text, "latin1");

test.concurrent("an edit leaves bytes that are not UTF-8 as they are, and refuses to put Unicode beside them", async () => {
  const bodies = {
    stray: `${Buffer.from("Maß → 5 €").toString("latin1")} \x93`,
    western: "Caf\xe9",
    cyrillic: "\xf6\xe5\xed\xe0",
  };
  await using repo = tempRepo({ [`${FOLDER}/wide.md`]: Buffer.from(`\ufeff${note("Maß →")}`, "utf16le") });
  for (const [name, body] of Object.entries(bodies)) {
    repo.write({ [`${FOLDER}/${name}.md`]: latin1(note(body)) });
    await repo.ok("memory", "edit", `${name}.md`, "--title", "New");
    expect(readFileSync(repo.path(`${FOLDER}/${name}.md`))).toEqual(latin1(note(body).replace("Old", "New")));
  }
  const refused = await repo.run(["memory", "edit", "stray.md", "--title", "Größe"]);
  expect(refused).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("not valid UTF-8") });
  expect(await repo.json("memory", "show", "western.md")).toMatchObject({ title: "New", body: "Café" });
  expect(await repo.json("memory", "edit", "wide.md", "--title", "Größe")).toMatchObject({
    title: "Größe",
    body: "Maß →",
  });
});

test.concurrent("add refuses a symbol in any file that the index would not hold, and says why", async () => {
  const source = (name: string) => `export function ${name}() {}\n`;
  await using repo = await indexedRepo({
    "rag-rat.toml": '[index]\nexclude = ["src/old"]\n[target_bindings]\ntypescript = ["src"]\n',
    ".gitignore": "src/built.ts\n",
    "src/old/a.ts": source("excluded"),
    "tools/a.ts": source("untargeted"),
    "src/built.ts": source("ignored"),
    "src/packed.ts": source("minified") + "0;".repeat(9000),
  });
  const causes = {
    excluded: "src/old/a.ts is not indexed: the config",
    "tools/a.ts::untargeted": "tools/a.ts is not indexed: the config",
    "src/built.ts::ignored": "git ignores it",
    minified: "src/packed.ts is not indexed: minified",
  };
  for (const [symbol, cause] of Object.entries(causes))
    await expect(add(repo, "T", "--symbol", symbol)).rejects.toThrow(cause);
  expect(await repo.json("memory", "list")).toEqual([]);
});

test.concurrent("add names a near-duplicate and still saves, in the command and the tool", async () => {
  await using repo = await indexedRepo({
    ...SHOP,
    ...memoryFile("Totals are integer cents", { symbols: ["src/cart.ts::Cart.total"] }, "Never use floats."),
    ...memoryFile("Totals exclude shipping", { symbols: ["src/cart.ts::Cart.total"] }),
    ...memoryFile("Saving a cart must be retried on timeouts"),
    ...memoryFile("The total is in integer cents", { status: "obsolete" }),
  });
  const { similar, duplicate } = await add(
    repo,
    "Keep the cart's total in whole cents",
    "--symbol",
    "Cart.total",
    "--body",
    "Floats never add up.",
  );
  expect([duplicate, similar.map(({ title }) => title)]).toEqual([false, ["Totals are integer cents"]]);
  expect(await repo.ok("memory", "add", "--kind", "Risk", "--title", "A cart expires after a day")).not.toContain(
    "Similar",
  );
  const answer = await (await startServer(repo)).ok("memory_create", {
    kind: "Risk",
    title: "On a timeout, retry saving the cart",
  });
  expect(answer).toMatch(
    /^Added .*\n.*\nSimilar to:\n {2}mem_\w+ \[Invariant\] Saving a cart must be retried on timeouts\nIf/,
  );
  expect(await repo.json("memory", "list")).toHaveLength(7);
});

test.concurrent("a writer is not held up by the claims of dead ones, or by committed lookalikes", async () => {
  await using repo = tempRepo({ ".rag-rat/.writer-committed/keep": "" });
  for (const claim of ["locked-killed", "sandboxed"]) mkdirSync(repo.path(`.rag-rat/.writer-${claim}`));
  utimesSync(repo.path(".rag-rat/.writer-sandboxed"), 1, 1);
  await add(repo, "Written");
  expect(readdirSync(repo.path(".rag-rat")).sort()).toEqual([".writer-committed", "memories"]);
});
