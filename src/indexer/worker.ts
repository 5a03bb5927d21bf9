// Analyses files for the pool, one at a time.
import { languageOf } from "../languages";
import { extractFacts } from "../languages/extract";
import { describeError } from "../workspace/errors";
import { analyse } from "./analyse";
import { parseDeadlineMs } from "./limits";
import type { Assignment } from "./pool";
import { NOT_PARSED, skipped } from "./skipped";

declare const self: Worker;

let previous = Promise.resolve();
self.onmessage = ({ data }: MessageEvent<Assignment>): void => {
  previous = previous.then(() => perform(data));
};
self.postMessage("started");

async function perform(assignment: Assignment): Promise<void> {
  if (typeof assignment === "string") {
    const language = languageOf(assignment);
    if (language) await extractFacts(language, assignment, "", parseDeadlineMs(0)).catch(() => {});
    return;
  }
  const { root, job } = assignment;
  self.postMessage(await analyse(root, job).catch((error) => skipped(job, NOT_PARSED + describeError(error))));
}
