// Reviews the working tree, or a branch with it: what a reviewer should know about the code that it changes.
import { leftOutBySparseCheckout } from "../../memory/out-of-sight";
import type { Workspace } from "../../workspace/workspace";
import { readChange } from "./change";
import { checkMemories } from "./memories";
import { checkPartners } from "./partners";
import type { Check, ReviewOptions, ReviewSection } from "./section";
import { checkCallers, checkCopies, checkTies } from "./unanswered";

/** In the order of their sections. */
const CHECKS: Check[] = [checkMemories, checkCallers, checkPartners, checkTies, checkCopies];

export interface Review {
  since: string;
  /** The commit that is compared with. Undefined before the first. */
  base: string | undefined;
  changedFiles: number;
  sections: ReviewSection[];
  /** What limits the review. */
  notes: string[];
  /** Some section of errors has a remark. */
  failed: boolean;
}

export async function reviewChange(workspace: Workspace, options: ReviewOptions): Promise<Review> {
  const change = await readChange(workspace, options.since);
  const { since = "HEAD" } = options;
  const sections: ReviewSection[] = [];
  for (const check of CHECKS) sections.push(...(await check(workspace, change, options)));
  const unrelated = `No commit here is common to ${since} and HEAD, so what ${since} has gained counts as part of the change. In a shallow clone, run \`git fetch --unshallow\`.`;
  return {
    since,
    base: change.base,
    changedFiles: change.files.length,
    sections,
    notes: [...(change.isUnrelated ? [unrelated] : []), ...leftOutBySparseCheckout(workspace)],
    failed: sections.some(({ level, remarks }) => level === "error" && remarks.length > 0),
  };
}

export function reviewJson({ since, base, changedFiles, sections, notes, failed }: Review): object {
  const lists = Object.fromEntries(sections.map(({ key, remarks }) => [key, remarks.map(({ json }) => json)]));
  return { since, base: base ?? null, changed_files: changedFiles, ...lists, notes, failed };
}
