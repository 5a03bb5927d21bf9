// What is stored for a file that gives nothing.
import type { Analysis, Content, Job } from "./analyse";
import { guessRole } from "./classify";

/** Starts the problem of a file on which the parser failed. */
export const NOT_PARSED = "not parsed: ";

export function skipped(job: Job, problem: string): Analysis {
  return { path: job.path, language: job.language, stamp: job.stamp, hash: 0, content: nothing(job, problem) };
}

export function nothing(job: Job, problem?: string): Content {
  return { role: job.role ?? guessRole(job, ""), lines: 0, problem, symbols: [], chunks: [] };
}
