// The changes since a commit, and which memories they affect.
import { join, resolve } from "node:path";
import { nameOf, parseRef } from "../read-model/ref";
import { wordsIn } from "../store/words";
import { UserError } from "../workspace/errors";
import { statOf } from "../workspace/files";
import { type GitQuestion, gitProblem, runGit } from "../workspace/git";
import { lineage, pathInside, realPath, typedPath } from "../workspace/paths";
import type { Workspace } from "../workspace/workspace";
import type { Anchor, StoredMemory } from "./memory";

/** What differs between a commit and the working tree. */
export interface ChangedPaths {
  /** Undefined before the first commit. */
  base: string | undefined;
  /** The ref shares no history with HEAD here, as in a shallow clone, and so is itself the base. */
  isUnrelated: boolean;
  /** Absolute. A file that was moved is there under both names. */
  paths: Set<string>;
}

/** The part of the memories that a change concerns. */
export interface Selection {
  /** `file` is absolute. */
  changesFile(file: string): boolean;
  affects(memory: StoredMemory): boolean;
}

/** From where the branch left `ref`, so what others have since added to that is not blamed. Without one, from HEAD. */
export function changedSince(workspace: Workspace, ref: string | undefined): ChangedPaths {
  const { boundary } = workspace;
  const git = (...question: GitQuestion): string | undefined => runGit(boundary, question);
  const commit = git("rev-parse", "--verify", "--quiet", "--end-of-options", `${ref ?? "HEAD"}^{commit}`)?.trim();
  // Only `status` tells a file that was changed from one that was touched.
  const status = git("status", "--porcelain", "-z", "--no-renames", "--untracked-files=all")?.split("\0").slice(0, -1);
  if (!commit && (ref !== undefined || !status)) throw unknownCommit(workspace, ref ?? "HEAD");
  if (!status) throw new UserError(`Git cannot compare the files in ${boundary}. Run \`git status\` there to see why.`);
  const uncommitted = status.map((entry) => entry.slice(3));
  const absolute = (paths: string[]): Set<string> => new Set(paths.map((path) => resolve(boundary, path)));
  if (!commit) return { base: undefined, isUnrelated: false, paths: absolute(uncommitted) };

  const forkPoint = git("merge-base", commit, "HEAD")?.trim();
  const base = forkPoint ?? commit;
  const differing = (...other: string[]): string[] =>
    git("diff", "--no-renames", "--name-only", "-z", base, ...other, "--")
      ?.split("\0")
      .slice(0, -1) ?? [];
  const changed = new Set([...differing("HEAD"), ...uncommitted]);
  const untracked = status.flatMap((entry) => (entry.startsWith("??") ? entry.slice(3) : []));
  const paths = absolute([...differing().filter((path) => changed.has(path)), ...untracked]);
  return { base, isUnrelated: !forkPoint, paths };
}

function unknownCommit({ checkout }: Workspace, ref: string): UserError {
  const isShallow = checkout && statOf(join(checkout.commonDirectory, "shallow"));
  const hint = isShallow ? " This clone is shallow; in GitHub Actions, check out with fetch-depth: 0." : "";
  const unknown = `Git knows no commit "${ref}" here. Name a branch, tag or commit, and fetch it first.${hint}`;
  const range = `"${ref}" is a range. Name only where it starts: what is checked out is its end.`;
  return new UserError((checkout && gitProblem(checkout)) ?? (ref.includes("..") ? range : unknown));
}

/** The memories whose own files, or whose anchors' files, have changed. */
export function affectedSince(workspace: Workspace, ref: string): Selection {
  const { base = ref, paths: files } = changedSince(workspace, ref);
  const paths = new Set([...files].flatMap((file) => lineage(pathInside(workspace.root, file) ?? "")));
  let removedWords: Set<string> | undefined;
  const isAffected = ({ type, target, recorded, state }: Anchor): boolean => {
    if (type === "path") return [target, recorded].some((path) => paths.has(typedPath(path) ?? ""));
    if ([target, recorded].some((ref) => paths.has(parseRef(ref).path ?? ""))) return true;
    if (state !== "gone") return false;
    // It may have left the file that the memory names long before this diff deleted it.
    const diff = (): string => runGit(workspace.boundary, ["diff", "--no-renames", "--unified=0", base, "--"]) ?? "";
    removedWords ??= new Set(wordsIn(diff().match(/^-.*/gm)?.join("\n") ?? ""));
    return removedWords.has(nameOf(parseRef(recorded)));
  };
  const changesFile = (file: string): boolean => files.has(realPath(file));
  return { changesFile, affects: ({ file, anchors }) => changesFile(file) || anchors.some(isAffected) };
}
