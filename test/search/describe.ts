import { posix } from "node:path";
import { linesShown } from "../../src/search/lines";

/** Reads under `/shop` as `src/a:1-2,7-9 b`, for files of 100 lines. */
export function describeReads(reads) {
  const describe = (read) => {
    const ranges = linesShown(read, () => 100).map(([first, last]) => `${first}-${Math.min(last, 100)}`);
    const path = posix.resolve(read.directory, read.path).replace("/shop/", "");
    return ranges.join() === "1-100" ? path : `${path}:${ranges}`;
  };
  return reads.map(describe).join(" ");
}
