// A change under review: its files, each with its text before and after.
import { structuredPatch } from "diff";
import { AbsentPaths, parsePathChanges } from "../../memory/absent-paths";
import { type ChangedPaths, changedSince } from "../../memory/diff";
import type { LineRange } from "../../read-model/contact";
import { readInside, statInside } from "../../workspace/boundary";
import { UserError } from "../../workspace/errors";
import { askGit, runGit } from "../../workspace/git";
import { pathInside } from "../../workspace/paths";
import { decodeText } from "../../workspace/text";
import type { Workspace } from "../../workspace/workspace";
import { type Revisions, versionOf } from "../change/revision";

export interface Change extends ChangedPaths {
  /** Those under the index root. */
  files: ChangedFile[];
  absent: AbsentPaths;
}

export interface ChangedFile {
  /** Where it is, or was if it is deleted. */
  path: string;
  /** Differs only for one that is moved. */
  formerPath: string;
  status: "added" | "modified" | "moved" | "deleted";
  /** Empty where there is no file. Both are empty for one that is binary, very large, or outside a sparse checkout. */
  before: string;
  after: string;
  hunks: ChangedLines[];
}

/** One run of changed lines. A side without lines has an empty range. */
export interface ChangedLines {
  lines: LineRange;
  formerLines: LineRange;
  added: string;
  removed: string;
}

const MAX_FILE_BYTES = 8 << 20;
/** A file with more changed lines counts as rewritten. */
const MAX_EDITED_LINES = 2000;
const GIT_TIMEOUT_MS = 60_000;

/** Without `since`, what is not committed. */
export async function readChange(workspace: Workspace, since: string | undefined): Promise<Change> {
  const { root, checkout } = workspace;
  if (!checkout)
    throw new UserError(
      `A review compares with a commit, and ${root} is in no git repository. Run \`git init\` and commit.`,
    );
  const changed = changedSince(workspace, since);
  const { base } = changed;
  const paths = [...changed.paths].flatMap((file) => pathInside(root, file) ?? []).sort();
  const renames =
    base && runGit(root, ["diff", "-M", "--diff-filter=R", "--relative", "--name-status", "-z", base, "--"]);
  const origins = new Map(parsePathChanges(renames ?? "").map(({ from, to }) => [to, from]));
  const left = new Set(origins.values());
  const committed = base ? await contentsAt(root, base, paths) : new Map<string, undefined>();
  const absent = new AbsentPaths(checkout, root);

  const files = paths.flatMap((path): ChangedFile | never[] => {
    if (left.has(path)) return [];
    const formerPath = origins.get(path) ?? path;
    const [was, isOnDisk] = [committed.has(formerPath), statInside(root, path) !== undefined];
    const is = isOnDisk || absent.isLeftOut(path);
    const status = formerPath !== path ? "moved" : !was ? "added" : is ? "modified" : "deleted";
    const before = was ? textOf(committed.get(formerPath)) : "";
    const after = is ? textOf(readInside(root, path, MAX_FILE_BYTES)?.bytes) : "";
    if (before === undefined || after === undefined)
      return { path, formerPath, status, before: "", after: "", hunks: [] };
    return was || is ? { path, formerPath, status, before, after, hunks: hunksOf(before, after) } : [];
  });
  return { ...changed, files, absent };
}

/** As the code that the hook shares takes it. */
export function revisionsIn({ files }: Change): Revisions {
  const revisions = files.map(({ path, formerPath, before, after, hunks }) => ({
    before: versionOf(
      formerPath,
      before,
      hunks.map(({ formerLines }) => formerLines),
    ),
    after: versionOf(
      path,
      after,
      hunks.map(({ lines }) => lines),
    ),
  }));
  return { files: revisions, isApplied: true };
}

function textOf(bytes: Uint8Array | undefined): string | undefined {
  const text = bytes && decodeText(bytes);
  return text?.includes("\0\0") ? undefined : text;
}

/** Has those of the paths that the commit has. One that is too large, or that a partial clone lacks, has no bytes. */
async function contentsAt(root: string, commit: string, paths: string[]): Promise<Map<string, Uint8Array | undefined>> {
  const wanted = new Set(paths);
  const tree = runGit(root, ["ls-tree", "-r", "-z", commit]) ?? "";
  const entries = [...tree.matchAll(/\d+ blob (\w+)\t([^\0]+)\0/g)].flatMap(([, id = "", path = ""]) =>
    wanted.has(path) ? { id, path } : [],
  );
  const linesOf = (ids: Iterable<string>): string => [...ids].map((id) => `${id}\n`).join("");
  const listed = runGit(root, ["cat-file", "--batch-check"], linesOf(new Set(entries.map(({ id }) => id)))) ?? "";
  const small = [...listed.matchAll(/^(\w+) blob (\d+)$/gm)].flatMap(([header, id = "", size]) =>
    Number(size) <= MAX_FILE_BYTES ? { id, headerBytes: header.length + 1, size: Number(size) } : [],
  );
  const output = await askGit(root, ["cat-file", "--batch"], GIT_TIMEOUT_MS, linesOf(small.map(({ id }) => id)));
  const blobs = new Map<string, Uint8Array | undefined>();
  let end = -1;
  for (const { id, headerBytes, size } of small) {
    end += 1 + headerBytes + size;
    blobs.set(id, output?.subarray(end - size, end));
  }
  return new Map(entries.map(({ id, path }) => [path, blobs.get(id)]));
}

function hunksOf(before: string, after: string): ChangedLines[] {
  // A last line that only gains its line break has not changed.
  const ended = (text: string): string => (text === "" || text.endsWith("\n") ? text : `${text}\n`);
  const options = { context: 0, maxEditLength: MAX_EDITED_LINES };
  if (before === after) return [];
  const patch = before && after && structuredPatch("", "", ended(before), ended(after), "", "", options);
  const whole = (text: string): LineRange => [1, ended(text).split("\n").length - 1];
  if (!patch) return [{ lines: whole(after), formerLines: whole(before), added: after, removed: before }];
  return patch.hunks.map(({ oldStart, oldLines, newStart, newLines, lines }) => {
    const marked = (mark: string): string =>
      lines.flatMap((line) => (line.startsWith(mark) ? line.slice(1) : [])).join("\n");
    return {
      lines: [newStart, newStart + newLines - 1],
      formerLines: [oldStart, oldStart + oldLines - 1],
      added: marked("+"),
      removed: marked("-"),
    };
  });
}
