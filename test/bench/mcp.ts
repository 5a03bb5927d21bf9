// How soon the MCP server answers `initialize`, and how much of a model's context it takes, beside codegraph's.
import { workingCopy } from "./corpora";
import { connect } from "./mcp-client";
import { codegraph, peerSandbox } from "./peers";
import { executable, indexIn } from "./product";
import { report } from "./report";
import { type Launch, median } from "./timing";

const ROUNDS = 20;
const WARM_UP_ROUNDS = 2;
const CALLS = {
  symbol_lookup: { symbol: "get" },
  find_callers: { symbol: "gettext" },
  impact_surface: { symbol: "QuerySet.filter" },
  code_search: { query: "how is the session cookie signed" },
  repo_brief: {},
};

export async function run() {
  await using sandbox = await peerSandbox();
  await using ours = await workingCopy("django");
  await using unindexed = await workingCopy("django");
  await using theirs = await workingCopy("django");
  const peer = await codegraph();
  await indexIn(ours.path);
  const init = Bun.spawnSync(sandbox.run(peer, ["init"], theirs.path));
  if (!init.success) throw new Error(`codegraph init: ${init.stderr}`);

  const launches = {
    indexed: sandbox.run({ command: [executable] }, ["mcp"], ours.path),
    // Each round ends this server long before its first index is whole.
    unindexed: sandbox.run({ command: [executable] }, ["mcp"], unindexed.path),
    codegraph: sandbox.run(peer, ["serve", "--mcp"], theirs.path),
  };
  const lanes = Object.values(launches).map((launch) => ({ launch, times: [] as number[], characters: 0 }));
  for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
    for (const lane of lanes) {
      await using session = await connect(lane.launch);
      if (round >= 0) lane.times.push(session.ms);
      const { client } = session;
      lane.characters = JSON.stringify(await client.listTools()).length + (client.getInstructions() ?? "").length;
    }
  }

  const [indexed, fresh, baseline] = lanes;
  report("codegraph: initialize", median(baseline.times), { unit: " ms" });
  for (const [label, { times }] of [
    ["initialize", indexed],
    ["initialize with no index yet", fresh],
  ] as const) {
    const note = `${median(times).toFixed(1)} ms`;
    report(label, median(times) / median(baseline.times), { unit: "×", digits: 2, atMost: 0.4, note });
  }
  const note = `codegraph ${baseline.characters}`;
  report("characters in tools/list and instructions", indexed.characters, { digits: 0, atMost: 8000, note });
  await timeCalls(launches.indexed);
}

async function timeCalls(launch: Launch) {
  await using session = await connect(launch);
  for (const [name, args] of Object.entries(CALLS)) {
    const times: number[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      const start = performance.now();
      const { isError, content } = await session.client.callTool({ name, arguments: args });
      if (isError) throw new Error(`${name}: ${JSON.stringify(content)}`);
      times.push(performance.now() - start);
    }
    report(name, median(times), { unit: " ms", note: Object.values(args).join() });
  }
}
