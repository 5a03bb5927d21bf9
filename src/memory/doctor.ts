// What is wrong with the memories, and what to do about each thing.
import type { Store } from "../store/store";
import { oneLine, plural } from "../workspace/text";
import type { Workspace } from "../workspace/workspace";
import { readMemories } from "./cache";
import { type Candidate, candidatesFor } from "./candidates";
import { withCode } from "./definitions";
import type { Selection } from "./diff";
import { type Drift, Drifts, renderDrifts } from "./drift";
import { folderOf, leadsOutside, memoryScopesOf, shownPath } from "./files";
import { IDENTICAL } from "./imprint";
import { type Anchor, isRetired, type StoredMemory } from "./memory";
import { outOfSight } from "./out-of-sight";
import { renderAnchor, renderHeading } from "./render";
import { problemsIn, selectMemories } from "./stored";

/** The gravest first. */
const PROBLEMS = ["broken", "gone", "stale", "misspelt", "ambiguous", "relocated"] as const;

export interface MemoryFinding {
  problem: (typeof PROBLEMS)[number];
  /** Absolute. */
  file: string;
  id?: string;
  /** What is wrong, on one line. */
  message: string;
  remedy?: string;
  anchor?: Anchor;
  candidates?: Candidate[];
  /** How a stale anchor's code has changed, where that was asked for. */
  changes?: Drift[];
}

export interface Diagnosis {
  checked: number;
  findings: MemoryFinding[];
  /** A file is broken, or an anchor is gone. */
  failed: boolean;
  /** About memories that could not be checked. */
  notes: string[];
}

/** Searching for candidates takes a while, and nobody works through more than these at once. */
const MAX_WITH_CANDIDATES = 200;
const MAX_DIFF_LINES = 20;

/** Of all memories, unless some are selected. The first `diffs` stale anchors get theirs. */
export async function diagnoseMemories(workspace: Workspace, selection?: Selection, diffs = 0): Promise<Diagnosis> {
  const { all, problems } = await readMemories(workspace, (store) => ({
    all: selectMemories(workspace, store),
    problems: problemsIn(workspace, store),
  }));
  const byId = Map.groupBy(all, ({ id }) => id);
  const memories = all.filter((memory) => !selection || selection.affects(memory));
  const findings: MemoryFinding[] = [
    ...linkedFolders(workspace),
    ...problems.flatMap((broken) =>
      !selection || selection.changesFile(broken.file) ? { problem: "broken" as const, ...broken } : [],
    ),
    ...memories.flatMap((memory) => [
      ...fileFindings(workspace, memory, byId.get(memory.id) ?? []),
      ...(isRetired(memory) ? [] : anchorFindings(memory)),
    ]),
  ].sort((a, b) => PROBLEMS.indexOf(a.problem) - PROBLEMS.indexOf(b.problem));
  const byFile = new Map(memories.map((memory) => [memory.file, memory]));
  withCode(workspace, (code) => code && addCandidates(code, findings, byFile));
  const drifts = new Drifts(workspace);
  for (const finding of findings.filter(({ problem }) => problem === "stale").slice(0, diffs)) {
    const [memory, anchor] = [byFile.get(finding.file), finding.anchor];
    if (memory && anchor) finding.changes = await drifts.of({ ...memory, anchors: [anchor] });
  }
  const failed = findings.some(({ problem }) => problem === "broken" || problem === "gone");
  return { checked: memories.length, findings, failed, notes: [...outOfSight(workspace), ...uncheckedNote(memories)] };
}

function uncheckedNote(memories: StoredMemory[]): string[] {
  const count = memories.filter(({ anchors }) => anchors.some(({ state }) => state === "unchecked")).length;
  return count > 0
    ? [`Not checked: the code of ${plural(count, "memory", "memories")} lies outside the sparse checkout.`]
    : [];
}

function linkedFolders(workspace: Workspace): MemoryFinding[] {
  return memoryScopesOf(workspace)
    .filter((scope) => leadsOutside(workspace, scope))
    .map((scope) => {
      const file = folderOf(workspace, scope);
      const message = `${shownPath(workspace, file)} is not read: a link leads it out of the repository, or into its git directory.`;
      return { problem: "broken", file, message, remedy: "Replace the link with a folder." };
    });
}

