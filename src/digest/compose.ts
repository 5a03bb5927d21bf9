// The one composer, behind both the listener and the fallback.
import type { Bindings } from "../read-model/bindings";
import { type Index, readIndex } from "../read-model/index";
import { recall } from "../read-model/recall";
import type { FileUses } from "../search/search";
import type { Workspace } from "../workspace/workspace";
import { type Digest, type HasSeen, type HookEvent, silence, type ToolEvent } from "./event";
import { readFindings } from "./files";
import type { Finder, Findings } from "./findings";
import { layOut } from "./layout";
import { MAX_MEMORIES, type Mention, memoryLane, withBindings } from "./memory-lines";
import { ruleFinder } from "./rules/findings";
import { fileUsesOf } from "./uses";

const SUBJECTS = { search: "search", read: "file", edit: "edit" };

export async function compose(workspace: Workspace, event: HookEvent, hasSeen: HasSeen): Promise<Digest> {
  if (event.kind === "session") {
    if (!workspace.config.hook.sessionDigest) return silence("hook.session_digest is false in the config");
    return (await import("./session")).sessionDigest(workspace, event, hasSeen);
  }
  const uses = await fileUsesOf(event);
  const isEdit = event.kind === "edit" || uses.writes.length > 0;
  const kind = isEdit ? "edit" : uses.searches.length === 0 && uses.reads.length > 0 ? "read" : "search";
  const parts = await findersOf(workspace, event, uses, hasSeen);
  const finders = parts.filter((part) => typeof part !== "string");
  if (finders.length === 0)
    return { ...silence(parts.join("; ") || "the command searches no files, and reads or writes none"), kind };
  // Nothing is awaited from here on, so two events that arrive together cannot both show a memory.
  return readIndex(workspace, (index) =>
    withBindings(workspace, (bindings) => {
      const findings = finders.map((find) => find(index, bindings));
      const memories = bindings && memoryLane(index, bindings, mentionsIn(index, bindings, findings), hasSeen);
      const [groups, items] = [
        findings.flatMap((each) => each.groups ?? []),
        findings.flatMap((each) => each.items ?? []),
      ];
      const digest = layOut(
        `rag-rat context for this ${SUBJECTS[kind]}`,
        { memories, groups, items },
        hasSeen,
      ).digest();
      const marks = findings.flatMap((each) => each.marks ?? []);
      if (digest.context !== null) return { ...digest, kind, marks };
      const keys = [...items, ...groups.flatMap(({ symbols }) => symbols)].map(({ key }) => key);
      const isSeen = keys.some(hasSeen) || digest.verdicts.some(({ outcome }) => outcome === "seen");
      const reasons = isSeen
        ? ["this reader has already been shown all that matches"]
        : [...parts.filter((part) => typeof part === "string"), ...findings.map(({ ifSilent }) => ifSilent)];
      return { ...digest, kind, marks, reason: reasons.join("; ") };
    }),
  );
}

/** For each thing that the event does: what looks into it, or else why nothing does. */
async function findersOf(
  workspace: Workspace,
  event: ToolEvent,
  { searches, reads, writes }: FileUses,
  hasSeen: HasSeen,
): Promise<(Finder | string)[]> {
  const { grep, fileMemories, ruleFiles, partnerFiles } = workspace.config.hook;
  const parts: (Finder | string)[] = [];
  const isApplied = event.kind === "shell" && event.isApplied === true;
  const patch = writes.flatMap((write) => write.patch ?? []).join("\n");
  const edit: ToolEvent = patch ? { ...event, kind: "edit", edit: { patch }, isApplied } : event;
  if (edit.kind === "edit") parts.push(await (await import("./edit/findings")).editFinder(workspace, edit, hasSeen));
  const others = writes.filter((write) => !write.patch);
  if (others.length > 0) parts.push(await (await import("./edit/writes")).writeFinder(workspace, others, isApplied));
  if (searches.length > 0) {
    const search = grep && (await import("./search/findings")).searchFinder(workspace, searches);
    parts.push(search || "hook.grep is false in the config");
  }
  if (reads.length > 0) {
    const read: Finder = (index, bindings) => readFindings(index, bindings ? reads : []);
    parts.push(fileMemories ? read : "hook.file_memories is false in the config");
  }
  const edited = event.kind === "edit" ? (await import("./edit/revisions")).editedPaths(workspace.root, event) : [];
  if (ruleFiles && edited.length + reads.length + writes.length > 0)
    parts.push(ruleFinder(event, { reads, writes, edited }, hasSeen));
  if (partnerFiles && edited.length + writes.length > 0)
    parts.push((await import("./partners")).partnerFinder(edited, writes, hasSeen));
  return parts;
}

function mentionsIn(index: Index, bindings: Bindings, findings: Findings[]): Mention[] {
  const recalled = recall(
    index,
    bindings,
    findings.flatMap(({ contacts }) => contacts),
  );
  const mentions: Mention[] = recalled.map((each) => ({ ...each, arrival: each.how }));
  // Text matches only fill the places that are free before dedupe, or each repeat would bring a weaker one.
  for (const bound of mentions.length < MAX_MEMORIES ? findings.flatMap((each) => each.byText?.() ?? []) : []) {
    const isNew = mentions.every(({ row }) => row !== bound.row);
    if (isNew && mentions.length < MAX_MEMORIES) mentions.push({ ...bound, arrival: "text", withBody: false });
  }
  return mentions;
}
