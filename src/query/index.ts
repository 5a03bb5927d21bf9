// One consistent view of a workspace's index, for the length of one request.
import { readSnapshot } from "../store/read";
import { CODE } from "../store/schema";
import type { Store } from "../store/store";
import { UserError } from "../workspace/errors";
import type { Workspace } from "../workspace/workspace";
import { Disk } from "./disk";

export interface Index {
  workspace: Workspace;
  code: Store;
  disk: Disk;
}

export function readIndex<Result>(workspace: Workspace, read: (index: Index) => Result): Result {
  return readSnapshot(workspace, CODE, (code) => {
    if (!code) throw new UserError(`${workspace.root} has no index yet. Run \`rag-rat index\` there.`);
    return read({ workspace, code, disk: new Disk(workspace.root) });
  });
}
