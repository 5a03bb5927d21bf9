// Spreads the analysis of files over Workers, and hands each result to the one thread that writes. No file is parsed
// on that thread, so one that hangs or breaks its Worker costs only itself.
import { BUNDLE_ROOT } from "../workspace/bundle";
import type { Analysis, Job } from "./analyse";
import { parseDeadlineMs } from "./limits";
import { NOT_PARSED, skipped } from "./skipped";

const MAX_WORKERS = 8;
/** In a bytecode build each Worker compiles the grammars and our code anew, which below this costs more than it saves. */
const BYTES_PER_WORKER = 1_000_000;
/** Sent ahead, to keep a Worker busy while its results are written. */
const WINDOW_BYTES = 120_000;
const WATCHDOG_MS = 100;

/** Absolute, so that it is never the checkout's. */
const WORKER_PATH = `${BUNDLE_ROOT}/indexer/worker.ts`;

/** A Worker answers each job with its analysis, in order. A lone path asks it to get ready for that file. */
export type Assignment = { root: string; job: Job } | string;
export type Result = Analysis & { isBloated?: boolean };

export class Pool {
  /** A Worker that hangs in WASM cannot be stopped. It spins until the process ends, which should then be soon. */
  hasHungWorker = false;
  private spare: Promise<Worker> | undefined;

  constructor(
    private readonly script = WORKER_PATH,
    /** The parser keeps its own deadline, except inside a grammar's scanner. */
    private readonly patienceMs = (job: Job): number => 2 * parseDeadlineMs(job.size),
  ) {}

  /** Loads a file's grammar ahead of the pass that will need it. */
  prepare(path: string): void {
    this.spare ??= this.start();
    this.spare.then(
      (worker) => worker.postMessage(path satisfies Assignment),
      () => {},
    );
  }

  async analyseAll(root: string, jobs: Job[], accept: (analysis: Analysis) => void): Promise<void> {
    const bytes = jobs.reduce((sum, { size }) => sum + size, 0);
    const length = Math.min(MAX_WORKERS, navigator.hardwareConcurrency, Math.floor(bytes / BYTES_PER_WORKER) || 1);
    const queue = jobs.toReversed();
    const errors: unknown[] = [];
    const drain = async (): Promise<void> => {
      try {
        while (queue.length > 0 && errors.length === 0) await this.employ(root, queue, accept);
      } catch (error) {
        errors.push(error);
        queue.length = 0;
      }
    };
    // All end before a failure is passed on, because `accept` must not be called after it.
    await Promise.all(Array.from({ length }, drain));
    if (errors.length > 0) throw errors[0];
  }

  /** Until the queue is empty, or the Worker must be replaced. What it has not done goes back in the queue. */
  private async employ(root: string, queue: Job[], accept: (analysis: Analysis) => void): Promise<void> {
    const starting = this.spare ?? this.start();
    this.spare = undefined;
    const worker = await starting;
    const sent: Job[] = [];
    let isFit = false;
    try {
      for (let bytes = 0; ; ) {
        while (queue.length > 0 && (sent.length < 2 || bytes < WINDOW_BYTES)) {
          const job = queue.pop() as Job;
          sent.push(job);
          bytes += job.size;
          worker.postMessage({ root, job } satisfies Assignment);
        }
        const job = sent.shift();
        if (!job) break;
        bytes -= job.size;
        const analysis = await this.resultOf(worker, job);
        accept(analysis);
        // A failure may leave the parser broken, and the memory that a large file took is never given back.
        if (analysis.content.problem?.startsWith(NOT_PARSED) || analysis.isBloated) return;
      }
      isFit = true;
    } finally {
      for (const job of sent.reverse()) queue.push(job);
      if (isFit && !this.spare) this.spare = starting;
      else worker.terminate();
    }
  }

  /** Each message is an event of its own, and the next call is made before the next event, so none is missed. */
  private resultOf(worker: Worker, job: Job): Promise<Result> {
    const { promise, resolve } = Promise.withResolvers<Result>();
    // Ticks are counted, not time, so that neither a long write nor a suspended laptop looks like a hang.
    let silentMs = 0;
    const watchdog = setInterval(() => {
      silentMs += WATCHDOG_MS;
      if (silentMs < this.patienceMs(job)) return;
      this.hasHungWorker = true;
      resolve(skipped(job, `${NOT_PARSED}the parser hung`));
    }, WATCHDOG_MS);
    worker.onmessage = ({ data }: MessageEvent<Result>) => resolve(data);
    worker.onerror = ({ message }) => resolve(skipped(job, `${NOT_PARSED}its thread failed (${causeIn(message)})`));
    return promise.finally(() => clearInterval(watchdog));
  }

  /** A Worker says when it has started, so that a failure to start is blamed on no file. */
  private start(): Promise<Worker> {
    return new Promise((resolve, reject) => {
      const worker = new Worker(this.script);
      worker.onerror = ({ message }) => reject(new Error(`An indexing thread did not start: ${causeIn(message)}`));
      worker.onmessage = () => resolve(worker);
    });
  }
}

/** A Worker's error comes with an excerpt of our source and a stack. */
function causeIn(message: string): string {
  return /^\w*error: .*/im.exec(message)?.[0] ?? message.slice(0, 200);
}

export const pool = new Pool();
