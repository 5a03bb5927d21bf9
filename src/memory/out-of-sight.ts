// Memories that exist, but not where this checkout looks for them.
import { dirname } from "node:path";
import { pathInside } from "../workspace/paths";
import type { Site } from "../workspace/site";
import { AbsentPaths } from "./absent-paths";
import { strandedFolders } from "./former-folders";

/** Each message names the cause and the remedy. */
export function outOfSight(site: Site): string[] {
  const { checkout, sharedMemories, privateMemories } = site;
  if (!checkout) return [];
  const messages = strandedFolders(site).map(
    (folder) =>
      `${folder} holds the private memories of a config that is not in this checkout. If that was this one, before its folder was renamed, move them to ${privateMemories}.`,
  );
  const shared = pathInside(checkout.top, sharedMemories) ?? "";
  if (!new AbsentPaths(checkout, checkout.top).isLeftOut(shared)) return messages;
  const remedy = `git sparse-checkout add ${Bun.$.escape(dirname(shared))}`;
  return [
    `The sparse checkout leaves out memories in ${shared}, which are not recalled. Run \`${remedy}\` at its top.`,
    ...messages,
  ];
}
