// No ordinary input hangs a grammar or kills a Worker, so a stand-in does it on cue.
import { expect, test } from "bun:test";
import { join } from "node:path";
import type { Analysis } from "../../src/indexer/analyse";
import { Pool } from "../../src/indexer/pool";
import { tempRepo } from "../support/repo";
import { defining } from "./support";

const STAND_IN = `
import ${JSON.stringify(join(import.meta.dir, "../../src/indexer/worker.ts"))};
const send = self.postMessage.bind(self);
self.postMessage = (analysis) => {
  if (analysis.path === "hangs.py") for (;;);
  if (analysis.path === "dies.py") throw new RangeError("Out of memory");
  send(analysis);
};`;

async function analyseWith(script: string, paths: string[]) {
  await using repo = tempRepo(
    { "worker.js": script, ...Object.fromEntries(paths.map((path) => [path, defining("run")])) },
    { git: false },
  );
  const pool = new Pool(repo.path("worker.js"), ({ path }) => (path === "hangs.py" ? 300 : 30_000));
  const jobs = paths.map((path) => ({ path, language: "python", role: undefined, size: 20, stamp: "" }));
  const analyses: Analysis[] = [];
  await pool.analyseAll(repo.root, jobs, (analysis) => analyses.push(analysis));
  return analyses.map(({ path, content }) => `${path}: ${content.problem ?? content.symbols[0].name}`);
}

test("a file that hangs or kills its Worker is reported, and the next one is right", async () => {
  expect(await analyseWith(STAND_IN, ["a.py", "hangs.py", "b.py", "dies.py", "c.py"])).toEqual([
    "a.py: run",
    "hangs.py: not parsed: the parser hung",
    "b.py: run",
    "dies.py: not parsed: its thread failed (RangeError: Out of memory)",
    "c.py: run",
  ]);
});

test("a Worker that cannot start fails the pass, and no file is blamed", async () => {
  await expect(analyseWith('throw new Error("broken")', ["a.py"])).rejects.toThrow("did not start");
});
