// `rag-rat explain --memory`: why one memory does or does not come up.
import { isPrinted, type Verdict } from "../digest/event";
import { filesAt, scopeOf } from "../digest/scope";
import { MAX_LANDINGS } from "../digest/search/landing";
import { readMemories } from "../memory/cache";
import { type Anchor, isRetired, type StoredMemory } from "../memory/memory";
import { requireMemory } from "../memory/stored";
import { EVERY_LINE, type LineRange } from "../read-model/contact";
import { type Index, readIndex } from "../read-model/index";
import { parseRef } from "../read-model/ref";
import { select } from "../read-model/select";
import { linesShown } from "../search/lines";
import { lineMatcher } from "../search/matcher";
import type { FileRead, FileUses, Search } from "../search/search";
import type { Workspace } from "../workspace/workspace";

export const ARRIVALS: Record<Verdict["arrival"], string> = {
  named: "named in a search",
  hit: "where a search lands",
  read: "read",
  edited: "edited",
  text: "by words in its text",
  session: "at a session's start",
};

const OUTCOMES: Record<Verdict["outcome"], string> = {
  body: "shown whole",
  clipped: "shown with part of its body, for lack of room",
  title: "shown by its title",
  seen: "not shown, since this reader already has it",
  overflow: "left for the next contact, for lack of room",
  edited: "not shown, since its file has changed and waits for the server or for `rag-rat index`",
};

export function describeVerdict({ arrival, binding, outcome }: Verdict): string {
  return `${OUTCOMES[outcome]} (${binding && `${binding}, `}${ARRIVALS[arrival]})`;
}

export interface MemoryExplanation {
  id: string;
  shown: boolean;
  reason: string;
}

/** `silence` is why there is no digest at all, if there is none. */
export async function explainMemory(
  workspace: Workspace,
  name: string,
  uses: FileUses,
  verdicts: Verdict[],
  silence: string | undefined,
): Promise<MemoryExplanation> {
  const memory = await readMemories(workspace, (store) => requireMemory(workspace, store, name));
  const { id } = memory;
  const verdict = verdicts.find((each) => each.id === id);
  if (verdict) return { id, shown: isPrinted(verdict.outcome), reason: describeVerdict(verdict) };
  const isOff = silence?.includes("is false in the config") || silence?.includes("RAG_RAT_OFF");
  const cause = isOff ? silence : readIndex(workspace, (index) => causeOfAbsence(index, memory, uses));
  return { id, shown: false, reason: `not shown: ${cause}` };
}

function causeOfAbsence(index: Index, memory: StoredMemory, uses: FileUses): string {
  if (isRetired(memory)) return `it is ${memory.status}, and so never recalled`;
  if (!memory.isRecalled) return "it is private, and this checkout lacks its code";
  const causes = [
    ...memory.anchors.map((anchor) => causeAt(index, anchor, uses)),
    ...memory.triggers.map((trigger) => `the trigger "${trigger}" is not searched for, and no new text brings it in`),
  ];
  return (
    causes.join("; ") || "it is bound to nothing, so it comes at a session's start, or with a search for its words"
  );
}

function causeAt(index: Index, { type, target, state }: Anchor, { searches, reads, writes }: FileUses): string {
  if (state === "gone") return `${target} is gone, and \`rag-rat memory doctor\` lists what it may have become`;
  const ref = type === "symbol" ? parseRef(target) : undefined;
  const path = ref?.path ?? target;
  const symbols = ref ? select(index.code, ref).map((symbol) => index.disk.estimate(symbol)) : [];
  const spans = ref ? symbols.map(({ startLine, endLine }): LineRange => [startLine, endLine]) : [EVERY_LINE];
  const linesOf = (uses: FileRead[]): LineRange[] =>
    uses
      .filter((use) => filesAt(index, use, "any").includes(path))
      .flatMap((use) => linesShown(use, () => index.disk.lines(path).length));
  const misses = [
    ...(linesOf(reads).length > 0 ? [`only lines ${describeRanges(linesOf(reads))} of that file are read`] : []),
    ...(linesOf(writes).length > 0 ? ["what is written to that file lies elsewhere"] : []),
    ...(index.disk.lines(path).length > 0 ? searches.map((search) => missOf(index, search, path, spans)) : []),
  ];
  const place = ref ? `${target} is at lines ${describeRanges(spans)}` : `it is bound to ${target}`;
  return `${place}, and ${[...new Set(misses)].join(", and ") || "nothing there is named, read or changed"}`;
}

function missOf({ workspace, disk }: Index, search: Search, path: string, spans: LineRange[]): string {
  if (!scopeOf(workspace.root, search)?.holds(path)) return "the search's paths and filters leave that file out";
  const matcher = search.isInverted ? undefined : lineMatcher(search);
  if (!matcher) return "the search is of a kind that cannot be tried beforehand";
  return spans.some(([first, last]) =>
    disk
      .lines(path)
      .slice(first - 1, last)
      .some((line) => matcher(line)),
  )
    ? `the search lands there, but is too broad to mean it: its words are common, or it lands on over ${MAX_LANDINGS} places with memories`
    : "the search neither names it nor matches a line of it";
}

export function describeRanges(ranges: LineRange[]): string {
  return ranges.map(([first, last]) => `${first}-${last === EVERY_LINE[1] ? "end" : last}`).join(", ");
}
