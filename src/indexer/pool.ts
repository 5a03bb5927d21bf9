// Spreads the analysis of files over Workers, and hands each result to the one thread that writes.
import type { Analysis, Job } from "./analyse";

const MAX_WORKERS = 8;
/** Below this, starting a Worker and loading its grammars costs more than it saves. */
const BYTES_PER_WORKER = 200_000;
const BATCH_BYTES = 60_000;

// Compiled, `import.meta.dir` is the bundle's root in every module. The path is absolute so that it is never the checkout's.
const WORKER_PATH = `${import.meta.dir}${Bun.isStandaloneExecutable ? "/indexer" : ""}/worker.ts`;

export async function analyseAll(root: string, jobs: Job[], accept: (analysis: Analysis) => void): Promise<void> {
  const bytes = jobs.reduce((sum, { size }) => sum + size, 0);
  const workers = Math.min(MAX_WORKERS, navigator.hardwareConcurrency, Math.floor(bytes / BYTES_PER_WORKER));
  if (workers === 0) {
    const { analyse } = await import("./analyse");
    for (const job of jobs) accept(await analyse(root, job));
    return;
  }
  const queue = batches(jobs);
  const running = Array.from({ length: workers }, () => new Worker(WORKER_PATH));
  try {
    await Promise.all(running.map((worker) => drain(worker, root, queue, accept)));
  } finally {
    for (const worker of running) {
      worker.onmessage = null;
      worker.terminate();
    }
  }
}

function* batches(jobs: Job[]): Generator<Job[], undefined> {
  let batch: Job[] = [];
  let bytes = 0;
  for (const job of jobs) {
    batch.push(job);
    bytes += job.size;
    if (bytes < BATCH_BYTES) continue;
    yield batch;
    batch = [];
    bytes = 0;
  }
  if (batch.length > 0) yield batch;
}

function drain(
  worker: Worker,
  root: string,
  queue: Iterator<Job[], undefined>,
  accept: (analysis: Analysis) => void,
): Promise<void> {
  return new Promise((resolve, reject) => {
    let pending = 0;
    const send = (): void => {
      const jobs = queue.next().value;
      if (!jobs) return;
      pending++;
      worker.postMessage({ root, jobs });
    };
    worker.onerror = ({ message }) => reject(new Error(`An indexing thread failed: ${message}`));
    worker.onmessage = ({ data }: MessageEvent<Analysis[]>) => {
      pending--;
      send();
      try {
        for (const analysis of data) accept(analysis);
      } catch (error) {
        reject(error);
      }
      if (pending === 0) resolve();
    };
    // A second batch keeps the Worker busy while the first one's results are written.
    send();
    send();
    if (pending === 0) resolve();
  });
}
