import { expect, test } from "bun:test";
import { mkdirSync, readdirSync, symlinkSync } from "node:fs";
import * as fc from "fast-check";
import { changeMemory, parseMemory, printMemory } from "../../src/memory/format";
import { cleanFields } from "../../src/memory/memory";
import { indexedRepo, tempRepo } from "../support/repo";
import { SHOP, titlesIn } from "../support/shop";
import { add, FOLDER, memoryFiles } from "./support";

const CLEAN = `+++
kind = "BugPattern"
title = "Größe"
symbols = ["src/cart.ts::Cart.total"]
paths = ["web/src/"]
+++
One.

Two.
`;

const inFolder = (files: Record<string, string | Uint8Array>) =>
  Object.fromEntries(Object.entries(files).map(([name, content]) => [`${FOLDER}/${name}.md`, content]));

test.concurrent("a file reads like the clean one however it was saved", async () => {
  const variants = {
    clean: CLEAN,
    bom: `\ufeff${CLEAN}`,
    crlf: CLEAN.replaceAll("\n", "\r\n"),
    utf16: Buffer.from(`\ufeff${CLEAN}`, "utf16le"),
    latin1: Buffer.from(CLEAN, "latin1"),
    padded: `\n \n${CLEAN.replaceAll("+++\n", "+++ \n\n")}\n\n`,
    case: CLEAN.replace("BugPattern", "bug pattern").replace("title", "Title"),
    strings: CLEAN.replace(/[[\]]/g, ""),
    singular: CLEAN.replace("symbols", "symbol").replace("paths", "path"),
    backslashes: CLEAN.replaceAll('"', "'").replaceAll("/", "\\").replace("'web", "'.\\web"),
    glob: CLEAN.replace("web/src/", "web/src/**"),
    "folder/clean": CLEAN,
  };
  await using repo = tempRepo({ ...SHOP, ...inFolder({ ...variants, README: "About this folder." }) });
  const { stdout, stderr } = await repo.run(["memory", "list", "--json"]);
  const memories = JSON.parse(stdout);
  expect(stderr).toBe("");
  expect(new Set(memories.map(({ id }) => id)).size).toBe(Object.keys(variants).length);
  for (const memory of memories) {
    expect(memory).toMatchObject({ kind: "BugPattern", title: "Größe", body: "One.\n\nTwo." });
    expect(memory.anchors.map(({ target, state }) => [target, state])).toEqual([
      ["src/cart.ts::Cart.total", "current"],
      ["web/src/", "current"],
    ]);
  }
});

test("a Markdown formatter's bold text is read as the name that it was", () => {
  const { memory } = parseMemory("a.md", CLEAN.replace("src/cart.ts::Cart.total", "a/**init**.py::Cart.**len**"));
  expect(memory.symbols).toEqual(["a/__init__.py::Cart.__len__"]);
});

test.concurrent("a broken file is reported with its line and cause, and the others work", async () => {
  const broken = {
    yaml: ["---\nkind: Risk\n---\n", ":1: YAML front matter"],
    plain: ["Just text.", ":1: no front matter"],
    open: ['+++\nkind = "Risk"\n', ":1: the front matter is never closed"],
    conflict: [`${CLEAN}<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other\n`, ":10: merge-conflict markers"],
    kind: [CLEAN.replace("BugPattern", "Bug"), ':2: kind cannot be "Bug"'],
    untitled: [CLEAN.replace(/title.*\n/, ""), ":2: title is missing"],
    quotes: [CLEAN.replace('"Größe"', "“Größe”"), ":3: "],
    pasted: [CLEAN.replace("kind", "```toml\nkind"), ":2: illegal character in key. Delete the ``` lines"],
    outside: [CLEAN.replace("web/src", "../x"), ':5: paths holds "../x/"'],
    long: [CLEAN + "x".repeat(8000), ":7: the body has 8011 characters"],
    huge: [CLEAN + "x".repeat(300_000), ":1: the file is far too large"],
    typo: [
      CLEAN.replace("symbols", "simbols").replace("Größe", "Typo"),
      ":4: simbols has no effect. Did you mean symbols?",
    ],
    copy: [CLEAN.replace("kind", 'id = "x"\nkind').replace("Cart.total", "checkout"), " has the id x, and so has"],
  };
  const files = Object.fromEntries(Object.entries(broken).map(([name, [text]]) => [name, text]));
  await using repo = tempRepo({ ...SHOP, ...inFolder({ ...files, good: CLEAN, original: files.copy }) });
  const { stdout, exitCode } = await repo.run(["memory", "doctor"]);
  expect(exitCode).toBe(1);
  for (const [name, [, message]] of Object.entries(broken)) expect(stdout).toContain(`${FOLDER}/${name}.md${message}`);
  expect(titlesIn(await repo.digest("rg Cart.total"))).toEqual(["Größe"]);
});

