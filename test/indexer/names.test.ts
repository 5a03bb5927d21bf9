// File names that are not what they seem.
import { expect, test } from "bun:test";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { listFiles, WHOLE_TREE } from "../../src/indexer/list-files";
import { scopesOf } from "../../src/indexer/watch/child";
import { pathInside, typedPath } from "../../src/workspace/paths";
import { requireWorkspace } from "../../src/workspace/workspace";
import { eventually, type Repo, tempRepo } from "../support/repo";
import { defining, IS_LINUX, namesIn, peek, siteIn, startWatching } from "./support";

const inLatin1 = (repo: Repo, path: string) =>
  Buffer.concat([Buffer.from(`${repo.root}/`), Buffer.from(path, "latin1")]);

test.concurrent.if(IS_LINUX).each([true, false])("doctor names paths that are not UTF-8 (git: %p)", async (git) => {
  await using repo = tempRepo({ "a.py": defining("plain"), "real-\ufffd.py": defining("unusual") }, { git });
  mkdirSync(inLatin1(repo, "Bücher"));
  for (const path of ["größe.py", "Bücher/list.py"]) writeFileSync(inLatin1(repo, path), defining("lost"));
  await repo.ok("index");
  expect(namesIn(repo)).toEqual(["plain", "unusual"]);
  const report = await repo.ok("doctor");
  expect(report).toMatch(/Skipped gr\ufffd+e\.py: its path is not UTF-8/);
  expect(report).toMatch(/Skipped B\ufffdcher.*: its path is not UTF-8/);
  expect(report).not.toContain("changed since indexing");
});

test.concurrent.if(IS_LINUX)("a server notices such a file come and go", async () => {
  await using repo = tempRepo({ "src/a.py": defining("plain") });
  await startWatching(repo);
  const skipped = () => peek(siteIn(repo), (code) => code.value("SELECT count(*) FROM files WHERE problem NOT NULL"));
  writeFileSync(inLatin1(repo, "src/été.py"), "");
  await eventually(() => skipped() === 1);
  rmSync(inLatin1(repo, "src/été.py"));
  await eventually(() => skipped() === 0);
});

function pretendPlatform(value: string) {
  const real = Object.getOwnPropertyDescriptor(process, "platform");
  Object.defineProperty(process, "platform", { value });
  return { [Symbol.dispose]: () => Object.defineProperty(process, "platform", real) };
}

const [COMPOSED, DECOMPOSED] = ["NFC", "NFD"].map((form) => "résumé".normalize(form));

test.each([
  ["darwin", COMPOSED, "src"],
  ["linux", DECOMPOSED, `src/${DECOMPOSED}/a.py`],
])("on %s a decomposed name is stored in the form that is compared", async (platform, stored, scope) => {
  using _platform = pretendPlatform(platform);
  expect(pathInside("/work", `/work/${DECOMPOSED}`)).toBe(stored);
  expect(pathInside(`/${COMPOSED}`, `/${DECOMPOSED}/a.py`)).toBe(platform === "darwin" ? "a.py" : undefined);
  expect(typedPath(`./${DECOMPOSED}/`)).toBe(stored);
  expect(scopesOf("/work", [`/work/src/${DECOMPOSED}/a.py`])).toEqual([scope]);
  for (const git of [true, false]) {
    const config = `[index]\nexclude = ["${DECOMPOSED}"]`;
    await using repo = tempRepo({ [`${DECOMPOSED}.py`]: "", "rag-rat.toml": config }, { git });
    const workspace = requireWorkspace(repo.root);
    expect((await listFiles(workspace, WHOLE_TREE)).files).toContain(`${stored}.py`);
    expect(workspace.config.index.exclude).toEqual([stored]);
  }
});
