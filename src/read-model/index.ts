// One consistent view of a workspace's index, for the length of one request.
import { readSnapshot } from "../store/read";
import { CODE } from "../store/schema";
import type { Store } from "../store/store";
import type { FileVersion } from "../store/symbols";
import { UserError } from "../workspace/errors";
import type { Workspace } from "../workspace/workspace";
import { Disk } from "./disk";

export interface Index {
  workspace: Workspace;
  code: Store;
  disk: Disk;
}

export function indexOf(workspace: Workspace, code: Store): Index {
  return { workspace, code, disk: new Disk(workspace.root) };
}

export function readIndex<Result>(workspace: Workspace, read: (index: Index) => Result): Result {
  return readSnapshot(workspace, CODE, (code) => {
    if (!code) throw new UserError(`${workspace.root} has no index yet. Run \`rag-rat index\` there.`);
    return read(indexOf(workspace, code));
  });
}

/** Whether the index holds another version of this file than the disk does. */
export function isBehind({ code, disk }: Index, path: string): boolean {
  const indexed = code.get<FileVersion>("SELECT path, stamp, hash FROM files WHERE path = ?", path);
  return indexed !== undefined && !disk.isUnchanged(indexed);
}
