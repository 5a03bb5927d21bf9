// Keeping an index of Django up to date: by command, by watcher, and in a new worktree.
import { Database } from "bun:sqlite";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { $ } from "bun";
import { scratchFolder } from "../cache";
import { connect } from "../mcp-client";
import { codegraph, type peerSandbox } from "../peers";
import { executable } from "../product";
import { report } from "../report";
import { median, serving } from "../timing";
import { costOf, digestsOf, medianCosts } from "./measure";

export type Sandbox = Awaited<ReturnType<typeof peerSandbox>>;

const ROUNDS = 5;
const EDITED = "django/utils/text.py";
const PAUSE_MS = 700;
const POLL_MS = 4;
const GIVE_UP_MS = 30_000;

let edits = 0;

/** Adds a function, and returns its name. */
function edit(root: string) {
  const name = `freshly_saved_${++edits}`;
  appendFileSync(join(root, EDITED), `\n\ndef ${name}(text):\n    return slugify(capfirst(text))\n`);
  return name;
}

/** `ours` and `theirs` are indexed copies. */
export async function timeUpdates(sandbox: Sandbox, ours: string, theirs: string, coldSeconds: number) {
  const peer = await codegraph();
  const index = (root: string) => costOf(sandbox.run({ command: [executable] }, ["index"], root));
  const sync = () => costOf(sandbox.run(peer, ["sync"], theirs));
  const compare = (label: string, seconds: number, baseline: number) => {
    const note = `${(seconds * 1000).toFixed(0)} against ${(baseline * 1000).toFixed(0)} ms`;
    report(`django: ${label}`, seconds / baseline, { unit: "×", digits: 2, atMost: 0.3, note });
  };

  await using worktrees = await scratchFolder();
  let added = 0;
  const costs = await medianCosts(ROUNDS, {
    async worktree() {
      const path = join(worktrees.path, String(++added));
      await $`git worktree add -q --detach ${path}`.cwd(ours).quiet();
      return index(path);
    },
    none: () => index(ours),
    theirNone: sync,
    one() {
      edit(ours);
      return index(ours);
    },
    theirOne() {
      edit(theirs);
      return sync();
    },
  });
  compare("update, no change", costs.none.seconds, costs.theirNone.seconds);
  compare("update, one changed file", costs.one.seconds, costs.theirOne.seconds);
  compare("new worktree, against our cold index", costs.worktree.seconds, coldSeconds);

  await using _server = await serving(ours);
  const digest = await digestsOf(ours);
  await using session = await connect(sandbox.run(peer, ["serve", "--mcp"], theirs));
  await session.client.callTool({ name: "codegraph_explore", arguments: { query: "slugify" } });
  // Reading its database spares it the time of a tool call.
  using graph = new Database(join(theirs, ".codegraph/codegraph.db"), { readonly: true });
  graph.run("PRAGMA busy_timeout = 1000");
  const [own, peers]: number[][] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    own.push(await secondsToVisible(ours, async (name) => (await digest(`rg ${name}`, name))?.includes(EDITED)));
    peers.push(await secondsToVisible(theirs, (name) => graph.query("SELECT 1 FROM nodes WHERE name = ?").get(name)));
  }
  compare("save to visible, first", own[0], peers[0]);
  compare("save to visible", median(own), median(peers));
}

async function secondsToVisible(root: string, isVisible: (name: string) => unknown) {
  await Bun.sleep(PAUSE_MS);
  const start = performance.now();
  const name = edit(root);
  while (!(await isVisible(name))) {
    if (performance.now() - start > GIVE_UP_MS) throw new Error(`${name} never appeared in ${root}`);
    await Bun.sleep(POLL_MS);
  }
  return (performance.now() - start) / 1000;
}
