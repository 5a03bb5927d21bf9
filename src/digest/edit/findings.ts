// What an edit brings to a digest: the code that it meets, what else it obliges, and the functions that it repeats.
import { copiesIn, describeCopy } from "../../query/change/copies";
import { withNearby } from "../../query/change/nearby";
import type { Revisions } from "../../query/change/revision";
import { changedPlacesOf } from "../../query/change/ties";
import { readIndex } from "../../read-model/index";
import { refOf } from "../../read-model/ref";
import { yieldToOthers } from "../../workspace/environment";
import type { Workspace } from "../../workspace/workspace";
import type { EditEvent, HasSeen, Item } from "../event";
import type { Finder } from "../findings";
import { callerItems } from "./callers";
import { contactsOf } from "./contacts";
import { revisionsOf } from "./revisions";
import { tieItems } from "./ties";

const MAX_COPIES = 4;
const MAX_COMPARED = 300;

/** Text says why there is nothing to look for. */
export async function editFinder(workspace: Workspace, event: EditEvent, hasSeen: HasSeen): Promise<Finder | string> {
  const { cloneCheck, fileMemories, affectedCallers, syncComments } = workspace.config.hook;
  if (!cloneCheck && !fileMemories && !affectedCallers && !syncComments) {
    return "hook.clone_check, hook.file_memories, hook.affected_callers and hook.sync_comments are false in the config";
  }
  const revisions: Revisions = { files: [], isApplied: event.isApplied };
  const { files } = revisions;
  for (const revision of revisionsOf(workspace.root, event)) {
    if (files.push(readIndex(workspace, (index) => withNearby(index, revision))) > 1) await yieldToOthers();
  }
  if (files.length === 0) return `no file inside ${workspace.root} is written`;
  const copies = cloneCheck ? await copyItems(workspace, revisions, hasSeen) : [];
  return (index, bindings) => ({
    contacts: bindings && fileMemories ? files.flatMap((revision) => contactsOf(index, revision, event.isApplied)) : [],
    items: [
      ...(affectedCallers ? callerItems(index, revisions, hasSeen) : []),
      ...(syncComments ? tieItems(index, changedPlacesOf(revisions)) : []),
      ...copies,
    ],
    ifSilent:
      "no memory bound there, no affected caller, no tied place and no copy of a function is new to this reader",
  });
}

async function copyItems(workspace: Workspace, revisions: Revisions, hasSeen: HasSeen): Promise<Item[]> {
  const items: Item[] = [];
  for await (const copy of copiesIn(workspace, revisions, MAX_COMPARED)) {
    const key = `clone ${copy.written.path} ${copy.written.name} ${refOf(copy.twin)}`;
    if (!hasSeen(key)) items.push({ key, lane: "clones", text: `- ${describeCopy(copy, revisions.files.length > 1)}` });
    if (items.length === MAX_COPIES) break;
  }
  return items;
}
