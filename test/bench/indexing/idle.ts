// A server on Django: what it holds and writes at rest, and whether requests make it grow.
import { readFileSync } from "node:fs";
import { $ } from "bun";
import { workingCopy } from "../corpora";
import { executable, indexIn } from "../product";
import { report } from "../report";
import { serving } from "../timing";
import { digestsOf, untilAlone } from "./measure";

const REST_MS = 30_000;
const [BATCHES, BATCH] = [10, 10_000];
const REQUESTS_PER_SESSION = 50;

export async function run() {
  await using copy = await workingCopy("django");
  await indexIn(copy.path);
  const dump = await $`${executable} dump`.cwd(copy.path).text();
  const names = [...new Set(dump.match(/(?<="name":")\w+/g))];
  await using server = await serving(copy.path);
  const figure = (file: string, field: string) =>
    Number(new RegExp(`^${field}:\\s*(\\d+)`, "m").exec(readFileSync(`/proc/${server.pid}/${file}`, "utf8"))?.[1]);
  const residentMb = () => (figure("status", "VmRSS") * 1024) / 1e6;

  await untilAlone(server.pid);
  // This includes what its children wrote, once they have ended.
  const written = figure("io", "write_bytes");
  await Bun.sleep(REST_MS);
  report("memory at rest", residentMb(), { unit: " MB", atMost: 80 });
  report(`bytes written in ${REST_MS / 1000} s`, figure("io", "write_bytes") - written, { digits: 0, atMost: 0 });

  const digest = await digestsOf(copy.path);
  const sizes: number[] = [];
  const start = performance.now();
  let answered = 0;
  for (let request = 1; request <= BATCHES * BATCH; request++) {
    const session = String(Math.floor(request / REQUESTS_PER_SESSION));
    if (await digest(`rg ${names[request % names.length]}`, session)) answered++;
    if (request % BATCH === 0) sizes.push(residentMb());
  }
  const requestMs = (performance.now() - start) / (BATCHES * BATCH);
  report("one request", requestMs, { unit: " ms", digits: 2, note: `${answered} of ${BATCHES * BATCH} got a digest` });
  const [early, late] = [sizes.slice(0, BATCHES / 2), sizes.slice(BATCHES / 2)].map((half) => Math.max(...half));
  const note = `MB after each ${BATCH}: ${sizes.map((size) => size.toFixed(0)).join(" ")}`;
  report("memory, second half against first", late / early, { unit: "×", digits: 2, atMost: 1.1, note });
  await Bun.sleep(REST_MS);
  report("memory at rest afterwards", residentMb(), { unit: " MB", atMost: 80 });
}
