// Cold indexes beside the peers', and then updates. GitNexus takes minutes, so it runs only when it is named.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { type CorpusName, workingCopy } from "../corpora";
import { codegraph, gitnexus, type Peer, peerSandbox } from "../peers";
import { executable } from "../product";
import { report } from "../report";
import { hookOn, median } from "../timing";
import { type Bar, chart } from "./chart";
import { costOf, medianCosts, mibOnDisk } from "./measure";
import { type Sandbox, timeUpdates } from "./updates";

const CORPORA: CorpusName[] = ["rxjs", "django", "effect", "gonet"];
const ROUNDS = 3;
const HOOK_ROUNDS = 11;
const CHART = join(import.meta.dir, "../../../docs/cold-index.svg");

type Indexer = { peer: Peer; args: string[]; folder: string };

export async function run(args: string[]) {
  if (args.some((word) => word !== "gitnexus")) throw new Error('The only argument is "gitnexus".');
  await using sandbox = await peerSandbox();
  const ours: Indexer = { peer: { command: [executable] }, args: ["index"], folder: ".git/rag-rat-cache" };
  const theirs: Indexer = { peer: await codegraph(), args: ["init"], folder: ".codegraph" };
  const coldIndex = ({ peer, args, folder }: Indexer, root: string) => {
    rmSync(join(root, folder), { recursive: true, force: true });
    return costOf(sandbox.run(peer, args, root));
  };

  const bars: Bar[] = [];
  for (const corpus of CORPORA) {
    await using a = await workingCopy(corpus);
    await using b = await workingCopy(corpus);
    const { own, peer } = await medianCosts(ROUNDS, {
      own: () => coldIndex(ours, a.path),
      peer: () => coldIndex(theirs, b.path),
    });
    console.log(` ${corpus}, against codegraph`);
    const compare = (label: string, value: number, baseline: number, unit: string, atMost?: number) => {
      const note = `${value.toFixed(2)} against ${baseline.toFixed(2)} ${unit}`;
      report(`${corpus}: ${label}`, value / baseline, { unit: "×", digits: 2, atMost, note });
    };
    compare("cold index", own.seconds, peer.seconds, "s", 0.3);
    compare("CPU time", own.cpuSeconds, peer.cpuSeconds, "s");
    compare("peak memory", own.peakMib, peer.peakMib, "MiB", 1);
    const [size, peerSize] = [await mibOnDisk(join(a.path, ours.folder)), await mibOnDisk(join(b.path, theirs.folder))];
    compare("size on disk", size, peerSize, "MiB", 0.5);
    bars.push({ corpus, tool: "rag-rat", seconds: own.seconds }, { corpus, tool: "codegraph", seconds: peer.seconds });
    if (corpus === "django") await timeUpdates(sandbox, a.path, b.path, own.seconds);
  }
  if (args.length === 0) return;

  const nexus = await gitnexus();
  console.log(" GitNexus, one run each");
  for (const corpus of CORPORA) {
    await using copy = await workingCopy(corpus);
    const indexer = { peer: nexus, args: ["analyze", "--index-only"], folder: ".gitnexus" };
    const { seconds, peakMib } = await coldIndex(indexer, copy.path);
    const note = `peak ${peakMib.toFixed(0)} MiB, ${(await mibOnDisk(join(copy.path, indexer.folder))).toFixed(0)} MiB on disk`;
    report(`${corpus}: cold index`, seconds, { unit: " s", note });
    bars.push({ corpus, tool: "GitNexus", seconds });
    if (corpus !== "rxjs") continue;
    await coldIndex(ours, copy.path);
    timeHooks(sandbox, copy.path, nexus.hook);
  }
  await Bun.write(CHART, chart(bars));
}

/** Neither has a server running, so ours takes the slower of its two routes. */
function timeHooks(sandbox: Sandbox, root: string, theirs: Peer) {
  const { stdin, command } = hookOn(root, { tool_name: "Grep", tool_input: { pattern: "mergeInternals" } });
  for (const [tool, peer] of Object.entries({ "rag-rat": { command }, GitNexus: theirs })) {
    const times = Array.from({ length: HOOK_ROUNDS }, (_, round) => {
      const start = performance.now();
      const { stdout } = Bun.spawnSync({ ...sandbox.run(peer, [], root), stdin: Buffer.from(stdin(round)) });
      if (!stdout.includes("mergeInternals")) throw new Error(`The hook of ${tool} gave: ${stdout}`);
      return performance.now() - start;
    });
    report(`rxjs: hook hit, ${tool}`, median(times), { unit: " ms" });
  }
}
