// Compares the files on disk with those in the index.
import type { Store } from "../store/store";
import { readInside, stampOf, statOf, UNSETTLED } from "../workspace/files";
import { contentHash } from "../workspace/text";
import type { Workspace } from "../workspace/workspace";
import type { Job } from "./analyse";
import { classifier } from "./classify";
import { listFiles } from "./list-files";

export type FoundFile = Omit<Job, "indexedHash">;

export interface Changes {
  /** New files, and those whose content may have changed. */
  jobs: Job[];
  removed: string[];
  /** Files that were too young to trust when they were read, and have proved unchanged. Alone, they are worth no write. */
  settled: FoundFile[];
}

export async function findFiles(workspace: Workspace): Promise<FoundFile[]> {
  const classify = classifier(workspace.config);
  return (await listFiles(workspace)).flatMap((path) => {
    const file = classify(path);
    const stat = file && statOf(`${workspace.root}/${path}`, "keep");
    return file && stat?.isFile() ? { ...file, size: stat.size, stamp: stampOf(stat) } : [];
  });
}

export function findChanges(root: string, found: FoundFile[], code: Store | undefined): Changes {
  const rows = code?.all<{ path: string; stamp: string; hash: number }>("SELECT path, stamp, hash FROM files") ?? [];
  const indexed = new Map(rows.map((row) => [row.path, row]));
  const jobs: Job[] = [];
  const settled: FoundFile[] = [];
  for (const file of found) {
    const known = indexed.get(file.path);
    indexed.delete(file.path);
    if (known?.stamp === file.stamp) continue;
    const again = known?.stamp === file.stamp + UNSETTLED ? readInside(root, file.path, file.size) : undefined;
    if (again && contentHash(again.bytes) === known?.hash) settled.push({ ...file, stamp: again.stamp });
    else jobs.push({ ...file, indexedHash: known?.hash });
  }
  return { jobs, removed: [...indexed.keys()], settled };
}
