// Analyses files for the pool, one at a time.
import { languageOf } from "../languages";
import { parserBytes } from "../languages/core/parse";
import { extractFacts } from "../languages/extract";
import { describeError } from "../workspace/errors";
import { analyse } from "./analyse";
import { parseDeadlineMs } from "./limits";
import type { Assignment, Result } from "./pool";
import { NOT_PARSED, skipped } from "./skipped";

declare const self: Worker;

/** A new Worker may take a second or two to reach full speed, so only this much is worth replacing one for. */
const MAX_KEPT_PARSER_BYTES = 128 << 20;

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
  const analysis = await analyse(root, job).catch((error) => skipped(job, NOT_PARSED + describeError(error)));
  self.postMessage({ ...analysis, isBloated: (await parserBytes()) > MAX_KEPT_PARSER_BYTES } satisfies Result);
}
