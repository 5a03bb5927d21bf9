// `rag-rat index`
import { configWarnings } from "../indexer/config-warnings";
import { type Update, updateIndex } from "../indexer/update";
import { plural } from "../workspace/text";
import type { Workspace } from "../workspace/workspace";
import type { Command } from "./command";
import { warn } from "./output";
import { indexingProgress } from "./progress";

export const command: Command = {
  flags: { full: { help: "Rebuild the index from nothing" } },
  async run(call) {
    const update = await indexWithProgress(call.workspace(), call.has("full"));
    return { text: describeUpdate(update), json: update };
  },
};

export async function indexWithProgress(workspace: Workspace, full: boolean): Promise<Update> {
  for (const warning of configWarnings(workspace)) warn(warning);
  using progress = indexingProgress();
  return await updateIndex(workspace, {
    full,
    onProgress: progress.onProgress,
    onWait: progress.onWait,
  });
}

export function describeUpdate({ files, parsed, removed, rebuilt }: Update): string {
  const seconds = `${(performance.now() / 1000).toFixed(2)} s`;
  if (rebuilt) return `Indexed ${plural(files, "file")} in ${seconds}.`;
  if (parsed + removed === 0) return `The index of ${plural(files, "file")} is up to date.`;
  return `Updated the index of ${plural(files, "file")} in ${seconds}: ${parsed} read, ${removed} removed.`;
}
