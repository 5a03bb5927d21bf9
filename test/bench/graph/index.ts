// Scores the call graph against compilers and type checkers.
import { join } from "node:path";
import { $ } from "bun";
import { ask } from "../../support/listener";
import { cachedVerdicts, writeListing } from "../cache";
import { type CorpusName, pristine, workingCopy } from "../corpora";
import { type DumpedCall, type DumpedSymbol, dumpIn, indexIn, listenerIn } from "../product";
import { chosen, report, reportShare } from "../report";
import { sourceLines } from "../source";
import { serving } from "../timing";
import { builds } from "./builds";
import type { Build } from "./clang/judge";
import { type Count, countIn, functionsJudged, wrongCounts } from "./counts";
import { at, type Score, score, targetOf } from "./score";
import { counted, excluded, type Judgement, type Place, type Site } from "./site";

type Trial = { judge: string; precision?: number; recall?: number; build?: Build };

const MAX_WRONG_COUNTS_PERCENT = 2;
const CLAIMED = { precision: 99.8, recall: 97 };

/** Each judge is the folder of that name, whose `judge.ts` exports `judge(root, build): Promise<Judgement>`. */
const trials: Partial<Record<CorpusName, Trial>> = {
  rxjs: { judge: "typescript", ...CLAIMED },
  xterm: { judge: "typescript", ...CLAIMED },
  effect: { judge: "typescript", ...CLAIMED },
  django: { judge: "python", ...CLAIMED },
  gonet: { judge: "go", ...CLAIMED },
  // No rule was written with these four in view.
  mobx: { judge: "typescript", ...CLAIMED },
  tldraw: { judge: "typescript", ...CLAIMED },
  sphinx: { judge: "python", ...CLAIMED },
  gostd: { judge: "go", ...CLAIMED },
  "react-windows": { judge: "csharp", precision: 99.8, recall: 94 },
  "commons-lang": { judge: "java", precision: 99.8, recall: 93 },
  ripgrep: { judge: "rust", precision: 99, recall: 90 },
  "rayon-whole": { judge: "rust", precision: 99, recall: 75 },
  "libuv-whole": { judge: "clang", precision: 99, recall: 90, build: builds.libuv },
  "leveldb-whole": { judge: "clang", precision: 99, recall: 98, build: builds.leveldb },
  lua: { judge: "clang", precision: 99, recall: 90, build: builds.lua },
  mimalloc: { judge: "clang", precision: 99, recall: 90, build: builds.mimalloc },
  ninja: { judge: "clang", precision: 99, recall: 88, build: builds.ninja },
  re2: { judge: "clang", precision: 99, recall: 90, build: builds.re2 },
};

export async function run(args: string[]) {
  for (const [name, trial] of chosen(trials, args)) {
    const corpus = name as CorpusName;
    const root = await pristine(corpus);
    const folder = join(import.meta.dir, trial.judge);
    const judge = async () => (await import(join(folder, "judge.ts"))).judge(root, trial.build);
    const judgement = await cachedVerdicts<Judgement>(root, folder, judge, trial.build);
    await using copy = await workingCopy(corpus);
    await indexIn(copy.path);
    const { symbols, calls } = await dumpIn(copy.path);
    const result = score(judgement, calls);
    console.log(`\n  ${corpus}: ${result.sites.length} sites in ${judgement.files.length} files`);
    printFigures(corpus, trial, result);
    await listDisagreements(corpus, root, result);

    const functions = functionsJudged(judgement, symbols);
    const counts = await countsOf(functions, copy.path);
    await reportCounts(corpus, root, functions.length, counts, wrongCounts(judgement, counts, symbols, calls));
  }
}