test("any title and body survive writing, and being written over", () => {
  const pieces = [
    "+++",
    "\n",
    "\r",
    '"""',
    "'''",
    '"',
    "\\",
    "\0",
    "\x7f",
    " ",
    "\t",
    "#",
    "😀",
    "\ud800",
    "\u2028",
    "a",
  ];
  const conflict = "\n<<<<<<< a\n=======\n>>>>>>> b\n";
  const text = fc.array(fc.oneof(fc.constantFrom(...pieces, conflict), fc.string({ maxLength: 4 })), { maxLength: 5 });
  const fields = fc
    .tuple(text, text)
    .map(([title, body]) => cleanFields({ title: `T${title.join("")}`, body: body.join(""), tags: [] }));
  const { memory } = parseMemory("a.md", CLEAN);
  const property = fc.property(fields, fields, (first, second) => {
    const file = printMemory({ ...memory, ...first });
    expect(parseMemory("a.md", file).memory).toEqual({ ...memory, ...first });
    expect(parseMemory("a.md", changeMemory("a.md", file, second)).memory).toEqual({ ...memory, ...second });
  });
  return fc.assert(property, { seed: 1, numRuns: 500 });
});

test.concurrent("an edit keeps the keys, comments and text that it does not know", async () => {
  const file = (title: string, added = "") =>
    `+++\n# By the billing team\nkind='risk'\n${title}\nreviewed = 2024-01-02\n${added}[links]\ntitle = "Other"\n+++\n\nText.  \n`;
  await using repo = tempRepo(inFolder({ note: file('Title = """\nOld"""') }));
  await repo.ok("memory", "edit", "note.md", "--title", "New", "--tag", "vat");
  expect(repo.read(`${FOLDER}/note.md`)).toBe(file('title = "New"', 'tags = ["vat"]\n'));
});

test.concurrent("neither a title nor a link leads a read or write out of the repository", async () => {
  await using repo = await indexedRepo({ "../outside/secret.md": CLEAN });
  const { id } = await add(repo, "../../C:\\Évil/.git");
  expect(memoryFiles(repo)).toEqual([`c-evil-git-${id}.md`]);

  symlinkSync(repo.path("../outside/secret.md"), repo.path(`${FOLDER}/link.md`));
  expect((await repo.run(["memory", "edit", "link.md", "--title", "X"])).stderr).toContain("is a link");
  expect(await repo.json("memory", "list")).toHaveLength(1);

  repo.write({ ".rag-rat": null });
  mkdirSync(repo.path(".rag-rat"));
  symlinkSync(repo.path("../outside"), repo.path(FOLDER));
  const refused = await repo.run(["memory", "add", "--kind", "Risk", "--title", "T"]);
  expect(refused).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("Replace the link") });
  expect((await repo.run(["memory", "doctor"])).stdout).toContain("a link leads it out of the repository");
  expect(readdirSync(repo.path("../outside"))).toEqual(["secret.md"]);
  expect(repo.read("../outside/secret.md")).toBe(CLEAN);
});
