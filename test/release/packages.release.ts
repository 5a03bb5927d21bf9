// The other files in dist/, and installing the project with npm.
import { expect, setDefaultTimeout, test } from "bun:test";
import { join } from "node:path";
import { $ } from "bun";
import { PLATFORMS } from "../../build";
import { version } from "../../package.json";
import { DIST, PROJECT, projectCopy } from "../support/project";
import { tempRepo } from "../support/repo";
import { smokeTest } from "./smoke";
import { nativeTarget } from "./target";

setDefaultTimeout(600_000);

test("SHA256SUMS vouches for an executable, an archive and a package of every platform", async () => {
  const expected = Object.keys(PLATFORMS).flatMap((platform) => {
    const endings = platform.startsWith("windows") ? [".exe", ".zip"] : ["", ".tar.gz"];
    return [...endings, `-${version}.tgz`].map((ending) => `rag-rat-${platform}${ending}`);
  });
  expected.push(`opencode-rag-rat-${version}.tgz`);
  const checked = await $`sha256sum --check --strict SHA256SUMS`.cwd(DIST).text();
  expect(checked).toBe(expected.map((name) => `${name}: OK\n`).join(""));
});

test("the opencode package holds every skill, and asks for this version's executable", async () => {
  const archive = join(DIST, `opencode-rag-rat-${version}.tgz`);
  const listed = (await $`tar tzf ${archive}`.text()).split("\n");
  const skills = [...new Bun.Glob("rag-rat/skills/**").scanSync(join(PROJECT, "plugins"))];
  expect(listed).toEqual(expect.arrayContaining(["server.js", ...skills].map((path) => `package/${path}`)));
  const { optionalDependencies } = await $`tar xzOf ${archive} package/package.json`.json();
  expect(optionalDependencies).toEqual(
    Object.fromEntries(Object.keys(PLATFORMS).map((name) => [`rag-rat-${name}`, version])),
  );
});

async function installAndRun(spec: string) {
  await using prefix = tempRepo({}, { git: false });
  await $`npm install --global --install-links --prefix ${prefix.root} --no-audit --no-fund ${spec}`
    .cwd(prefix.root)
    .quiet();
  await smokeTest(nativeTarget(prefix.path("bin/rag-rat")));
}

test("npm installs a platform's package", () =>
  installAndRun(join(DIST, `rag-rat-${process.platform}-${process.arch}-${version}.tgz`)));

test("npm installs the project, as packed and from a git URL", async () => {
  await using copy = projectCopy();
  await installAndRun(`git+file://${copy.root}`);
  await $`npm pack`.cwd(copy.root).quiet();
  await installAndRun(copy.path(`rag-rat-${version}.tgz`));
});
