// Nothing that a release offered may be lost. Never edit releases/ to make this pass: it stands for people's scripts,
// plugins and memories. `record.ts` adds a release.
import { expect, test } from "bun:test";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "smol-toml";
import { memoryFacts } from "./memories";
import { SURFACE } from "./surface";

const FOLDER = join(import.meta.dir, "releases");
const RELEASES = readdirSync(FOLDER);
const read = (release: string, name: string) => readFileSync(join(FOLDER, release, name), "utf8");

function expectNothingLost(releases: string[], part: string, present: string[]) {
  const recorded = releases
    .filter((release) => existsSync(join(FOLDER, release, `${part}.txt`)))
    .flatMap((release) => read(release, `${part}.txt`).trimEnd().split("\n"));
  const lost = [...new Set(recorded).difference(new Set(present))];
  expect(lost).toEqual([]);
}

test.concurrent.each(Object.keys(SURFACE))("all that was released still holds of the %s", async (part) => {
  expectNothingLost(RELEASES, part, await SURFACE[part]());
});

test.concurrent.each(RELEASES)("the memories that %s wrote are read whole, and recalled", async (release) => {
  expectNothingLost([release], "memories", await memoryFacts(parse(read(release, "checkout.toml"))));
});
