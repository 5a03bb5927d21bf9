// Git checkouts, recognised from their `.git` entries alone, because the hook starts no process.
import { dirname, join, resolve } from "node:path";
import { statOf, textOf } from "./files";
import { pathInside, realPath } from "./paths";

export interface Checkout {
  top: string;
  /** This worktree's own. */
  gitDirectory: string;
  /** The one that all worktrees of the repository share. */
  commonDirectory: string;
}

export function checkoutAt(top: string): Checkout | undefined {
  const entry = join(top, ".git");
  const stat = statOf(entry);
  if (!stat) return undefined;
  if (stat.isDirectory()) {
    // Sandboxes leave empty `.git` folders behind as mount points.
    return statOf(join(entry, "HEAD")) && { top, gitDirectory: entry, commonDirectory: entry };
  }
  const target = /^gitdir: *(.+)/.exec(textOf(entry) ?? "")?.[1];
  if (!target || !statOf(resolve(top, target, "HEAD"))) return undefined;
  const gitDirectory = realPath(resolve(top, target));
  const common = textOf(join(gitDirectory, "commondir"))?.trim();
  return { top, gitDirectory, commonDirectory: common ? resolve(gitDirectory, common) : gitDirectory };
}

export function checkoutAround(directory: string): Checkout | undefined {
  const parent = dirname(directory);
  return checkoutAt(directory) ?? (parent === directory ? undefined : checkoutAround(parent));
}

export function isLinkedWorktree(checkout: Checkout): boolean {
  return checkout.gitDirectory !== checkout.commonDirectory;
}

/** Whether a checkout of its own starts here, as opposed to an ordinary folder or a submodule. */
export function isSeparateCheckout(directory: string): boolean {
  const entry = statOf(join(directory, ".git"));
  const checkout = entry && checkoutAt(directory);
  // A `.git` file that leads nowhere is what is left of a worktree.
  if (!checkout) return entry?.isFile() ?? false;
  const outer = isLinkedWorktree(checkout) ? undefined : checkoutAround(dirname(directory));
  if (!outer) return true;
  const modules = join(outer.top, ".gitmodules");
  // Git does not follow a link of that name either.
  const listed = ((statOf(modules, "keep")?.isFile() && textOf(modules)) || "").matchAll(
    /^\s*path\s*=\s*"?(.*?)"?\s*$/gm,
  );
  return ![...listed].some(([, path]) => path === pathInside(outer.top, directory));
}
