// What an edit brings to a digest: the code that it meets, and the functions that the new code repeats.
import { yieldToOthers } from "../../workspace/environment";
import type { Workspace } from "../../workspace/workspace";
import type { EditEvent, HasSeen } from "../event";
import type { Finder } from "../findings";
import { cloneWarnings } from "./clones";
import { contactsOf } from "./contacts";
import { type Revision, revisionsOf } from "./revisions";

/** Text says why there is nothing to look for. */
export async function editFinder(workspace: Workspace, event: EditEvent, hasSeen: HasSeen): Promise<Finder | string> {
  const { cloneCheck, fileMemories } = workspace.config.hook;
  if (!cloneCheck && !fileMemories) return "hook.clone_check and hook.file_memories are false in the config";
  const revisions: Revision[] = [];
  for (const revision of revisionsOf(workspace.root, event)) {
    if (revisions.push(revision) > 1) await yieldToOthers();
  }
  if (revisions.length === 0) return `no file inside ${workspace.root} is written`;
  const items = cloneCheck ? await cloneWarnings(workspace, revisions, event.isApplied, hasSeen) : [];
  return (index, bindings) => ({
    contacts:
      bindings && fileMemories ? revisions.flatMap((revision) => contactsOf(index, revision, event.isApplied)) : [],
    items,
    ifSilent: "no memory bound there, and no copy of a function, is new to this reader",
  });
}
