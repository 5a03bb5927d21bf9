// Asks git which files have uncommitted changes, for the session digest.
import { join } from "node:path";
import { readUncommitted, writeUncommitted } from "../store/uncommitted";
import { askGit } from "../workspace/git";
import { isWithin, pathInside } from "../workspace/paths";
import type { Workspace } from "../workspace/workspace";
import type { Scopes } from "./list-files";

const STATUS = "--porcelain -z --branch --no-ahead-behind --no-renames --untracked-files=all --";
const TIMEOUT_MS = 20_000;

export async function noteUncommitted(workspace: Workspace, scopes: Scopes): Promise<void> {
  const { checkout, root } = workspace;
  if (!checkout) return;
  const status = await askGit(
    root,
    ["status", ...STATUS.split(" "), ...scopes.map((scope) => scope || ".")],
    TIMEOUT_MS,
  );
  if (!status) return;
  const [branch, ...entries] = new TextDecoder().decode(status).split("\0").slice(0, -1);
  // Before the first commit everything is uncommitted, which says nothing about the work in progress.
  if (branch?.startsWith("## No commits yet")) return;
  const changed = entries.flatMap((entry) => pathInside(root, join(checkout.top, entry.slice(3))) ?? []);
  const elsewhere = readUncommitted(workspace).filter((path) => !scopes.some((scope) => isWithin(path, scope)));
  // New memories are uncommitted too, and nothing is bound to them.
  writeUncommitted(workspace, [...elsewhere, ...changed.filter((path) => !path.includes(".rag-rat/"))]);
}
