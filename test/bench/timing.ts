// Times short processes against one another.
import { join } from "node:path";
import { codeFor } from "../../build";
import { executable, indexIn, listenerIn } from "./product";

export type Launch = { cmd: string[]; cwd: string; env?: Record<string, string> };

export type Contender = {
  command: string[];
  stdin: (round: number) => string;
  /** What the output must hold. Without it there must be none. */
  expected?: string;
  env?: Record<string, string>;
};

const WARM_UP_ROUNDS = 10;
const env = { PATH: process.env.PATH, HOME: process.env.HOME };

/** The least that a compiled Bun program can take. It is built as `bun run build` builds ours. */
export async function emptyProgram(folder: string): Promise<Contender> {
  const [entry, outfile] = [join(folder, "empty.ts"), join(folder, "empty")];
  await Bun.write(entry, "");
  const code = codeFor();
  const compile = { ...code.compile, outfile, autoloadBunfig: false, autoloadDotenv: false, trim: true };
  await Bun.build({ ...code.bundle, entrypoints: [entry], format: "esm", compile });
  return { command: [outfile], stdin: () => "" };
}

/** Each round is a new session, so that dedupe never spares the listener its work. */
export function hookOn(root: string, command: string | object, expected?: string): Contender {
  const call = typeof command === "string" ? { tool_name: "Bash", tool_input: { command } } : command;
  const session = crypto.randomUUID();
  const stdin = (round: number) =>
    JSON.stringify({ hook_event_name: "PreToolUse", session_id: session + round, cwd: root, ...call });
  return { command: [executable, "agent-hook"], stdin, expected };
}

export function runOnce(contender: Contender, round = 0) {
  const stdin = Buffer.from(contender.stdin(round));
  const start = performance.now();
  const result = Bun.spawnSync(contender.command, { stdin, env: { ...env, ...contender.env } });
  const ms = performance.now() - start;
  const output = result.stdout.toString();
  const isRight = contender.expected === undefined ? output === "" : output.includes(contender.expected);
  if (!result.success || !isRight) throw new Error(`${contender.command.join(" ")} gave: ${output}${result.stderr}`);
  return { ms, output };
}

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** How a file came into the page cache changes its start by up to 1.5 ms, so all come in the same way. */
function recache(path: string) {
  Bun.spawnSync(["sh", "-c", 'sync "$0"; dd if="$0" iflag=nocache count=0; cat "$0" >/dev/null', path]);
}

/** Runs the contenders in turn, starting each round with another. */
export function race<Name extends string>(rounds: number, contenders: Record<Name, Contender>) {
  const lanes = Object.entries<Contender>(contenders).map(([name, contender]) => ({
    name,
    contender,
    times: [] as number[],
  }));
  for (const path of new Set(lanes.map(({ contender }) => contender.command[0]))) recache(path);
  for (let round = -WARM_UP_ROUNDS; round < rounds; round++) {
    for (const at of lanes.keys()) {
      const { contender, times } = lanes[(at + Math.max(round, 0)) % lanes.length];
      const { ms } = runOnce(contender, round);
      if (round >= 0) times.push(ms);
    }
  }
  const results = lanes.map(({ name, contender, times }) => [
    name,
    {
      medianMs: median(times),
      get peakMb() {
        return peakMb(contender);
      },
    },
  ]);
  return Object.fromEntries(results) as Record<Name, { medianMs: number; peakMb: number }>;
}

/** Through GNU time, because a child's own figure starts at the size of the process that spawned it. */
function peakMb(contender: Contender) {
  const options = { stdin: Buffer.from(contender.stdin(Date.now())), env: { ...env, ...contender.env } };
  return (Number(Bun.spawnSync(["time", "-f", "%M", ...contender.command], options).stderr) * 1024) / 1e6;
}

/** A server that listens in `root`, and has finished its first pass. */
export async function serving(root: string) {
  // The pages that a server has mapped cannot be evicted later.
  recache(executable);
  const server = Bun.spawn([executable, "mcp"], { cwd: root, env, stdin: "pipe", stdout: "ignore" });
  while (!(await listenerIn(root)).listener) await Bun.sleep(50);
  await indexIn(root);
  return {
    pid: server.pid,
    async [Symbol.asyncDispose]() {
      server.kill();
      await server.exited;
    },
  };
}
