// Which memories the changes since a commit affect.
import { resolve } from "node:path";
import { nameOf, parseRef } from "../read-model/ref";
import { wordsIn } from "../store/words";
import { UserError } from "../workspace/errors";
import { type GitQuestion, gitProblem, runGit } from "../workspace/git";
import { lineage, pathInside, realPath, typedPath } from "../workspace/paths";
import type { Workspace } from "../workspace/workspace";
import type { Anchor } from "./memory";

export interface Diff {
  /** `file` is absolute. */
  changesFile(file: string): boolean;
  affects(anchor: Anchor): boolean;
}

/** From where the branch left `ref` to the working tree, so what others have since added to `ref` is not blamed. */
export function diffSince({ boundary, checkout, root }: Workspace, ref: string): Diff {
  const git = (...question: GitQuestion): string | undefined => runGit(boundary, question);
  const commit = git("rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`)?.trim();
  if (!commit) {
    const unknown = `Git knows no commit "${ref}" here. Name a branch, tag or commit, and fetch it first.`;
    throw new UserError((checkout && gitProblem(checkout)) ?? unknown);
  }
  // A shallow clone may lack the common ancestor.
  const base = git("merge-base", commit, "HEAD")?.trim() ?? commit;
  const diff = (...args: string[]): string => git("diff", "--no-renames", ...args, base, "--") ?? "";
  // Only `status` tells a file that was changed from one that was touched.
  const touched = diff("--name-only", "-z").split("\0");
  const committed = git("diff", "--no-renames", "--name-only", "-z", base, "HEAD", "--")?.split("\0") ?? [];
  const status = git("status", "--porcelain", "-z", "--no-renames", "--untracked-files=all")?.split("\0") ?? [];
  const changed = new Set([...committed, ...status.map((entry) => entry.slice(3))]);
  const untracked = status.flatMap((entry) => (entry.startsWith("??") ? entry.slice(3) : []));
  const listed = [...touched.filter((path) => changed.has(path)), ...untracked];
  const files = new Set(listed.flatMap((path) => (path ? resolve(boundary, path) : [])));
  const paths = new Set([...files].flatMap((file) => lineage(pathInside(root, file) ?? "")));
  let removedWords: Set<string> | undefined;

  return {
    changesFile: (file) => files.has(realPath(file)),
    affects({ type, target, recorded, state }) {
      if (type === "path") return [target, recorded].some((path) => paths.has(typedPath(path) ?? ""));
      if ([target, recorded].some((ref) => paths.has(parseRef(ref).path ?? ""))) return true;
      if (state !== "gone") return false;
      // It may have left the file that the memory names long before this diff deleted it.
      removedWords ??= new Set(wordsIn(diff("--unified=0").match(/^-.*/gm)?.join("\n") ?? ""));
      return removedWords.has(nameOf(parseRef(recorded)));
    },
  };
}
