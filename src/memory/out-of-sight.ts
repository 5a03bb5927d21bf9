// Memories that exist, but not where this checkout looks for them.
import { parentOf, pathInside } from "../workspace/paths";
import type { Site } from "../workspace/site";
import { AbsentPaths } from "./absent-paths";
import { strandedFolders } from "./former-folders";

/** Each message names the cause and the remedy. */
export function outOfSight(site: Site): string[] {
  const stranded = strandedFolders(site).map(
    (folder) =>
      `${folder} holds the private memories of a config that is not in this checkout. If that was this one, before its folder was renamed, move them to ${site.privateMemories}.`,
  );
  return [...leftOutBySparseCheckout(site), ...stranded];
}

export function leftOutBySparseCheckout({ checkout, sharedMemories }: Site): string[] {
  const shared = checkout && pathInside(checkout.top, sharedMemories);
  if (!checkout || !shared || !new AbsentPaths(checkout, checkout.top).isLeftOut(shared)) return [];
  const remedy = `git sparse-checkout add ${Bun.$.escape(parentOf(shared))}`;
  return [
    `The sparse checkout leaves out memories in ${shared}, which are not recalled. Run \`${remedy}\` at its top.`,
  ];
}
