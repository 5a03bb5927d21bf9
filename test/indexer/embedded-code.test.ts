// Code in files that are more than code, or whose name does not say so: components, templates, scripts and notebooks.
import { afterAll, expect, test } from "bun:test";
import { indexedRepo, type Repo } from "../support/repo";
import { peek, siteIn } from "./support";

const BODY = `{
  const total = store.load(key, 10);
  if (total > limit + 3) log.warn(\`high \${total * 2}\`);
  cache[key] = total - Base.offset(limit) / 7;
  return finish(total, !cache.ready);
}`;

const NOTEBOOK = {
  cells: [
    { cell_type: "markdown", source: ["Don't call trim(). ".repeat(300)] },
    {
      cell_type: "code",
      outputs: [{ data: { "image/png": "A".repeat(90_000), source: "trim()" } }],
      source: ["!pip install tides\n", "from tides import trim\n", "def plot(rows):\n", '    return trim(rows, "é")'],
    },
    { source: "%%bash\nif true; then\n", cell_type: "code" },
    { cell_type: "code", source: "rows = []\n%timeit -n 3 plot(rows)" },
  ],
  metadata: { kernelspec: { language: "python" } },
};

const shared = await indexedRepo({
  "tides.py": "def trim(rows): pass\nclass Port:\n    def depth(self): pass\n",
  "tides.js": "export function ebb() {}\n",
  "Tide.vue": `<template>\n<p>It's a \` (sign</p>\n</template>\n<script setup>\nfunction measure(key) ${BODY}\n</script>\n`,
  "bin/trim": "#!/usr/bin/env -S python3.12 -u\nfrom tides import trim\ndef start(): trim([])\n",
  "bin/ebb": '#!/usr/bin/node\nconst { ebb } = require("../tides.js");\nebb();\n',
  "bin/shell": "#!/bin/sh\nstop() { exit; }\n",
  "saved.ipynb": JSON.stringify(NOTEBOOK, null, 1),
  "packed.ipynb": JSON.stringify(NOTEBOOK),
  "other.ipynb": JSON.stringify({ ...NOTEBOOK, metadata: { kernelspec: { language: "R" } } }),
  "broken.ipynb": '{ "cells": [ <<<<<<<',
  "templates/mail.txt": "Dear all,\n{{ port.depth }}\n",
  "page.html.erb": "<%= port.depth %>\n",
  "notes.txt": "The depth of a port\n",
  "mails/tide.md": "Mind the depth.\n\nIt is {{ port.depth }}.\n",
});
afterAll(() => shared[Symbol.asyncDispose]());

const lineOf = (path: string, text: string) =>
  shared
    .read(path)
    .split("\n")
    .findIndex((line) => line.includes(text)) + 1;

test.concurrent("scripts and notebooks give calls, on the lines that hold them on disk", async () => {
  const calls = (await shared.dump()).filter(({ type }) => type === "call");
  expect(calls.map(({ path, line, name }) => `${path}:${line} ${name}`).sort()).toEqual([
    "bin/ebb:3 ebb",
    "bin/trim:3 trim",
    "packed.ipynb:1 plot",
    "packed.ipynb:1 trim",
    `saved.ipynb:${lineOf("saved.ipynb", "return trim")} trim`,
    `saved.ipynb:${lineOf("saved.ipynb", "%timeit")} plot`,
  ]);
  expect(await shared.digest("rg 'def plot'")).toContain(`saved.ipynb:${lineOf("saved.ipynb", "def plot")}`);
  expect(await shared.ok("doctor")).not.toContain("Skipped");
});

test.concurrent.each([
  ["Tide.vue", "measure"],
  ["bin/trim", "start"],
  ["saved.ipynb", "plot"],
])("a memory on a symbol of %s comes up, and goes stale with it", async (path, name) => {
  await using repo = await indexedRepo({ [path]: shared.read(path) });
  await repo.ok("memory", "add", "--kind", "Risk", "--title", "Tides are in feet", "--symbol", name);
  expect(await repo.digest(`rg ${name}`)).toContain("Tides are in feet");
  expect(await repo.hook({ tool_name: "Read", tool_input: { file_path: repo.path(path) } })).toContain("in feet");
  expect(await repo.ok("memory", "list")).not.toContain("code changed");
  repo.write({ [path]: repo.read(path).replace(/(trim|finish)\(/g, "other$1(") });
  await repo.ok("index");
  expect(await repo.ok("memory", "list")).toContain("code changed");
});

test.concurrent.each([
  ["New.svelte", `<p>A \` (sign</p>\n<script>\nfunction again(key) ${BODY}\n</script>`],
  ["bin/new", `#!/usr/bin/env node\nfunction again(key) ${BODY}\n`],
])("the clone check reads %s", async (file_path, content) => {
  const digest = await shared.hook({ tool_name: "Write", tool_input: { file_path, content } });
  expect(digest).toContain("again repeats measure Tide.vue:5-10");
});

test.concurrent("an update equals a rebuild when a config, a composable or a first line changes", async () => {
  const config = (folder: string) => `export default { alias: { "@u": "./${folder}" } };\n`;
  const targets = async (repo: Repo) => {
    await repo.ok("index");
    const updated = await repo.dump();
    await repo.ok("index", "--full");
    expect(updated).toEqual(await repo.dump());
    return updated.filter(({ type }) => type === "call").map(({ to_path }) => to_path);
  };
  await using repo = await indexedRepo({
    "one/a.js": "export function km() {}\n",
    "two/a.js": "export function km() {}\n",
    "A.vue": '<script setup>\nimport { km } from "@u/a";\nkm();\nuseTide();\n</script>\n',
    run: "def go(): pass\ngo()\n",
  });
  repo.write({ "nuxt.config.ts": config("one"), run: `#!/bin/python\n${repo.read("run")}` });
  expect(await targets(repo)).toEqual(["one/a.js", "run"]);
  repo.write({ "nuxt.config.ts": config("two"), "utils/a.ts": "export function useTide() {}\n", run: "go\n" });
  expect(await targets(repo)).toEqual(["two/a.js", "utils/a.ts"]);
  repo.write({ "nuxt.config.ts": null });
  expect(await targets(repo)).toEqual([]);
});

test.concurrent("a template's words are possible uses, whatever its extension, and those of prose are not", async () => {
  const sql =
    "SELECT path || ':' || line FROM uses JOIN files ON id = file_id WHERE possible_name = 'depth' ORDER BY 1";
  expect(peek(siteIn(shared), (code) => code.column(sql))).toEqual([
    "mails/tide.md:3",
    "page.html.erb:1",
    "templates/mail.txt:2",
  ]);
});
