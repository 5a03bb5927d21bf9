import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";

const SRC = join(import.meta.dir, "../src");
const transpiler = new Bun.Transpiler({ loader: "ts" });

const loadedBy = (text: string) =>
  transpiler.scan(text).imports.flatMap(({ kind, path }) => (kind === "import-statement" ? path : []));
const namedBy = (text: string) => Array.from(text.matchAll(/ from "(\..*)";$/gm), (match) => match[1]);

/** Each as the files along it. Imports that leave the matching files are not followed. */
function cyclesAmong(pattern: string, specifiersIn: (text: string) => string[]): string[] {
  const files = new Set(new Bun.Glob(pattern).scanSync(SRC));
  expect(files.size).toBeGreaterThan(10);
  const cycles: string[] = [];
  const visit = (file: string, trail: string[]) => {
    if (trail.includes(file)) cycles.push([...trail.slice(trail.indexOf(file)), file].join(" -> "));
    if (!files.delete(file)) return;
    const path = join(SRC, file);
    for (const specifier of specifiersIn(readFileSync(path, "utf8")).filter((each) => each.startsWith(".")))
      visit(relative(SRC, Bun.resolveSync(specifier, dirname(path))), [...trail, file]);
  };
  for (const file of files) visit(file, []);
  return cycles;
}

test("no file loads itself by way of others", () => {
  expect(cyclesAmong("**/*.ts", loadedBy)).toEqual([]);
});

test("the resolver's files form no cycle of types either", () => {
  expect(cyclesAmong("indexer/resolve/**/*.ts", namedBy)).toEqual([]);
});
