// What each layer, and each step of the hook, may load.
import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";

const SRC = join(import.meta.dir, "../../src");
const LAYERS =
  "cli install harvest mcp hook listener digest search query indexer memory read-model languages store workspace".split(
    " ",
  );
const transpiler = new Bun.Transpiler({ loader: "ts" });

/** Files relative to `src`, and packages by name. Imports of types alone load nothing. */
function importsOf(file: string, kinds = ["import-statement"]) {
  return transpiler
    .scan(readFileSync(join(SRC, file), "utf8"))
    .imports.filter(({ kind }) => kinds.includes(kind))
    .map(({ path }) => (path.startsWith(".") ? relative(SRC, Bun.resolveSync(path, dirname(join(SRC, file)))) : path));
}

function packagesLoadedBy(...files: string[]) {
  const reached = new Set(files);
  for (const file of reached) if (file.endsWith(".ts")) for (const next of importsOf(file)) reached.add(next);
  return [...reached].filter((name) => !/\.(?:ts|json)$/.test(name)).sort();
}

test("a command that is no search, and a grep at the top of a served checkout, load no package at all", () => {
  expect(packagesLoadedBy("main.ts")).toEqual([]);
});

test("a grep loads SQLite and the parsers of TOML and shell only for the fallback, and never a source parser", () => {
  expect(packagesLoadedBy("hook/answer.ts")).toEqual(["node:fs", "node:path"]);
  expect(packagesLoadedBy("hook/fallback.ts", "digest/search/findings.ts", "search/command.ts")).toEqual([
    "bun:sqlite",
    "node:fs",
    "node:path",
    "smol-toml",
    "unbash",
  ]);
});

test("an edit loads no source parser either", () => {
  const packages = packagesLoadedBy("digest/edit/findings.ts").filter((name) => !name.endsWith(".wasm"));
  expect(packages).not.toContain("web-tree-sitter");
  expect(packages).toContain("diff");
});

test("imports point down the layers, never up", () => {
  const layerOf = (file: string) => LAYERS.indexOf(file.split("/")[0]);
  const upward = [...new Bun.Glob("*/**/*.ts").scanSync(SRC)].flatMap((file) =>
    importsOf(file, ["import-statement", "dynamic-import"])
      .filter((next) => next.endsWith(".ts") && (layerOf(file) < 0 || layerOf(next) < layerOf(file)))
      .map((next) => `${file} imports ${next}`),
  );
  expect(upward).toEqual([]);
});
