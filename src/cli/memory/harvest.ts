// `rag-rat memory harvest`. It keeps no state: where a page ended is in the command that it prints.
import { type Entry, Harvest } from "../../harvest/harvest";
import { Repository } from "../../harvest/repository";
import { HOSTS } from "../../install/hosts";
import { UsageError } from "../../workspace/errors";
import { oneLine, plural } from "../../workspace/text";
import { inertJson } from "../../workspace/visible";
import type { Call, Command } from "../command";
import { printLines, warn } from "../output";

/** Hosts cut a command's output short, some from 10,000 characters on. */
const PAGE_CHARS = 9000;

/** A place in the order of entries: a time, and a hash that parts those of one millisecond. */
type Cursor = Pick<Entry, "atMs" | "hash">;

export const harvest: Command = {
  flags: {
    all: { help: "Everything, not just one page" },
    before: { value: "CURSOR", help: "Go on with what is older than this cursor or date" },
    since: { value: "CURSOR", help: "Only what is newer than this cursor or date" },
  },
  async run(call) {
    const [before, since] = [readCursor(call, "before"), readCursor(call, "since")];
    const found = await readStores(new Repository(call.workspace()));
    const newer = [...found.entries.values()].filter((entry) => !since || compare(entry, since) > 0);
    newer.sort((a, b) => compare(b, a));
    const wanted = newer.filter((entry) => !before || compare(entry, before) < 0);
    const page = call.has("all") ? wanted : firstPage(wanted);

    const notes = [...found.problems.map(oneLine), ...skippedIn(found)];
    const [newest, last] = [newer[0], page.at(-1)];
    if (last && page.length < wanted.length) {
      const flags = `--before ${cursorOf(last)}${since ? ` --since ${cursorOf(since)}` : ""}`;
      notes.push(`${wanted.length - page.length} older, which \`rag-rat memory harvest ${flags}\` goes on with.`);
    } else if (newest) {
      notes.push(
        `That is all. Another time, \`rag-rat memory harvest --since ${cursorOf(newest)}\` lists what is new.`,
      );
    } else notes.push(`Nothing ${since ? "new " : ""}was found in past sessions on this repository.`);

    // With `--all`, the whole as one string would take more memory than all the reading.
    printLines(call.has("json") ? jsonLines(page) : textLines(page, notes));
    if (call.has("json")) for (const note of notes) warn(note);
    return undefined;
  },
};

async function readStores(repository: Repository): Promise<Harvest> {
  const found = new Harvest(repository);
  for (const host of HOSTS) {
    found.host = host.name;
    await host.readSessions?.(found).catch((error: Error) => {
      found.problems.push(`The sessions of ${host.title} cannot be read (${error.message}).`);
    });
  }
  return found;
}

function firstPage(entries: Entry[]): Entry[] {
  let chars = 0;
  const end = entries.findIndex((entry) => {
    chars += render(entry).length + 2;
    return chars > PAGE_CHARS;
  });
  return end < 0 ? entries : entries.slice(0, Math.max(1, end));
}

function skippedIn({ skipped: { torn, unknown } }: Harvest): string[] {
  return torn + unknown > 0 ? [`Skipped ${plural(torn, "torn line")} and ${plural(unknown, "unknown record")}.`] : [];
}

function* textLines(entries: Entry[], notes: string[]): Generator<string> {
  for (const entry of entries) yield `${render(entry)}\n`;
  yield* notes;
}

function* jsonLines(entries: Entry[]): Generator<string> {
  yield "[";
  for (const [at, entry] of entries.entries()) yield inertJson(entryJson(entry)) + (at < entries.length - 1 ? "," : "");
  yield "]";
}

/** The text is indented, so that none of it can pass for a heading or for the closing lines. */
function render({ atMs, host, kind, text, doubt }: Entry): string {
  const lines = text.split(/\r?\n/).filter((line) => line.trim() !== "");
  const heading = `${new Date(atMs).toISOString().slice(0, 16)}Z ${host} ${kind}${doubt ? ` (${doubt})` : ""}`;
  return [heading, ...lines.map(oneLine)].join("\n  ");
}

function entryJson(entry: Entry): object {
  const { text, host, atMs, kind, source, doubt } = entry;
  return { text, host, at: new Date(atMs).toISOString(), kind, source, doubt, cursor: cursorOf(entry) };
}

function compare(a: Cursor, b: Cursor): number {
  return a.atMs - b.atMs || Number(a.hash > b.hash) - Number(a.hash < b.hash);
}

function cursorOf({ atMs, hash }: Cursor): string {
  return new Date(atMs).toISOString() + (hash && `_${hash}`);
}

function readCursor(call: Call, flag: string): Cursor | undefined {
  const text = call.text(flag);
  if (text === undefined) return undefined;
  const [, date = "", hash = ""] = /^(\d{4}-\d\d-\d\d[^_]*)(?:_(\w+))?$/.exec(text) ?? [];
  const atMs = Date.parse(date);
  if (!Number.isNaN(atMs)) return { atMs, hash };
  throw new UsageError(`--${flag} takes a cursor from an earlier harvest, or a date like 2026-03-31, not "${text}".`);
}
