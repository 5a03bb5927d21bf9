// What `doctor` checks in a workspace.
import { join } from "node:path";
import { askListener } from "../../hook/ask";
import { isSwitchedOff } from "../../hook/client";
import { findChanges } from "../../indexer/changes";
import { configWarnings } from "../../indexer/config-warnings";
import { listFiles, WHOLE_TREE } from "../../indexer/list-files";
import { PROTOCOL_VERSION } from "../../listener/protocol";
import { readMemories } from "../../memory/cache";
import { problemsIn } from "../../memory/stored";
import { readIndex } from "../../query/index";
import { describeStatus, indexStatus } from "../../query/status";
import { findDamage } from "../../store/health";
import { databaseExists } from "../../store/read";
import { CODE, databasePath } from "../../store/schema";
import { isIgnoredByGit } from "../../workspace/git";
import { unusedKeys } from "../../workspace/spelling";
import { plural } from "../../workspace/text";
import { VERSION } from "../../workspace/version";
import type { Workspace } from "../../workspace/workspace";
import { type Check, type Finding, findings } from "./finding";

const MAX_LISTED_FILES = 50;

export const CHECKS: Record<string, Check> = {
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

async function checkIndex(workspace: Workspace): Promise<Finding[]> {
  if (!databaseExists(workspace, CODE)) return findings("fault", "There is no index yet. Run `rag-rat index`.");
  const damage = findDamage(databasePath(workspace, CODE));
  if (damage) return findings("fault", `The index is damaged (${damage}). Run \`rag-rat index --full\` to rebuild it.`);
  const listing = await listFiles(workspace, WHOLE_TREE);
  return readIndex(workspace, ({ code }) => {
    const status = indexStatus(code);
    const { jobs, removed } = findChanges(workspace, listing, code);
    const behind = jobs.length + removed.length;
    const skipped = status.skipped.map(({ path, problem }) => `Skipped ${path}: ${problem}.`);
    if (skipped.length > MAX_LISTED_FILES)
      skipped.splice(MAX_LISTED_FILES, Infinity, `And ${skipped.length - MAX_LISTED_FILES} more.`);
    if (skipped.length > 0) skipped.push("List such files under index.exclude if they should not be indexed.");
    return [
      ...findings("ok", describeStatus(status)),
      ...(behind > 0
        ? findings("warning", `${plural(behind, "file")} changed since indexing. Run \`rag-rat index\`.`)
        : []),
      ...findings("note", ...skipped),
    ];
  });
}

async function checkListener(workspace: Workspace): Promise<Finding[]> {
  const status = await askListener(workspace, { v: PROTOCOL_VERSION, kind: "status" });
  if (!status)
    return findings("note", "None is running, so hooks read the index directly. An agent session starts one.");
  const { version, pid } = status.reply;
  if (version === VERSION) return findings("ok", `process ${pid} on ${status.socket}`);
  return findings(
    "warning",
    `Process ${pid} is version ${version}, and this is ${VERSION}. Restart its agent session.`,
  );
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
    ...(isIgnored ? findings("warning", ignoredRemedy) : []),
  ];
}
