// What reading the history adds to a cold index: the same tree with a repository's commits, and with one commit.
import { rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { $ } from "bun";
import { scratchFolder } from "./cache";
import { AUTHOR } from "./corpora";
import { costOf, medianCosts } from "./indexing/measure";
import { executable } from "./product";
import { report } from "./report";

const ROUNDS = 3;

export async function run([repository]: string[]) {
  if (!repository) return console.log("  Name a git directory with a long history.");
  await using scratch = await scratchFolder();
  const [long, short] = ["long", "short"].map((name) => join(scratch.path, name));
  await $`git clone -q --shared ${resolve(repository)} ${long}`.nothrow().quiet();
  await Bun.write(join(long, "rag-rat.toml"), "");
  await $`cp -a ${long} ${short}`;
  const orphan = await $`git -C ${short} ${AUTHOR} commit-tree -m tree ${"HEAD^{tree}"}`.text();
  await $`git -C ${short} update-ref HEAD ${orphan.trim()}`;
  const coldIndex = (cwd: string) => () => {
    rmSync(join(cwd, ".git/rag-rat-cache"), { recursive: true, force: true });
    return costOf({ cmd: [executable, "index"], cwd });
  };
  const costs = await medianCosts(ROUNDS, { long: coldIndex(long), short: coldIndex(short) });
  const commits = Number(await $`git -C ${long} rev-list --count HEAD`.text());
  const note = `${commits} commits, ${costs.long.seconds.toFixed(2)} against ${costs.short.seconds.toFixed(2)} s`;
  report("cold index with history, against none", costs.long.seconds / costs.short.seconds, {
    unit: "×",
    digits: 2,
    atMost: 1.1,
    note,
  });
}
