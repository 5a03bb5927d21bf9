import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { VERSION_MENTION, VERSIONED_FILES } from "../../build";
import { version } from "../../package.json";
import { PROJECT } from "../support/project";

const read = (path: string) => readFileSync(join(PROJECT, path), "utf8");

test.each(VERSIONED_FILES)("%s names the package's version and no other", (path) => {
  expect(new Set(read(path).match(VERSION_MENTION))).toEqual(new Set([version]));
});

test("no other file of the plugins names a version", () => {
  const files = [...new Bun.Glob("plugins/**").scanSync({ cwd: PROJECT, dot: true })];
  expect(files.filter((path) => !VERSIONED_FILES.includes(path) && read(path).match(VERSION_MENTION))).toEqual([]);
});
