// What a run of an indexer costs, and what a running server answers and holds.
import { readFileSync } from "node:fs";
import { $ } from "bun";
import { ask } from "../../support/listener";
import { listenerIn } from "../product";
import { type Launch, median } from "../timing";

export type Cost = { seconds: number; cpuSeconds: number; peakMib: number };

/** Peak memory comes from GNU time, and is that of the largest process. */
export async function costOf(launch: Launch): Promise<Cost> {
  const start = performance.now();
  const cmd = ["/usr/bin/time", "-f", "\n%U %S %M", ...launch.cmd];
  const child = Bun.spawn({ ...launch, cmd, stdout: "ignore", stderr: "pipe" });
  const errors = await child.stderr.text();
  if ((await child.exited) !== 0) throw new Error(`${launch.cmd.join(" ")} gave: ${errors}`);
  const [user, system, peakKib] = errors.trim().split(/\s/).slice(-3).map(Number);
  return { seconds: (performance.now() - start) / 1000, cpuSeconds: user + system, peakMib: peakKib / 1024 };
}

/** Runs the contenders in turn, and gives the median of each one's figures. */
export async function medianCosts<Name extends string>(rounds: number, runs: Record<Name, () => Promise<Cost>>) {
  const lanes = Object.entries<() => Promise<Cost>>(runs).map(([name, run]) => ({ name, run, costs: [] as Cost[] }));
  for (let round = 0; round < rounds; round++) for (const { run, costs } of lanes) costs.push(await run());
  const medians = lanes.map(({ name, costs }) => {
    const of = (figure: keyof Cost) => median(costs.map((cost) => cost[figure]));
    return [name, { seconds: of("seconds"), cpuSeconds: of("cpuSeconds"), peakMib: of("peakMib") }];
  });
  return Object.fromEntries(medians) as Record<Name, Cost>;
}

export const mibOnDisk = async (folder: string) => Number.parseInt(await $`du -sk ${folder}`.text(), 10) / 1024;

/** Asks the listener of `root` what the hook would, without the hook's own start. */
export async function digestsOf(root: string) {
  const { socket } = await listenerIn(root);
  return async (command: string, session_id: string): Promise<string | null> => {
    const { kind, context } = await ask(socket, { kind: "grep_augment", session_id, cwd: root, command });
    if (!kind) throw new Error(`the listener did not answer ${command}`);
    return context;
  };
}

/** Waits until a server's indexing processes have left. */
export async function untilAlone(pid: number) {
  while (readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8") !== "") await Bun.sleep(100);
}
