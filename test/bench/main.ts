// `bun run bench [NAME…] [ARGUMENT…]` runs the named benchmarks, or all of them, and prints each figure beside its target.
import { missedTargets } from "./report";

/** A benchmark gets the arguments that follow the names, and prints its figures with `report`. */
type Benchmark = { about: string; load: () => Promise<{ run: (args: string[]) => Promise<void> }> };

const benchmarks: Record<string, Benchmark> = {
  hook: { about: "the whole hook process against an empty program", load: () => import("./hook") },
  mcp: { about: "the MCP server beside that of codegraph", load: () => import("./mcp") },
  index: { about: "building and updating, beside the peers [gitnexus]", load: () => import("./indexing") },
  kernel: { about: "the Linux kernel's index, and the hook on it", load: () => import("./indexing/kernel") },
  history: { about: "what reading the log adds to a cold index GIT_DIRECTORY", load: () => import("./history") },
  idle: { about: "a server at rest, and after many requests", load: () => import("./indexing/idle") },
  anchors: { about: "memories through scripted refactorings [CORPUS…] [SEED]", load: () => import("./anchors") },
  staleness: { about: "memories through a real history GIT_DIRECTORY…", load: () => import("./staleness") },
  harvest: { about: "`memory harvest` on 500 MB of sessions [HOST…]", load: () => import("./harvest") },
  callers: { about: "the callers that real commits affected GIT_DIRECTORY…", load: () => import("./callers") },
  formatting: { about: "fingerprints through real formatters [CORPUS…]", load: () => import("./anchors/formatting") },
  clones: { about: "the clone check on scripted copies [CORPUS…]", load: () => import("./clones") },
  graph: { about: "resolved calls and exact counts against compilers [CORPUS…]", load: () => import("./graph") },
  definitions: { about: "symbols against independent parsers [LANGUAGE…]", load: () => import("./definitions") },
};

const words = process.argv.slice(2);
const firstArgument = words.findIndex((word) => !Object.hasOwn(benchmarks, word));
const names = firstArgument < 0 ? words : words.slice(0, firstArgument);
const args = words.slice(names.length);

if (names.length === 0 && args.length > 0) {
  console.error("Usage: bun run bench [NAME…] [ARGUMENT…]\n");
  for (const [name, { about }] of Object.entries(benchmarks)) console.error(`  ${name.padEnd(12)} ${about}`);
  process.exit(2);
}

for (const [name, { about, load }] of Object.entries(benchmarks)) {
  if (names.length > 0 && !names.includes(name)) continue;
  console.log(`\n${name}: ${about}`);
  try {
    await (await load()).run(args);
  } catch (error) {
    console.error(error);
    process.exitCode = 1;
  }
}

if (missedTargets.length > 0) {
  console.log(`\nMissed: ${missedTargets.join("; ")}`);
  process.exitCode = 1;
}
