// Modules that bring in each other's names by wildcards, through a hub that brings in all of theirs.
import { expect, test } from "bun:test";
import { resolveFile } from "../../src/indexer/resolve";
import { extractAll, projectOf, type Texts } from "./project";

type Layout = {
  hub: string;
  line: (n: number) => string;
  path: (n: number) => string;
  module: (n: number, next: number) => string;
};

const LAYOUTS: Record<string, Layout> = {
  python: {
    hub: "hub.py",
    line: (n) => `from part${n} import *`,
    path: (n) => `part${n}.py`,
    module: (n, next) => `from hub import *\ndef step${n}():\n    return abs(step${next}())`,
  },
  "python, through a package": {
    hub: "shop/__init__.py",
    line: (n) => `from .part${n} import *`,
    path: (n) => `shop/part${n}.py`,
    module: (n, next) => `from . import *\ndef step${n}():\n    return abs(step${next}())`,
  },
  typescript: {
    hub: "hub.ts",
    line: (n) => `export * from "./part${n}";`,
    path: (n) => `part${n}.ts`,
    module: (n, next) =>
      `export * from "./hub";\nimport { step${next}, gone } from "./hub";\nexport function step${n}() { gone(step${next}()); }`,
  },
  rust: {
    hub: "src/lib.rs",
    line: (n) => `mod part${n};\npub use self::part${n}::*;`,
    path: (n) => `src/part${n}.rs`,
    module: (n, next) =>
      `use super::*;\nuse std::io::*;\nuse crate::step0 as start;\npub fn step${n}() { drop(step${next}()); }`,
  },
  "rust, with an import of the name in every module": {
    hub: "src/lib.rs",
    line: (n) => `mod part${n};\npub use part${n}::*;`,
    path: (n) => `src/part${n}.rs`,
    module: (n, next) => `use crate::*;\nuse crate::step${next};\npub fn step${n}() { step${next}(); }`,
  },
};

const cases = Object.keys(LAYOUTS).flatMap((name) => [5, 60].map((size) => [name, size] as const));

test.each(cases)("%s: each of %d modules finds the next one's function", async (name, size) => {
  const { hub, line, path, module } = LAYOUTS[name];
  const numbers = Array.from({ length: size }, (_, n) => n);
  const texts: Texts = { [hub]: numbers.map(line).join("\n") };
  for (const n of numbers) texts[path(n)] = module(n, (n + 1) % size);
  const facts = await extractAll(texts);
  const project = projectOf(texts, facts);
  for (const n of numbers) {
    const { calls } = resolveFile(project, path(n), facts.get(path(n)).references);
    expect(calls.flatMap(({ target }) => target?.path ?? [])).toEqual([path((n + 1) % size)]);
  }
});
