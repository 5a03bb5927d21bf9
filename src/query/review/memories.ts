// The memories that a change touches: those that it made stale, those that were so before, and those that still hold.
import { join } from "node:path";
import { readMemories } from "../../memory/cache";
import { withCode } from "../../memory/definitions";
import { diagnoseMemories, type MemoryFinding, remedyLines } from "../../memory/doctor";
import { type Drift, Drifts } from "../../memory/drift";
import { isRetired, type StoredMemory } from "../../memory/memory";
import { memoryJson, renderBindings, renderHeading } from "../../memory/render";
import type { SavedFile } from "../../memory/saved-code";
import { selectMemories, selectRows } from "../../memory/stored";
import { Bindings } from "../../read-model/bindings";
import { type Contact, EVERY_LINE, overlaps } from "../../read-model/contact";
import { indexOf } from "../../read-model/index";
import { recall } from "../../read-model/recall";
import { parseRef } from "../../read-model/ref";
import { definitionsAt } from "../../read-model/select";
import type { Store } from "../../store/store";
import { pathInside, realPath } from "../../workspace/paths";
import type { Workspace } from "../../workspace/workspace";
import { CodeBefore, formerFiles } from "./before";
import type { Change, ChangedFile } from "./change";
import type { Remark, ReviewOptions, ReviewSection } from "./section";

interface TouchedMemory {
  memory: StoredMemory;
  /** The file of the code that brings it up. */
  path: string | undefined;
  /** It is about the changed code, and not just in a changed file itself. */
  applies: boolean;
  isMadeStale: boolean;
}

export async function checkMemories(
  workspace: Workspace,
  change: Change,
  { isPublic }: ReviewOptions,
): Promise<ReviewSection[]> {
  const hasSymbols = await readMemories(workspace, (store) =>
    store.value("SELECT 1 FROM bindings WHERE type = 'symbol' LIMIT 1"),
  );
  const former = hasSymbols ? await formerFiles(change) : new Map<string, SavedFile>();
  const found = await readMemories(workspace, (store) =>
    withCode(workspace, (code) => touchedBy(workspace, store, code, change, former)),
  );
  const touched = found.filter(({ memory }) => !isPublic || memory.scope === "shared");
  const files = new Set(touched.map(({ memory }) => memory.file));
  const { findings } = await diagnoseMemories(workspace, {
    changesFile: (file) => change.paths.has(realPath(file)),
    affects: ({ file }) => files.has(file),
  });

  const drifts = new Drifts(workspace);
  const remarks: Record<"made_stale" | "stale" | "memories", Remark[]> = { made_stale: [], stale: [], memories: [] };
  for (const each of touched) {
    const own = findings.filter(
      ({ file, problem }) => file === each.memory.file && (problem === "stale" || problem === "gone"),
    );
    const key = each.isMadeStale ? "made_stale" : own.length > 0 ? "stale" : each.applies ? "memories" : undefined;
    if (key) remarks[key].push(remarkOn(workspace, change, each, own, await drifts.of(each.memory)));
  }
  const broken = findings.filter(
    ({ problem, file }) => problem === "broken" && !(isPublic && pathInside(workspace.privateMemories ?? "", file)),
  );
  return [
    { key: "broken", title: "Broken memory files", level: "error", remarks: broken.map(brokenRemark) },
    { key: "made_stale", title: "Memories that this change made stale", level: "error", remarks: remarks.made_stale },
    { key: "stale", title: "Other stale memories that it touches", level: "error", remarks: remarks.stale },
    { key: "memories", title: "Memories on the changed code", level: "notice", remarks: remarks.memories },
  ];
}

/** Those that are recalled come first, the most specific at the top. */
function touchedBy(
  workspace: Workspace,
  store: Store,
  code: Store | undefined,
  change: Change,
  former: Map<string, SavedFile>,
): TouchedMemory[] {
  const before = new CodeBefore(workspace.root, code, change, former);
  // A memory's own file holds its triggers.
  const sources = change.files.filter(
    ({ path }) => pathInside(workspace.sharedMemories, join(workspace.root, path)) === undefined,
  );
  const contacts = sources.flatMap((file) => contactsOf(file, code, former));
  const recalled = recall(code && indexOf(workspace, code), new Bindings(store), contacts);
  const byFile = new Map(
    recalled.flatMap(({ row, path }) => selectRows(workspace, store, [row]).map(({ file }) => [file, path])),
  );
  const order = new Map([...byFile.keys()].map((file, at) => [file, at]));
  return selectMemories(workspace, store)
    .filter((memory) => !isRetired(memory))
    .flatMap((memory): TouchedMemory | never[] => {
      const affected = memory.anchors
        .map((anchor) => ({ anchor, effect: before.effectOn(memory, anchor) }))
        .filter(({ effect }) => effect !== "none");
      const outdated = affected.find(({ effect }) => effect === "outdated");
      const applies = byFile.has(memory.file) || affected.length > 0;
      if (!applies && !change.paths.has(realPath(memory.file))) return [];
      const { anchor } = outdated ?? affected[0] ?? {};
      const path = anchor?.type === "symbol" ? parseRef(anchor.target).path : byFile.get(memory.file);
      return { memory, path, applies, isMadeStale: outdated !== undefined };
    })
    .sort((a, b) => (order.get(a.memory.file) ?? order.size) - (order.get(b.memory.file) ?? order.size));
}

function contactsOf(file: ChangedFile, code: Store | undefined, former: Map<string, SavedFile>): Contact[] {
  const { path, formerPath, status, hunks } = file;
  // Lines taken from either end of a symbol leave no changed line inside it.
  const removals = hunks.flatMap(({ formerLines }) => (formerLines[1] >= formerLines[0] ? [formerLines] : []));
  const cut = former.get(formerPath)?.definitions.filter((definition) => overlaps(removals, definition)) ?? [];
  const edited: Contact = {
    how: "edited",
    path,
    lines: status === "moved" ? [EVERY_LINE] : hunks.map(({ lines }) => lines),
    symbols: code && cut.flatMap(({ qualified }) => definitionsAt(code, { path, qualified })),
    text: hunks.map(({ added }) => added).join("\n"),
    formerText: hunks.map(({ removed }) => removed).join("\n"),
  };
  return status === "moved" ? [edited, { how: "edited", path: formerPath }] : [edited];
}

function remarkOn(
  workspace: Workspace,
  change: Change,
  { memory, path }: TouchedMemory,
  findings: MemoryFinding[],
  drifts: Drift[],
): Remark {
  const file = change.files.find((changed) => changed.path === path && changed.status !== "deleted");
  // A host shows a remark beside the code only on a line that has changed.
  const start = memory.anchors.find(({ type, target }) => type === "symbol" && parseRef(target).path === path)?.line;
  const hunk = file?.hunks.find(({ lines }) => lines[1] >= (start ?? 0));
  const line = file && (hunk ? Math.min(...hunk.lines) || 1 : start);
  const bindings = renderBindings(memory);
  return {
    heading: renderHeading(memory),
    file: file ? join(workspace.root, file.path) : memory.file,
    line,
    body: memory.body,
    details: [...(bindings ? [`Bound to ${bindings}`] : []), ...new Set(findings.flatMap(remedyLines))],
    drifts,
    json: { ...memoryJson(memory), path: file?.path, line, changes: drifts, findings },
  };
}

function brokenRemark(finding: MemoryFinding): Remark {
  return { heading: finding.message, file: finding.file, details: remedyLines(finding), json: finding };
}
