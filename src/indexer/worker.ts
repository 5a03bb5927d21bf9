// Analyses batches of files for the pool.
import { type Analysis, analyse, type Job } from "./analyse";

declare const self: Worker;

self.onmessage = async ({ data: { root, jobs } }: MessageEvent<{ root: string; jobs: Job[] }>): Promise<void> => {
  const analyses: Analysis[] = [];
  for (const job of jobs) analyses.push(await analyse(root, job));
  self.postMessage(analyses);
};
