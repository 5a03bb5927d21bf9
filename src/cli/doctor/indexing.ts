// What `doctor` checks about the index, and about the listener that keeps it fresh.
import { accessSync, constants, statfsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { askListener } from "../../hook/ask";
import { findChanges } from "../../indexer/changes";
import { listFiles, nestedCheckouts, WHOLE_TREE } from "../../indexer/list-files";
import { NOT_PARSED } from "../../indexer/skipped";
import type { UpdaterStatus } from "../../indexer/watch/updater";
import { PROTOCOL_VERSION } from "../../listener/protocol";
import { describeStatus, type IndexStatus, indexStatus } from "../../query/status";
import { readIndex } from "../../read-model/index";
import { findDamage } from "../../store/health";
import { databaseExists } from "../../store/read";
import { CODE, databasePath } from "../../store/schema";
import { leftoversOf } from "../../store/write";
import { checkoutAt } from "../../workspace/checkout";
import { statOf } from "../../workspace/files";
import { plural } from "../../workspace/text";
import { VERSION } from "../../workspace/version";
import type { Workspace } from "../../workspace/workspace";
import { type Finding, findings } from "./finding";

const MAX_LISTED_FILES = 50;
const MIN_FREE_BYTES = 1 << 20;

export async function checkIndex(workspace: Workspace): Promise<Finding[]> {
  return [...(await checkContent(workspace)), ...checkStorage(workspace), ...checkLeftovers(workspace)];
}

async function checkContent(workspace: Workspace): Promise<Finding[]> {
  if (!databaseExists(workspace, CODE)) return findings("fault", "There is no index yet. Run `rag-rat index`.");
  const damage = findDamage(databasePath(workspace, CODE));
  if (damage) return findings("fault", `The index is damaged (${damage}). Run \`rag-rat index --full\` to rebuild it.`);
  const listing = await listFiles(workspace, WHOLE_TREE);
  return readIndex(workspace, ({ code }) => {
    const status = indexStatus(code);
    const { files, jobs, removed } = findChanges(workspace, listing, code);
    const behind = jobs.length + removed.length;
    const warnings = [
      behind > 0 ? `${plural(behind, "file")} changed since indexing. Run \`rag-rat index\`.` : [],
      files === 0 ? "No file is to be indexed. Check git's ignore rules, index.exclude and the targets." : [],
    ];
    return [
      ...findings("ok", describeStatus(status)),
      ...findings("warning", ...warnings.flat()),
      ...findings("note", ...skippedLines(status)),
      ...findings("note", ...nestedCheckouts(workspace).slice(0, MAX_LISTED_FILES).map(noteOnCheckout)),
    ];
  });
}

function noteOnCheckout(path: string): string {
  return `Left out ${path}, a checkout of its own. Make it a submodule, or run \`rag-rat init\` in it.`;
}

function skippedLines({ skipped }: IndexStatus): string[] {
  if (skipped.length === 0) return [];
  const lines = skipped.slice(0, MAX_LISTED_FILES).map(({ path, problem }) => `Skipped ${path}: ${problem}.`);
  if (skipped.length > lines.length) lines.push(`And ${skipped.length - lines.length} more.`);
  const mayPass = skipped.some(({ problem }) => problem.startsWith(NOT_PARSED));
  const retry = mayPass ? " `rag-rat index --full` tries them again." : "";
  return [...lines, `List such files under index.exclude if they should not be indexed.${retry}`];
}

/** Why the index cannot be written, if so. */
function checkStorage(workspace: Workspace): Finding[] {
  let folder = dirname(databasePath(workspace, CODE));
  while (!statOf(folder)) folder = dirname(folder);
  try {
    accessSync(folder, constants.W_OK);
  } catch {
    return findings(
      "warning",
      `${folder} is read-only here, so the index cannot be updated. Index as a user who can write to it, outside any sandbox.`,
    );
  }
  const { bavail, blocks, bsize } = statfsSync(folder);
  const needed = Math.max(MIN_FREE_BYTES, statOf(databasePath(workspace, CODE))?.size ?? 0);
  // Some network file systems report no size at all.
  if (blocks === 0 || bavail * bsize >= needed) return [];
  const megabytes = Math.ceil(needed / 2 ** 20);
  return findings("warning", `The disk that holds ${folder} is full. Free at least ${megabytes} MB for the index.`);
}

function checkLeftovers(workspace: Workspace): Finding[] {
  const { drafts, otherVersions } = leftoversOf(workspace, CODE);
  const folder = dirname(workspace.configPath);
  const notes = [
    drafts.length > 0
      ? "A build of the index is under way, or was killed. `rag-rat index` waits for it or redoes it."
      : [],
    ...otherVersions.map((path) => `${basename(path)} is another version's index. It is deleted after a month unused.`),
    statOf(join(folder, ".git"))?.isFile() && !checkoutAt(folder)
      ? "Git no longer knows this worktree, so it is indexed as a plain folder. Run `git worktree repair`, or delete it."
      : [],
  ];
  return findings("note", ...notes.flat());
}

export async function checkListener(workspace: Workspace): Promise<Finding[]> {
  const status = await askListener(workspace, { v: PROTOCOL_VERSION, kind: "status" });
  if (!status)
    return findings("note", "None is running, so hooks read the index directly. An agent session starts one.");
  const { version, pid } = status.reply;
  if (version !== VERSION) {
    return findings(
      "warning",
      `Process ${pid} is version ${version}, and this is ${VERSION}. Restart its agent session.`,
    );
  }
  const { watches, failure } = status.reply as UpdaterStatus;
  const watching = watches ? `watching ${plural(watches.open, "directory", "directories")}` : "not watching";
  const found = findings("ok", `process ${pid} on ${status.socket}, ${watching}`);
  if (failure) found.push(...findings("fault", `Its last indexing pass failed, and will be tried again. ${failure}`));
  if (watches?.refused) {
    const unwatched = plural(watches.refused, "directory", "directories");
    const message = `The system's watch limit leaves ${unwatched} unwatched, so changes there show only after seconds. On Linux, raise fs.inotify.max_user_watches, or list folders under index.exclude.`;
    found.push(...findings("warning", message));
  }
  return found;
}
