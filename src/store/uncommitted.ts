// The files with uncommitted changes, as the indexer last saw them. The hook cannot ask git, since it starts no process.
import { join } from "node:path";
import { textOf } from "../workspace/files";
import { indexDirectoryOf, type State } from "../workspace/site";
import { writeAtomically } from "../workspace/write";

/** With more, the list says little about what is being worked on. */
const MAX_PATHS = 500;

export function readUncommitted(site: State): string[] {
  return textOf(listPath(site))?.split("\0").filter(Boolean) ?? [];
}

export function writeUncommitted(site: State, paths: string[]): void {
  const text = paths.toSorted().slice(0, MAX_PATHS).join("\0");
  if (text !== (textOf(listPath(site)) ?? "")) writeAtomically(listPath(site), text, 0o600);
}

function listPath(site: State): string {
  return join(indexDirectoryOf(site), "uncommitted");
}