/** What the digest says on a search for each function in its file. */
async function countsOf(functions: DumpedSymbol[], root: string): Promise<Count[]> {
  await using _server = await serving(root);
  const { socket } = await listenerIn(root);
  const search = async (pattern: string, symbol: DumpedSymbol) => {
    const command = `rg -F -e ${$.escape(pattern)} ${$.escape(symbol.path)}`;
    const reply = await ask(socket, { kind: "grep_augment", command });
    if (reply.error) throw new Error(reply.error);
    return countIn(reply.context ?? "", symbol);
  };
  const counts: Count[] = [];
  for (const symbol of functions) {
    const count = (await search(symbol.name, symbol)) ?? (await search(symbol.qualified, symbol));
    if (count) counts.push(count);
  }
  return counts;
}

async function reportCounts(
  corpus: string,
  root: string,
  functions: number,
  counts: Count[],
  wrong: ReturnType<typeof wrongCounts>,
) {
  const exact = counts.filter(({ callers }) => callers !== undefined).length;
  reportShare(`${corpus} functions with an exact count`, exact, functions);
  const share = { unit: "%", atMost: MAX_WRONG_COUNTS_PERCENT, note: `${wrong.length} of ${exact}` };
  report(`${corpus} exact counts that are wrong`, (100 * wrong.length) / exact, share);
  const textAt = sourceLines(root);
  const items = wrong.map(({ symbol, callers, evidence }) => {
    return `${symbol.qualified} ${at(symbol)} has exactly ${callers}\n  judge  ${at(evidence)}  ${textAt(evidence)}`;
  });
  await writeListing(`graph/${corpus}.counts.txt`, items);
}

function printFigures(corpus: string, trial: Trial, result: Score) {
  const { right, wrong, wanted, missed, sites } = result;
  const recall = (label: string, test: (site: Site) => boolean, atLeast?: number) => {
    const total = wanted.filter(test).length;
    if (total > 0 || atLeast) reportShare(label, total - missed.filter(test).length, total, atLeast);
  };
  const count = (label: string, items: unknown[]) => items.length > 0 && report(label, items.length, { digits: 0 });

  reportShare(`${corpus} precision`, right.length, right.length + wrong.length, trial.precision);
  recall(`${corpus} recall`, () => true, trial.recall);
  recall("  across files", (site) => site.targets[0]?.path !== site.path);
  for (const verdict of counted) recall(`  ${verdict}`, (site) => site.verdict === verdict);
  console.log("  sites not counted");
  for (const [verdict, reason] of Object.entries(excluded)) {
    const removed = sites.filter((site) => site.verdict === verdict);
    count(`  ${reason}`, removed);
  }
  console.log("  edges not counted");
  count("  the judge cannot tell", result.unjudged);
  count("  right, at a site that is not counted", result.uncounted);
  count("  in a file that the judge did not read", result.elsewhere);
}

async function listDisagreements(corpus: string, root: string, { wrong, missed, unjudged, sitesAt, callsAt }: Score) {
  const textAt = sourceLines(root);
  const quote = (place: Place) => `${at(place)}  ${textAt(place)}`;
  const ours = (call: DumpedCall) => `  ours   ${quote(targetOf(call))}`;
  const theirs = ({ name, verdict, targets }: Site) =>
    `  judge  ${name} [${verdict}] ${targets.map(quote).join("\n         or ")}`.trimEnd();

  function edge(call: DumpedCall) {
    const here = sitesAt.get(at(call)) ?? [];
    const namesakes = here.filter((site) => site.name === call.name);
    const verdicts = (namesakes.length > 0 ? namesakes : here).map(theirs);
    return [quote(call), ours(call), ...(here.length > 0 ? verdicts : ["  judge  no call on this line"])].join("\n");
  }
  function miss(site: Site) {
    const instead = callsAt.get(at(site))?.filter((call) => call.name === site.name) ?? [];
    return [quote(site), ...instead.map(ours), theirs(site)].join("\n");
  }

  await writeListing(`graph/${corpus}.wrong.txt`, wrong.map(edge));
  await writeListing(`graph/${corpus}.missed.txt`, missed.map(miss));
  await writeListing(`graph/${corpus}.unjudged.txt`, unjudged.map(edge));
}
