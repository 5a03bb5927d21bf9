// Which memories the changes since a commit affect.
import { resolve } from "node:path";
import { nameOf, parseSelector } from "../store/symbols";
import { wordsIn } from "../store/words";
import { UserError } from "../workspace/errors";
import { runGit, withoutFilters } from "../workspace/git";
import { lineage, pathInside, realPath, typedPath } from "../workspace/paths";
import type { Workspace } from "../workspace/workspace";
import type { Anchor } from "./memory";

export interface Diff {
  /** `file` is absolute. */
  changesFile(file: string): boolean;
  affects(anchor: Anchor): boolean;
}

/** From where the branch left `ref` to the working tree, so what others have since added to `ref` is not blamed. */
export function diffSince({ boundary, root }: Workspace, ref: string): Diff {
  const git = (...args: string[]): string | undefined => runGit(boundary, args);
  const commit = git("rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`)?.trim();
  if (!commit)
    throw new UserError(`Git knows no commit "${ref}" here. Name a branch, tag or commit, and fetch it first.`);
  // A shallow clone may lack the common ancestor.
  const base = git("merge-base", commit, "HEAD")?.trim() ?? commit;
  const diff = (...args: string[]): string =>
    git(
      ...withoutFilters(boundary),
      "diff",
      "--no-renames",
      "--no-ext-diff",
      "--no-textconv",
      "--no-color",
      ...args,
      base,
      "--",
    ) ?? "";
  const listed = diff("--name-only", "-z") + (git("ls-files", "-z", "--others", "--exclude-standard") ?? "");
  const files = new Set(listed.split("\0").flatMap((path) => (path ? resolve(boundary, path) : [])));
  const paths = new Set([...files].flatMap((file) => lineage(pathInside(root, file) ?? "")));
  let removedWords: Set<string> | undefined;

  return {
    changesFile: (file) => files.has(realPath(file)),
    affects({ type, target, recorded, state }) {
      if (type === "path") return paths.has(typedPath(recorded) ?? "");
      if ([target, recorded].some((ref) => paths.has(parseSelector(ref).path ?? ""))) return true;
      if (state !== "gone") return false;
      // It may have left the file that the memory names long before this diff deleted it.
      removedWords ??= new Set(wordsIn(diff("--unified=0").match(/^-.*/gm)?.join("\n") ?? ""));
      return removedWords.has(nameOf(parseSelector(recorded)));
    },
  };
}
