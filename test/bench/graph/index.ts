// Scores the call graph against compilers and type checkers.
import { join } from "node:path";
import { cachedVerdicts, writeListing } from "../cache";
import { type CorpusName, pristine } from "../corpora";
import { type DumpedCall, dumpOf } from "../product";
import { chosen, report, reportShare } from "../report";
import { sourceLines } from "../source";
import { at, type Score, score, targetOf } from "./score";
import { counted, excluded, type Judgement, type Place, type Site } from "./site";

type Trial = { judge: string; precision?: number; recall?: number };

/** Each judge is the folder of that name, whose `judge.ts` exports `judge(root): Promise<Judgement>`. */
const trials: Partial<Record<CorpusName, Trial>> = {
  rxjs: { judge: "typescript", precision: 98, recall: 85 },
  xterm: { judge: "typescript", precision: 98, recall: 85 },
  effect: { judge: "typescript" },
  django: { judge: "python", precision: 97, recall: 80 },
  gonet: { judge: "go", precision: 98, recall: 85 },
  // No rule was written with these in view.
  mobx: { judge: "typescript", precision: 98, recall: 85 },
  tldraw: { judge: "typescript", precision: 98, recall: 85 },
  sphinx: { judge: "python", precision: 97, recall: 80 },
  gostd: { judge: "go", precision: 98, recall: 85 },
  "react-windows": { judge: "csharp", precision: 98 },
  "commons-lang": { judge: "java", precision: 98 },
};

export async function run(args: string[]) {
  for (const [name, trial] of chosen(trials, args)) {
    const corpus = name as CorpusName;
    const root = await pristine(corpus);
    const folder = join(import.meta.dir, trial.judge);
    const judgement = await cachedVerdicts<Judgement>(root, folder, async () =>
      (await import(join(folder, "judge.ts"))).judge(root),
    );
    const result = score(judgement, (await dumpOf(corpus)).calls);
    console.log(`\n  ${corpus}: ${result.sites.length} sites in ${judgement.files.length} files`);
    printFigures(corpus, trial, result);
    await listDisagreements(corpus, root, result);
  }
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
