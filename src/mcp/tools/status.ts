// `index_status`. Like every read tool's answer, it gets a last line if the index could not be brought up to date.
import { readMemories } from "../../memory/cache";
import { firstOf, section, sectionLines, unlessEmpty } from "../../query/answers/answer";
import { describeStatus, indexStatus } from "../../query/status";
import { readIndex } from "../../read-model/index";
import { plural } from "../../workspace/text";
import { tool } from "../tool";

const MAX_SKIPPED = 10;
const RECALLED = "SELECT count(*) FROM memories WHERE is_recalled";

export const indexStatusTool = tool({
  description: "What is indexed, what was skipped and why, and whether the index is behind.",
  input: {},
  isReadOnly: true,
  async run(_, workspace) {
    const memories = await readMemories(workspace, (store) => store.value<number>(RECALLED) ?? 0);
    const status = readIndex(workspace, ({ code }) => indexStatus(code));
    const skipped = section(
      "Skipped",
      firstOf(status.skipped, MAX_SKIPPED),
      ({ path, problem }) => `${path}: ${problem}`,
    );
    const summary = `${workspace.root}: ${describeStatus(status)}, ${plural(memories, "memory", "memories")}`;
    return [summary, ...unlessEmpty(skipped).flatMap(sectionLines)].join("\n");
  },
});
