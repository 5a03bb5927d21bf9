// Compares the files on disk with those in the index.
import type { Store } from "../store/store";
import { type FileVersion, isUnder } from "../store/symbols";
import { readInside } from "../workspace/boundary";
import { stampOf, statOf, UNSETTLED } from "../workspace/files";
import { isGarbled } from "../workspace/paths";
import { contentHash } from "../workspace/text";
import type { Workspace } from "../workspace/workspace";
import type { Job } from "./analyse";
import { classifier } from "./classify";
import { MAX_SOURCE_BYTES } from "./limits";
import type { FileListing } from "./list-files";

export interface Changes {
  /** How many files to index there are in the listing. */
  files: number;
  /** New files, and those whose content has changed. */
  jobs: Job[];
  removed: string[];
  /** Files with the indexed content and another stamp, as after a `touch` or in a new worktree. */
  restamped: { path: string; stamp: string }[];
  /** False if all that has happened is that files which were too young to trust have proved unchanged. */
  isWorthWriting: boolean;
}

/** Without a store, everything is new. */
export function findChanges({ root, config }: Workspace, listing: FileListing, code: Store | undefined): Changes {
  const classify = classifier(config);
  const rows = code ? listing.scopes.flatMap((scope) => versionsUnder(code, scope)) : [];
  const indexed = new Map(rows.map((row) => [row.path, row]));
  const changes: Changes = { files: 0, jobs: [], removed: [], restamped: [], isWorthWriting: false };
  for (const path of listing.files) {
    const file = classify(path);
    const stat = file && statOf(`${root}/${path}`, "keep");
    // A garbled name leads nowhere. It is stored as skipped, so that `doctor` can name it.
    if (!file || !(stat ? stat.isFile() : isGarbled(path))) continue;
    const [known, size, stamp] = [indexed.get(path), stat?.size ?? 0, stat ? stampOf(stat) : "none"];
    changes.files++;
    indexed.delete(path);
    if (known?.stamp === stamp) continue;
    const again = known?.stamp.startsWith(`${size}:`) ? readInside(root, path, MAX_SOURCE_BYTES) : undefined;
    if (again && contentHash(again.bytes) === known?.hash) changes.restamped.push({ path, stamp: again.stamp });
    else changes.jobs.push({ ...file, size, stamp });
    changes.isWorthWriting ||= known?.stamp !== stamp + UNSETTLED;
  }
  changes.removed = [...indexed.keys()];
  changes.isWorthWriting ||= changes.jobs.length + changes.removed.length > 0;
  return changes;
}

function versionsUnder(code: Store, scope: string): FileVersion[] {
  const select = "SELECT path, stamp, hash FROM files f";
  if (scope === "") return code.all(select);
  return code.all(`${select} WHERE ${isUnder("?1")}`, scope);
}
