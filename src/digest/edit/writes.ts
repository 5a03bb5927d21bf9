// What a shell command that writes files brings to a digest.
import type { FileWrite } from "../../search/search";
import type { Workspace } from "../../workspace/workspace";
import { writtenBy } from "../files";
import type { Finder } from "../findings";
import { tieItems } from "./ties";

/** Text says why there is nothing to look for. */
export async function writeFinder(
  { config }: Workspace,
  writes: FileWrite[],
  isApplied: boolean,
): Promise<Finder | string> {
  const { fileMemories, syncComments } = config.hook;
  if (!fileMemories && !syncComments) return "hook.file_memories and hook.sync_comments are false in the config";
  const { lineMatcher } = writes.some(({ pattern }) => pattern) ? await import("../../search/matcher") : {};
  return (index, bindings) => {
    const written = writtenBy(index, writes, isApplied, lineMatcher);
    const places = written.flatMap(({ path, lines, areLinesKnown }) => {
      if (!areLinesKnown) return { path, lines: [] };
      return lines.length > 0 ? { path, lines } : [];
    });
    return {
      contacts: bindings && fileMemories ? written : [],
      items: syncComments ? tieItems(index, places) : [],
      ifSilent: "no memory is bound to what is written",
    };
  };
}
