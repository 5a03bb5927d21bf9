// Tells the directories of this repository, in any of its worktrees, from all others.
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { checkoutAt, isSeparateCheckout } from "../workspace/checkout";
import { entriesOf, textOf } from "../workspace/files";
import { isOverlong, lineage, pathInside, realPath } from "../workspace/paths";
import type { Site } from "../workspace/site";

export class Repository {
  /** The top of each worktree, the main one first. */
  readonly tops: string[];
  private readonly verdicts = new Map<string, boolean>();

  constructor({ checkout, boundary }: Site) {
    const common = checkout && realPath(checkout.commonDirectory);
    const isOwn = (top: string): boolean => {
      const there = checkoutAt(top);
      return !there || realPath(there.commonDirectory) === common;
    };
    this.tops = [...new Set([...(common ? topsListedIn(common).filter(isOwn) : []), boundary])];
  }

  /** A directory that has been deleted since goes by where it was. */
  holds(directory: unknown): boolean {
    if (typeof directory !== "string" || !isAbsolute(directory) || isOverlong(directory)) return false;
    return this.verdicts.getOrInsertComputed(directory, () => {
      const real = realPath(resolve(directory));
      return this.tops.some((top) => {
        const path = pathInside(top, real);
        return path !== undefined && !lineage(path).some((above) => isSeparateCheckout(join(top, above)));
      });
    });
  }
}

function topsListedIn(commonDirectory: string): string[] {
  const worktrees = join(commonDirectory, "worktrees");
  const linked = entriesOf(worktrees).flatMap(({ name }) => {
    const entry = textOf(join(worktrees, name, "gitdir"))?.trim();
    return entry ? realPath(dirname(resolve(worktrees, name, entry))) : [];
  });
  return basename(commonDirectory) === ".git" ? [dirname(commonDirectory), ...linked] : linked;
}
