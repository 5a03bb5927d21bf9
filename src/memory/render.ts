// Memories as text, for people and agents alike.
import type { Site } from "../workspace/site";
import { oneLine } from "../workspace/text";
import type { Created } from "./create";
import { shownPath } from "./files";
import type { Anchor, AnchorState, StoredMemory } from "./memory";
import type { Saved } from "./save";

/** For scripts. */
export function memoryJson({ fingerprints: _, warnings: __, isConflicted: ___, ...memory }: StoredMemory): object {
  return memory;
}

const STATE_NOTES: Partial<Record<AnchorState, string>> = {
  stale: "code changed since",
  gone: "gone",
  unchecked: "outside the sparse checkout",
};

export function renderAnchor({ type, target, state, recorded, line }: Anchor): string {
  const place = type === "symbol" && line !== undefined ? target.replace("::", `:${line} `) : target;
  const hasMoved = target !== recorded && (state === "relocated" || recorded.includes("::"));
  const notes = [STATE_NOTES[state], hasMoved && `was ${recorded}`].filter(Boolean);
  return oneLine(notes.length > 0 ? `${place} (${notes.join("; ")})` : place);
}

export function renderHeading({ id, kind, status, scope, title }: StoredMemory): string {
  const labels = [kind, ...(status === "active" ? [] : [status]), ...(scope === "private" ? [scope] : [])];
  return oneLine(`${id} [${labels.join(", ")}] ${title}`);
}

export function renderBindings({ anchors, triggers }: StoredMemory): string {
  return [...anchors.map(renderAnchor), ...triggers.map((trigger) => `"${oneLine(trigger)}"`)].join(", ");
}

/** The heading, and what it is bound to below it. */
export function renderSummary(memory: StoredMemory): string {
  return [renderHeading(memory), renderBindings(memory)].filter(Boolean).join("\n  ");
}

/** What a command or tool answers after a write. `verb` is such as "Added". */
export function renderSaved(site: Site, verb: string, { memory, isIndexed }: Saved): string {
  const note = isIndexed ? "" : "\nThe index cannot be written from here; the server will index the file.";
  return `${verb} ${renderSummary(memory)}\n  in ${shownPath(site, memory.file)}${note}`;
}

/** Continues what `renderSaved` says of a new memory. */
export function renderSimilar({ similar }: Created): string {
  if (similar.length === 0) return "";
  const lines = similar.map((memory) => `\n  ${renderHeading(memory)}`);
  return `\nSimilar to:${lines.join("")}\nIf one says the same, keep the better and retire the other.`;
}

/** `changes` are lines about what has become of its code. */
export function renderMemory(site: Site, memory: StoredMemory, changes: string[]): string {
  const facts = [
    ...memory.anchors.map((anchor) => [anchor.type, renderAnchor(anchor)]),
    ["triggers", memory.triggers.join(", ")],
    ["tags", memory.tags.join(", ")],
    ["confidence", memory.confidence],
    ["source", memory.source],
    ["file", shownPath(site, memory.file)],
  ].flatMap(([label, value]) => (value ? [`${label}: ${oneLine(value)}`] : []));
  return [[renderHeading(memory), ...facts].join("\n"), memory.body, changes.join("\n")].filter(Boolean).join("\n\n");
}
