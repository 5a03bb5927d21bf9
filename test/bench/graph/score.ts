// Compares the calls that rag-rat resolved with a judge's verdicts.
import type { DumpedCall } from "../product";
import { isCounted, type Judgement, type Place, type Site } from "./site";

export const at = ({ path, line }: Place) => `${path}:${line}`;
export const targetOf = (call: DumpedCall): Place => ({ path: call.to_path, line: call.to_line });

const distinct = <Item>(items: Item[], key: (item: Item) => string) => [
  ...new Map(items.map((item) => [key(item), item])).values(),
];
const agree = (site: Site, call: DumpedCall) => site.targets.some((target) => at(target) === at(targetOf(call)));

/** A dump has no columns, so on both sides the calls of one target on one line are one site. */
export function score(judgement: Judgement, dumped: DumpedCall[]) {
  const sites = distinct(judgement.sites, (site) =>
    [at(site), site.name, site.verdict, ...site.targets.map(at)].join(),
  );
  const calls = distinct(dumped, (call) => `${at(call)} ${at(targetOf(call))}`);
  const [sitesAt, callsAt, files] = [Map.groupBy(sites, at), Map.groupBy(calls, at), new Set(judgement.files)];
  const used = new Set(judgement.uses?.map((use) => `${at(use)} ${use.name}`));

  function outcome(call: DumpedCall) {
    if (!files.has(call.path)) return "elsewhere";
    const here = sitesAt.get(at(call)) ?? [];
    const agreeing = here.filter((site) => agree(site, call));
    if (agreeing.length > 0) return agreeing.some((site) => isCounted(site.verdict)) ? "right" : "uncounted";
    const namesakes = here.filter((site) => site.name === call.name);
    const isUnread = judgement.skipsCode && namesakes.length === 0 && !used.has(`${at(call)} ${call.name}`);
    return isUnread || namesakes.some((site) => site.verdict === "unknown") ? "unjudged" : "wrong";
  }

  const { right = [], wrong = [], unjudged = [], uncounted = [], elsewhere = [] } = Object.groupBy(calls, outcome);
  const wanted = sites.filter((site) => isCounted(site.verdict));
  const missed = wanted.filter((site) => !callsAt.get(at(site))?.some((call) => agree(site, call)));
  return { sites, sitesAt, callsAt, wanted, missed, right, wrong, unjudged, uncounted, elsewhere };
}

export type Score = ReturnType<typeof score>;
