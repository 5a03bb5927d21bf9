// What `doctor` checks in a workspace.
import { join } from "node:path";
import { isSwitchedOff } from "../../hook/client";
import { configWarnings } from "../../indexer/config-warnings";
import { readMemories } from "../../memory/cache";
import { outOfSight } from "../../memory/out-of-sight";
import { problemsIn } from "../../memory/stored";
import { isIgnoredByGit } from "../../workspace/git";
import { unusedKeys } from "../../workspace/spelling";
import { plural } from "../../workspace/text";
import type { Workspace } from "../../workspace/workspace";
import { type DoctorCheck, type Finding, findings } from "./finding";
import { checkIndex, checkListener } from "./indexing";

export const CHECKS: Record<string, DoctorCheck> = {
  config: checkConfig,
  index: checkIndex,
  listener: checkListener,
  memories: checkMemories,
};

function checkConfig(workspace: Workspace): Finding[] {
  const inert = unusedKeys(workspace.configFields).flatMap(({ key, suggestion }) => (suggestion ? [] : key));
  return [
    ...findings("ok", workspace.configPath),
    ...findings("warning", ...configWarnings(workspace)),
    ...(inert.length > 0 ? findings("note", `These keys have no effect here, and can go: ${inert.join(", ")}.`) : []),
    ...(isSwitchedOff() ? findings("warning", "RAG_RAT_OFF silences every hook. Unset it to hear from them.") : []),
  ];
}

async function checkMemories(workspace: Workspace): Promise<Finding[]> {
  const { count, problems } = await readMemories(workspace, (store) => ({
    count: store.value<number>("SELECT count(*) FROM memories WHERE problem IS NULL") ?? 0,
    problems: problemsIn(workspace, store).map(({ message }) => message),
  }));
  const isIgnored =
    workspace.checkout && isIgnoredByGit(workspace.boundary, join(workspace.sharedMemories, "memory.md"));
  const ignoredRemedy =
    "Git ignores .rag-rat/, so shared memories are never committed. In .gitignore, write `.rag-rat/*` and `!.rag-rat/memories/`.";
  return [
    ...findings("ok", plural(count, "memory", "memories")),
    ...findings("fault", ...problems),
    ...findings("warning", ...outOfSight(workspace)),
    ...(isIgnored ? findings("warning", ignoredRemedy) : []),
  ];
}
