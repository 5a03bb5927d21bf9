// The digest for writing to files: the memories bound there, and the functions that the new code repeats.
import { readIndex } from "../../read-model/index";
import { recall } from "../../read-model/recall";
import { yieldToOthers } from "../../workspace/environment";
import type { Workspace } from "../../workspace/workspace";
import { type Digest, type EditEvent, type HasSeen, silence } from "../event";
import { type MemoryLine, memoryLines, withBindings } from "../memory-lines";
import { Page } from "../page";
import { cloneWarnings } from "./clones";
import { contactsOf } from "./contacts";
import { type Revision, revisionsOf } from "./revisions";

export async function editDigest(workspace: Workspace, event: EditEvent, hasSeen: HasSeen): Promise<Digest> {
  const { cloneCheck, fileMemories } = workspace.config.hook;
  const revisions: Revision[] = [];
  for (const revision of revisionsOf(workspace.root, event)) {
    if (revisions.push(revision) > 1) await yieldToOthers();
  }
  if (revisions.length === 0) return silence(`no file inside ${workspace.root} is written`);
  const warnings = cloneCheck ? await cloneWarnings(workspace, revisions, event.isApplied, hasSeen) : [];
  // Nothing is awaited from here on, so two edits that arrive together cannot both show a memory.
  const page = new Page("rag-rat context for this edit");
  const addBodies = page.addMemories(fileMemories ? memoriesAt(workspace, revisions, event.isApplied, hasSeen) : []);
  for (const warning of warnings) page.add(warning);
  addBodies();
  return page.digest() ?? silence("no memory bound there, and no copy of a function, is new to this reader");
}

function memoriesAt(workspace: Workspace, revisions: Revision[], isApplied: boolean, hasSeen: HasSeen): MemoryLine[] {
  return readIndex(workspace, (index) =>
    withBindings(workspace, (bindings) => {
      const contacts = revisions.flatMap((revision) => contactsOf(index, revision, isApplied));
      return memoryLines(workspace, index, bindings, recall(index, bindings, contacts), hasSeen);
    }),
  );
}
