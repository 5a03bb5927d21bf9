// Indexes all C files of the Linux kernel and a tenth of them, and times the hook there against the hook on Django.
import { statSync } from "node:fs";
import { join } from "node:path";
import { workingCopy } from "../corpora";
import { executable, indexIn } from "../product";
import { report } from "../report";
import { type Contender, hookOn, median, runOnce, serving } from "../timing";
import { costOf, mibOnDisk } from "./measure";

const CALLS = 1000;
const BUDGET_MS = 250;
/** Line by line of one kind: common names, a definition, a much called name, a rare one, a place, several, prose. */
const SEARCHES = [
  ["rg init", "rg get"],
  ["rg probe", "rg __init__"],
  ["grep -rn 'struct task_struct {' .", "grep -rn 'class QuerySet' ."],
  ["rg -w kmalloc", "rg -w gettext"],
  ["rg tcp_v4_connect", "rg get_order_by"],
  ["rg probe drivers/net", "rg as_sql django/db"],
  ["rg 'mutex_lock|spin_lock_irqsave'", "rg 'mark_safe|format_html'"],
  ["rg -i 'failed to allocate memory'", "rg -i 'must be an instance of'"],
  ["rg 'the device is not'", "rg 'the field is not'"],
];

export async function run() {
  await using tenth = await workingCopy("linux-tenth");
  const small = await coldIndex("a tenth", tenth.path);
  await using kernel = await workingCopy("linux");
  const whole = await coldIndex("all", kernel.path, { seconds: 412, peakMib: 1536, diskMib: 2048 });
  report("time per MB, all against a tenth", whole / small, { unit: "×", digits: 2, atMost: 1.5 });
  const unchanged = await costOf({ cmd: [executable, "index"], cwd: kernel.path });
  report("update, no change", unchanged.seconds, { unit: " s", digits: 2 });

  await using django = await workingCopy("django");
  await indexIn(django.path);
  const [onKernel, onDjango] = [kernel, django].map(({ path }, column) =>
    SEARCHES.map((commands) => hookOn(path, commands[column], "")),
  );
  compareHooks("fallback", onKernel, onDjango);
  await using _kernelServer = await serving(kernel.path);
  await using _djangoServer = await serving(django.path);
  compareHooks("listener", onKernel, onDjango);

  const rebuild = Bun.spawn([executable, "index", "--full"], { cwd: kernel.path, stdout: "ignore" });
  try {
    await Bun.sleep(3000);
    const [times] = timeHooks(onKernel);
    await Bun.sleep(10);
    if (rebuild.exitCode !== null) throw new Error("The rebuild ended before the hooks did.");
    reportSlowest("while indexing", times);
  } finally {
    rebuild.kill();
    await rebuild.exited;
  }
}

/** Returns the seconds for each MB of source. */
async function coldIndex(label: string, root: string, most: Record<string, number> = {}) {
  const paths = [...new Bun.Glob("**/*.[ch]").scanSync({ cwd: root, absolute: true })];
  const mb = paths.reduce((sum, path) => sum + statSync(path).size, 0) / 1e6;
  const { seconds, cpuSeconds, peakMib } = await costOf({ cmd: [executable, "index"], cwd: root });
  const note = `${paths.length} files, ${mb.toFixed(0)} MB, ${cpuSeconds.toFixed(0)} s of CPU`;
  report(`${label}: cold index`, seconds, { unit: " s", atMost: most.seconds, note });
  report(`${label}: peak memory`, peakMib, { unit: " MiB", digits: 0, atMost: most.peakMib });
  const diskMib = await mibOnDisk(join(root, ".git/rag-rat-cache"));
  report(`${label}: size on disk`, diskMib, { unit: " MiB", digits: 0, atMost: most.diskMib });
  return seconds / mb;
}

let round = 0;

/** The lists take turns, each going round its searches. */
function timeHooks(...lists: Contender[][]) {
  const times = lists.map(() => [] as number[]);
  let digests = 0;
  for (let call = 0; call < CALLS; call++) {
    for (const [at, searches] of lists.entries()) {
      const { ms, output } = runOnce(searches[call % searches.length], round++);
      times[at].push(ms);
      if (at === 0 && output !== "") digests++;
    }
  }
  if (digests < CALLS / 2) throw new Error(`Only ${digests} of ${CALLS} searches got a digest.`);
  return times;
}

function compareHooks(route: string, onKernel: Contender[], onDjango: Contender[]) {
  const [kernel, django] = timeHooks(onKernel, onDjango);
  const note = `${median(kernel).toFixed(1)} against ${median(django).toFixed(1)} ms`;
  const ratio = median(kernel) / median(django);
  report(`hook, ${route}: median against Django's`, ratio, { unit: "×", digits: 2, atMost: 1.3, note });
  reportSlowest(route, kernel);
}

function reportSlowest(label: string, times: number[]) {
  const slowest = Math.max(...times);
  const note = `${SEARCHES[times.indexOf(slowest) % SEARCHES.length][0]}; median ${median(times).toFixed(1)} ms`;
  report(`hook, ${label}: slowest of ${CALLS}`, slowest, { unit: " ms", digits: 0, atMost: BUDGET_MS, note });
}
