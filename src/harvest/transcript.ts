// Sessions that are kept as files with a JSON record on each line.
import { closeSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { type Message, parseMessage } from "../listener/message";
import { errorCode } from "../workspace/errors";
import { entriesOf } from "../workspace/files";
import type { Found, Harvest } from "./harvest";

/** What a host's reader does with one session. */
export interface Transcript {
  /** The directory of the records from here on. Whether it is this repository's. */
  enter(directory: unknown): boolean;
  /** It is dropped outside this repository. */
  add(kind: Found["kind"], at: Found["at"], text: string): void;
  /** The rest is of no interest. */
  stop(): void;
}

export interface TranscriptFormat<Line> {
  /** Matches each `type` that the host is known to write. */
  types: RegExp;
  /** Gives what is called for each record. That may throw at one of another shape. */
  reader(transcript: Transcript): (record: Line) => void;
}

/** A message's text, or its parts, of which only some are text. */
export type Content = string | { text?: string }[];

const CHUNK_BYTES = 256 << 10;
/** A longer line counts as torn. */
const MAX_LINE_BYTES = 16 << 20;

/** Left to itself, the collector lets a hundred megabytes of parsed records pile up. */
const COLLECT_EVERY_BYTES = 16 << 20;

let buffer: Buffer | undefined;
let uncollectedBytes = 0;

export function readTranscript<Line>(
  harvest: Harvest,
  file: string,
  source: string,
  format: TranscriptFormat<Line>,
): void {
  let [isInside, wasInside, isStopped, torn, unknown] = [false, false, false, 0, 0];
  const read = format.reader({
    enter(directory) {
      isInside = harvest.repository.holds(directory);
      wasInside ||= isInside;
      return isInside;
    },
    add(kind, at, text) {
      if (isInside) harvest.add({ kind, at, text, source });
    },
    stop() {
      isStopped = true;
    },
  });
  const isUnderstood = (record: Message): boolean => {
    try {
      read(record as Line);
      return format.types.test(String(record.type ?? ""));
    } catch {
      return false;
    }
  };
  try {
    for (const line of linesOf(file)) {
      const record = line === undefined ? undefined : parseMessage(line.trim());
      if (!record) torn += Number(line?.trim() !== "");
      else if (!isUnderstood(record)) unknown++;
      if (isStopped) break;
    }
  } catch (error) {
    harvest.problems.push(`${file} cannot be read (${errorCode(error)}).`);
  }
  if (!wasInside) return;
  harvest.skipped.torn += torn;
  harvest.skipped.unknown += unknown;
}

/** Undefined stands for a line that is too long. */
function* linesOf(file: string): Generator<string | undefined> {
  buffer ??= Buffer.allocUnsafe(MAX_LINE_BYTES + CHUNK_BYTES);
  const descriptor = openSync(file, "r");
  try {
    let [kept, isTooLong] = [0, false];
    for (let size = 1; size > 0; ) {
      size = readSync(descriptor, buffer, kept, CHUNK_BYTES, null);
      collectAfter(size);
      const bytes = buffer.subarray(0, kept + size);
      let start = 0;
      for (let end = size > 0 ? bytes.indexOf(10, kept) : kept; end >= 0; end = bytes.indexOf(10, start)) {
        yield isTooLong ? undefined : bytes.toString("utf8", start, end);
        [start, isTooLong] = [end + 1, false];
      }
      kept = Math.max(0, bytes.length - start);
      if (kept > MAX_LINE_BYTES) [kept, isTooLong] = [0, true];
      else if (start > 0 && kept > 0) buffer.copyWithin(0, start, bytes.length);
    }
  } finally {
    closeSync(descriptor);
  }
}

function collectAfter(bytes: number): void {
  uncollectedBytes += bytes;
  if (uncollectedBytes < COLLECT_EVERY_BYTES) return;
  Bun.gc(true);
  uncollectedBytes = 0;
}

export function textOfContent(content: Content): string {
  return typeof content === "string" ? content : content.flatMap(({ text }) => text ?? []).join("\n");
}

/** The paths of the regular files in a folder whose names end so, and of those down to `depth` folders below it. */
export function filesIn(folder: string, ending: string, depth = 0): string[] {
  return entriesOf(folder).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isFile()) return entry.name.endsWith(ending) ? path : [];
    return depth > 0 ? filesIn(path, ending, depth - 1) : [];
  });
}

/** How Claude Code and Qwen Code name a project's folder. Many directories give the same name. */
export function mangled(directory: string): string {
  return directory.replace(/[^a-zA-Z0-9]/g, "-").slice(0, 200);
}

/** The folders whose sessions may have begun in the repository, or above it. */
export function mangledFolders({ repository }: Harvest, projects: string): string[] {
  const tops = repository.tops.map((top) => mangled(top).toLowerCase());
  const isNear = (name: string): boolean => tops.some((top) => name.startsWith(top) || top.startsWith(name));
  return entriesOf(projects).flatMap(({ name }) => (isNear(name.toLowerCase()) ? join(projects, name) : []));
}
