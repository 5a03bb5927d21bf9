// A server's own folders. It puts them back when they are deleted, unless the whole checkout is going: `rm -r` and
// `git worktree remove` fail if something reappears behind them.
import { join } from "node:path";
import { stampsOf, statOf } from "../workspace/files";
import { indexDirectoryOf, type Site } from "../workspace/site";
import { makePrivateDirectory } from "../workspace/write";

/** A deletion that has shown no progress for this long is taken to be over. */
export const DELETION_PAUSE_MS = 1500;

export class OwnFolders {
  private haveExisted = false;
  private lastChange: { stamps: string; atMs: number } | undefined;

  constructor(private readonly site: Site) {}

  /** Whether they exist now. */
  restore(): boolean {
    if (!this.haveExisted) return this.create();
    if (this.paths().every((path) => statOf(path))) return true;
    return !this.mayStillBeDeleting() && this.create();
  }

  /** Without waiting, for when a tool needs them. */
  create(): boolean {
    if (!isPresent(this.site)) return false;
    for (const path of this.paths()) if (!statOf(path)) makePrivateDirectory(path);
    this.haveExisted = true;
    this.lastChange = undefined;
    return true;
  }

  private paths(): string[] {
    return [this.site.stateDirectory, indexDirectoryOf(this.site)];
  }

  private mayStillBeDeleting(): boolean {
    const { checkout } = this.site;
    // Deleting `objects` takes long, and does not show on the folder above until it is done.
    const stamps = stampsOf(checkout ? [checkout.gitDirectory, join(checkout.gitDirectory, "objects")] : []);
    if (stamps !== this.lastChange?.stamps) this.lastChange = { stamps, atMs: performance.now() };
    return performance.now() - this.lastChange.atMs < DELETION_PAUSE_MS;
  }
}

export function isPresent({ configPath, checkout }: Site): boolean {
  return statOf(configPath) !== undefined && (!checkout || statOf(join(checkout.gitDirectory, "HEAD")) !== undefined);
}