function fileFindings(workspace: Workspace, memory: StoredMemory, sameId: StoredMemory[]): MemoryFinding[] {
  const { file, id } = memory;
  const findings = memory.warnings.map((message): MemoryFinding => ({ problem: "misspelt", file, id, message }));
  if (memory.isConflicted) {
    const message = `${shownPath(workspace, file)} has merge-conflict markers: two branches confirmed it. It is still recalled.`;
    findings.unshift({
      problem: "broken",
      file,
      id,
      message,
      remedy: `If it holds for the merged code: rag-rat memory confirm ${id}`,
    });
  }
  const other = sameId.find((copy) => copy !== memory);
  if (!other) return findings;
  const message = `${shownPath(workspace, file)} has the id ${id}, and so has ${shownPath(workspace, other.file)}.`;
  return [{ problem: "broken", file, id, message, remedy: "Give one of them another id." }, ...findings];
}

function anchorFindings(memory: StoredMemory): MemoryFinding[] {
  const { id, file, scope, status, anchors } = memory;
  const finding = (
    problem: MemoryFinding["problem"],
    about: string,
    remedy: string,
    anchor?: Anchor,
  ): MemoryFinding => {
    return { problem, file, id, message: `${renderHeading(memory)}: ${about}`, remedy, anchor };
  };
  const confirm = `rag-rat memory confirm ${id}`;
  const reread = `If it still holds: ${confirm}. If not, edit or retire it.`;
  const findings = [...Map.groupBy(anchors, ({ recorded }) => recorded)].flatMap(([recorded, [anchor, ...others]]) => {
    if (!anchor) return [];
    const from = anchors.length > 1 ? ` --from ${Bun.$.escape(recorded)}` : "";
    const rebind = `rag-rat memory rebind ${id}${from} --${anchor.type} ${anchor.type.toUpperCase()}`;
    if (others.length > 0)
      return finding("ambiguous", `${recorded} fits several symbols`, `Choose one: ${rebind}`, anchor);
    // A private memory's code may be on another branch.
    if (anchor.state === "current" || anchor.state === "unchecked" || (anchor.state === "gone" && scope === "private"))
      return [];
    const remedies = {
      gone: `Run ${rebind}, or rag-rat memory retire ${id}.${anchor.type === "path" ? " A move is followed once it is staged." : ""}`,
      stale: reread,
      relocated: `It is followed. To record the new place: ${confirm}`,
    };
    return finding(anchor.state, renderAnchor(anchor), remedies[anchor.state], anchor);
  });
  const isMarked = status === "stale" && memory.isRecalled && !findings.some(({ problem }) => problem === "stale");
  return isMarked ? [...findings, finding("stale", "marked stale", reread)] : findings;
}

function addCandidates(code: Store, findings: MemoryFinding[], byFile: Map<string, StoredMemory>): void {
  for (const finding of findings.filter(({ problem }) => problem === "gone").slice(0, MAX_WITH_CANDIDATES)) {
    const memory = byFile.get(finding.file);
    if (memory && finding.anchor) finding.candidates = candidatesFor(code, memory, finding.anchor);
  }
}

/** What a gone anchor may have become, and what to do. */
export function remedyLines({ remedy, candidates = [] }: MemoryFinding): string[] {
  const lines = candidates.map(({ target, line, likeness }) => {
    const facts = [line && `line ${line}`, likeness && (likeness === IDENTICAL ? "same code" : `${likeness}% alike`)];
    const note = facts.filter(Boolean).join(", ");
    return `candidate ${target}${note && ` (${note})`}`;
  });
  return [...lines, ...(remedy ? [remedy] : [])].map(oneLine);
}

export function renderDiagnosis({ checked, findings, notes }: Diagnosis, limit = Number.POSITIVE_INFINITY): string {
  const lines = findings
    .slice(0, limit)
    .flatMap((finding) => [
      `${finding.problem}: ${oneLine(finding.message)}`,
      ...[...remedyLines(finding), ...renderDrifts(finding.changes ?? [], MAX_DIFF_LINES)].map((line) => `  ${line}`),
    ]);
  const counts = [...Map.groupBy(findings, ({ problem }) => problem)].map(
    ([problem, all]) => `${all.length} ${problem}`,
  );
  const cut = findings.length > limit ? ` The first ${limit} are shown.` : "";
  return [
    ...lines,
    ...notes.map(oneLine),
    `${plural(checked, "memory", "memories")} checked: ${counts.join(", ") || "no problems"}.${cut}`,
  ].join("\n");
}
