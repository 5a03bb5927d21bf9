// Files that would take more memory than a machine can spare.
import { expect, test } from "bun:test";
import { indexedRepo } from "../support/repo";
import { defining, filesIn, namesIn } from "./support";

const lines = (count: number, line: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => line(n)).join("\n");

test("doctor names a file with too many nodes, symbols or lines, and the rest are indexed", async () => {
  await using repo = await indexedRepo({
    "a-table.js": `const table = [\n${lines(5100, () => "0,".repeat(100))}];\n`,
    "b-macros.h": lines(50_001, (n) => `#define M${n}()`),
    "c-notes.md": "a\n".repeat(300_001),
    "d-next.py": defining("next"),
  });
  expect((await repo.ok("doctor")).match(/Skipped .*/g)).toEqual([
    "Skipped a-table.js: not parsed: it has more than 1000000 syntax nodes.",
    "Skipped b-macros.h: not parsed: it has more than 50000 symbols.",
    "Skipped c-notes.md: more than 300000 lines.",
  ]);
  expect(namesIn(repo)).toEqual(["next"]);
  expect(filesIn(repo)).toEqual(["a-table.js", "b-macros.h", "d-next.py"]);
}, 30_000);
