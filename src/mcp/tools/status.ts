// `index_status`
import { findChanges } from "../../indexer/changes";
import { listFiles, WHOLE_TREE } from "../../indexer/list-files";
import { readMemories } from "../../memory/cache";
import { firstOf, Inquiry, section, unlessEmpty } from "../../query/answers/answer";
import { readIndex } from "../../query/index";
import { describeStatus, indexStatus } from "../../query/status";
import { readSnapshot } from "../../store/read";
import { CODE } from "../../store/schema";
import { plural } from "../../workspace/text";
import type { Workspace } from "../../workspace/workspace";
import { tool } from "../tool";

const MAX_SKIPPED = 10;

export const indexStatusTool = tool({
  description: "What is indexed, what was skipped, and whether the index is up to date.",
  input: {},
  isReadOnly: true,
  async run(_, workspace) {
    const [behind = "The index is up to date."] = await behindNote(workspace);
    const memories = await readMemories(workspace, (store) =>
      store.value<number>("SELECT count(*) FROM memories WHERE is_recalled"),
    );
    return readIndex(workspace, (index) => {
      const status = indexStatus(index.code);
      const skipped = section(
        "Skipped",
        firstOf(status.skipped, MAX_SKIPPED),
        ({ path, problem }) => `${path}: ${problem}`,
      );
      const summary = `${workspace.root}: ${describeStatus(status)}, ${plural(memories ?? 0, "memory", "memories")}.`;
      return new Inquiry(index, MAX_SKIPPED).answer(status, [summary, behind, ...unlessEmpty(skipped)]).text;
    });
  },
});

/** A line if files differ from the index. */
export async function behindNote(workspace: Workspace): Promise<string[]> {
  const listing = await listFiles(workspace, WHOLE_TREE);
  const { jobs, removed } = readSnapshot(workspace, CODE, (code) => findChanges(workspace, listing, code));
  const behind = jobs.length + removed.length;
  return behind === 0
    ? []
    : [`The index is behind on ${plural(behind, "file")}. \`rag-rat index\` brings it up to date.`];
}
