// An edit, as the text of each file before and after it. The disk has one of the two, and the edit gives the other.
import { resolve } from "node:path";
import { diffArrays } from "diff";
import { type Revision, versionOf } from "../../query/change/revision";
import { EVERY_LINE, type LineRange } from "../../read-model/contact";
import { readInside } from "../../workspace/boundary";
import { decodeText } from "../../workspace/text";
import type { EditEvent, Replacement } from "../event";
import { ownPath } from "../scope";
import { applyHunks, parsePatch } from "./patch";

const MAX_FILES = 32;
/** Of all the files of one edit, and again of what it makes of them. */
const MAX_TEXT_BYTES = 1 << 20;
/** What the replacements of one call may scan. */
const MAX_REPLACED_BYTES = 32 << 20;
/** With more lines changed, all from the first of them to the last count. */
const MAX_DIFF_LINES = 200;

interface FileEdit {
  path: string;
  movedTo?: string;
  /** What it takes out without a trace, by which its place could be found. */
  deleted?: string;
  /** Gives the other version from the one on disk. */
  derive(onDisk: string): string | undefined;
}

export function* revisionsOf(root: string, event: EditEvent): Generator<Revision> {
  let bytesLeft = MAX_TEXT_BYTES;
  for (const change of fileEditsOf(event).slice(0, MAX_FILES)) {
    const from = ownPath(root, resolve(event.cwd, change.path));
    const to = change.movedTo === undefined ? from : ownPath(root, resolve(event.cwd, change.movedTo));
    if (!from || !to) continue;
    const bytes = readInside(root, event.isApplied ? to : from, bytesLeft)?.bytes;
    const onDisk = bytes ? decodeText(bytes) : "";
    let derived = change.derive(onDisk);
    if (derived && derived.length > bytesLeft) derived = undefined;
    bytesLeft -= Math.max(onDisk.length, derived?.length ?? 0);
    const [was, is] = event.isApplied ? [derived, onDisk] : [onDisk, derived];
    const whole = "content" in event.edit && event.isApplied ? [EVERY_LINE] : [];
    const [before, after] = [versionOf(from, was), versionOf(to, is)];
    [before.changed, after.changed] =
      was === undefined || is === undefined ? [[], whole] : changedLines(before.lines, after.lines);
    yield { before: { ...before, fragments: change.deleted }, after };
  }
}

/** The stored paths of the files that it writes. */
export function editedPaths(root: string, event: EditEvent): string[] {
  const changes = fileEditsOf(event).slice(0, MAX_FILES);
  return changes.flatMap(({ path, movedTo = path }) => ownPath(root, resolve(event.cwd, movedTo)) ?? []);
}

function fileEditsOf({ edit, isApplied }: EditEvent): FileEdit[] {
  if ("content" in edit) return [{ path: edit.path, derive: () => (isApplied ? undefined : plain(edit.content)) }];
  if ("replacements" in edit) {
    const deleted = edit.replacements.flatMap(({ oldText, newText }) => (newText.trim() ? [] : oldText)).join("\n");
    return [{ path: edit.path, deleted, derive: (text) => (isApplied ? undo : replace)(text, edit.replacements) }];
  }
  return parsePatch(edit.patch).map(({ action, path, movedTo, hunks }) => ({
    path,
    movedTo,
    derive(text) {
      if (action === "Update") return applyHunks(text, hunks, isApplied ? "undo" : "do");
      if (action === "Add") return isApplied ? "" : applyHunks("", hunks, "do");
      return isApplied ? undefined : "";
    },
  }));
}

/** As `decodeText` would read it back. */
function plain(text: string): string {
  return text.replace(/^\ufeff/, "").replaceAll("\r\n", "\n");
}

/** Undefined where the tool would refuse: the old text is missing, or stands twice. */
function replace(original: string, replacements: Replacement[]): string | undefined {
  let text = original;
  let scanned = 0;
  for (const { oldText, newText, everywhere } of replacements) {
    if (oldText === "" && text !== "") return undefined;
    const parts = oldText === "" ? ["", ""] : text.split(plain(oldText));
    if (parts.length < 2 || (parts.length > 2 && !everywhere)) return undefined;
    scanned += text.length;
    if (scanned > MAX_REPLACED_BYTES || (parts.length - 1) * newText.length > MAX_TEXT_BYTES) return undefined;
    text = parts.join(plain(newText));
  }
  return text;
}

function undo(text: string, replacements: Replacement[]): string | undefined {
  const reversed = replacements.map((each) => ({ ...each, oldText: each.newText, newText: each.oldText }));
  return replace(text, reversed.reverse());
}

function changedLines(was: string[], is: string[]): [removed: LineRange[], added: LineRange[]] {
  const shorter = Math.min(was.length, is.length);
  let [head, tail] = [0, 0];
  while (head < shorter && was[head] === is[head]) head++;
  while (head + tail < shorter && was[was.length - 1 - tail] === is[is.length - 1 - tail]) tail++;
  const [old, fresh] = [was.slice(head, was.length - tail), is.slice(head, is.length - tail)];
  const runs = (old.length > 0 && fresh.length > 0 && diffArrays(old, fresh, { maxEditLength: MAX_DIFF_LINES })) || [
    { count: old.length, removed: true, added: false },
    { count: fresh.length, removed: false, added: true },
  ];

  const removed: LineRange[] = [];
  const added: LineRange[] = [];
  let [wasLine, isLine, isInChange] = [head, head, false];
  for (const run of runs.filter(({ count }) => count > 0)) {
    const differs = run.added || run.removed;
    if (differs && !isInChange) {
      removed.push([wasLine + 1, wasLine]);
      added.push([isLine + 1, isLine]);
    }
    isInChange = differs;
    if (!run.added) wasLine += run.count;
    if (!run.removed) isLine += run.count;
    if (differs) [(removed.at(-1) as LineRange)[1], (added.at(-1) as LineRange)[1]] = [wasLine, isLine];
  }
  return [removed, added];
}
