// One line on a terminal, rewritten as indexing goes on and erased at the end. A wait is told wherever stderr goes.
import { writeSync } from "node:fs";
import { isatty } from "node:tty";
import type { UpdateOptions } from "../indexer/update";
import { warn } from "./output";

const REWRITE_EVERY_MS = 80;

export function indexingProgress(): Disposable & Required<Pick<UpdateOptions, "onProgress" | "onWait">> {
  const isTerminal = isatty(2);
  let shownAtMs = Number.NEGATIVE_INFINITY;
  const rewrite = (text: string): void => void (isTerminal && writeSync(2, `\r\x1b[K${text}`));
  const show = (text: string): void => {
    if (performance.now() - shownAtMs < REWRITE_EVERY_MS) return;
    shownAtMs = performance.now();
    rewrite(text);
  };
  return {
    onProgress: (step, done, total) => show(`Indexing: ${step} ${done} of ${total} files`),
    onWait: (holder) => warn(`Waiting for indexing to finish. ${holder}`),
    [Symbol.dispose]: () => rewrite(""),
  };
}
