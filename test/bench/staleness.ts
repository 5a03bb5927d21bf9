// Binds memories to a repository as it was three months ago, and sees what its real history has made of them since.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { $ } from "bun";
import { scratchFolder } from "./cache";
import { AUTHOR } from "./corpora";
import { connect } from "./mcp-client";
import { type DumpedSymbol, dumpIn, executable, indexIn } from "./product";
import { report, reportShare } from "./report";

const DAYS = 90;
const SAMPLE_SIZE = 100;
const DIFFS_ASKED = 40;
const FOLDER = ".rag-rat/memories";

type Draft = { group: string; body?: string; bind: { ref?: string; path?: string } };
type Listed = { id: string; title: string; anchors: { state: string }[] };

const refOf = ({ path, qualified }: DumpedSymbol) => `${path}::${qualified}`;
const isOutdated = ({ anchors }: Listed) => /stale|gone/.test(anchors[0].state);
const shuffled = <Item>(items: Item[], key: (item: Item) => string) =>
  items.toSorted((a, b) => Bun.hash.crc32(Bun.SHA1.hash(key(a))) - Bun.hash.crc32(Bun.SHA1.hash(key(b))));

export async function run(gitDirectories: string[]) {
  if (gitDirectories.length === 0) console.log("  Skipped: name the git directory of a repository with its history.");
  for (const directory of gitDirectories) {
    await using copy = await scratchFolder(tmpdir());
    await $`git clone -q --shared --no-checkout ${resolve(directory)} ${copy.path}`;
    await measure(copy.path);
  }
}

async function measure(root: string) {
  const git = async (...args: string[]) => (await $`git ${AUTHOR} ${args}`.cwd(root).text()).trim();
  const [head, time] = (await git("log", "-1", "--format=%h %ct")).split(" ");
  const daysAgo = (days: number) =>
    git("rev-list", "-1", "--first-parent", `--before=${Number(time) - days * 86400}`, head);
  const [start, earlier] = [await daysAgo(DAYS), await daysAgo(2 * DAYS)];
  console.log(
    `  ${await git("rev-list", "--count", `${start}..${head}`)} commits, from ${start.slice(0, 9)} to ${head}`,
  );
  await git("checkout", "-q", start);
  writeFileSync(join(root, "rag-rat.toml"), "");
  await indexIn(root);

  // People write memories where they work, so these go to the files that had changed in the months before.
  const worked = (await git("diff", "--name-only", "--diff-filter=d", "-z", earlier, start)).split("\0");
  const drafts = draftsFor((await dumpIn(root)).symbols, new Set(worked), root);
  {
    await using server = await connect({ cmd: [executable, "mcp"], cwd: root, env: process.env });
    for (const [at, { body, bind }] of drafts.entries()) {
      const answer = await server.client.callTool({
        name: "memory_create",
        arguments: { kind: "Risk", title: `${at}`, body, bind },
      });
      if (answer.isError) throw new Error(JSON.stringify(answer.content));
    }
  }
  await git("checkout", "-q", head);

  const list = async (): Promise<Listed[]> =>
    (await $`${executable} memory list --json`.cwd(root).json()).toSorted((a, b) => a.title - b.title);
  const memories = await list();
  await reportDiffs(root, memories);
  for (const name of readdirSync(join(root, FOLDER))) {
    const file = join(root, FOLDER, name);
    writeFileSync(file, readFileSync(file, "utf8").replace(/"[^"]* focus1:\w+",?/, ""));
  }
  const unfocused = await list();

  for (const [group, rows] of Map.groupBy(drafts.keys(), (at) => drafts[at].group)) {
    const outdated = (listed: Listed[]) => rows.filter((at) => isOutdated(listed[at])).length;
    reportShare(`stale or gone: ${group}`, outdated(memories), rows.length);
    if (group.startsWith("class")) reportShare("  by the whole class's fingerprint", outdated(unfocused), rows.length);
    if (group !== "file") continue;
    const moved = rows.filter((at) => memories[at].anchors[0].state === "relocated").length;
    reportShare("  without following moves", outdated(memories) + moved, rows.length);
  }
  const hidden = drafts.filter(
    ({ group }, at) => group === "that method" && isOutdated(memories[at]) && !isOutdated(memories[at - 1]),
  );
  report("named method changed, class memory current", hidden.length, { digits: 0, atMost: 0 });
}

/** The texts stand in for people's: one names a method chosen by chance, the other is the class's own doc comment. */
function draftsFor(all: DumpedSymbol[], worked: Set<string>, root: string): Draft[] {
  const single = [...Map.groupBy(all, refOf).values()].flatMap((same) => (same.length === 1 ? same : []));
  const symbols = shuffled(
    single.filter(({ path }) => worked.has(path) && !/test|fixture|vendor/.test(path)),
    refOf,
  );
  const methods = Map.groupBy(
    symbols.filter(({ kind, name }) => kind === "method" && name !== "constructor"),
    (method) => refOf(method).slice(0, -method.name.length - 1),
  );
  const classes = symbols
    .filter((symbol) => symbol.kind === "class" && methods.has(refOf(symbol)))
    .slice(0, SAMPLE_SIZE);
  const commentOn = ({ path, line }: DumpedSymbol) => {
    const above = readFileSync(join(root, path), "utf8")
      .split("\n")
      .slice(0, line - 1);
    return above
      .slice(above.findLastIndex((text) => !/^\s*(\/[/*]|\*|#)/.test(text)) + 1)
      .join("\n")
      .slice(0, 4000);
  };
  return [
    ...symbols
      .filter(({ kind }) => kind === "function" || kind === "method")
      .slice(0, SAMPLE_SIZE)
      .map((symbol) => ({ group: "function", bind: { ref: refOf(symbol) } })),
    ...classes.flatMap((type) => {
      const [method] = methods.get(refOf(type)) as DumpedSymbol[];
      const [bind, comment] = [{ ref: refOf(type) }, commentOn(type)];
      return [
        { group: "class, naming a method", body: `Mind \`${method.name}\`.`, bind },
        { group: "that method", bind: { ref: refOf(method) } },
        ...(comment ? [{ group: "class, by its doc comment", body: comment, bind }] : []),
      ];
    }),
    ...[...new Set(symbols.map(({ path }) => path))]
      .slice(0, SAMPLE_SIZE)
      .map((path) => ({ group: "file", bind: { path } })),
  ];
}

async function reportDiffs(root: string, memories: Listed[]) {
  const stale = memories.filter(({ anchors }) => anchors[0].state === "stale");
  const asked = shuffled(stale, ({ title }) => title).slice(0, DIFFS_ASKED);
  let shown = 0;
  for (const { id } of asked) {
    if ((await $`${executable} memory show --json ${id}`.cwd(root).json()).changes[0].diff) shown++;
  }
  reportShare("stale memories that show their diff", shown, asked.length);
}
