// The calls and uses of a changed function that the change itself leaves as they are, where the disk has them.
import { BracketedCode } from "../../languages/bracketed-code";
import { passesAny } from "../../languages/signatures/fit";
import { callOn } from "../../languages/signatures/lists";
import { type LineRange, overlaps } from "../../read-model/contact";
import type { Index } from "../../read-model/index";
import { callerOf, linesOnDisk, type SiteRow } from "../../read-model/sites";
import type { SymbolRow } from "../../store/symbols";
import { enclosuresOf } from "../chunks";
import { type ChangedFunction, holdsWord } from "./functions";
import { lineAfter, type Revision, type Revisions } from "./revision";

export interface Place {
  /** The definition that holds it. Null at a file's top level. */
  name: string | null;
  path: string;
  lines: number[];
}

/** Lasts for one snapshot of the index. */
export class OpenSites {
  /** By the path that is on disk. */
  private readonly revised: Map<string, Revision>;
  private readonly isApplied: boolean;
  private readonly code = new Map<string, string[]>();

  constructor(
    private readonly index: Index,
    { files, isApplied }: Revisions,
  ) {
    this.revised = new Map(files.map((file) => [(isApplied ? file.after : file.before).path, file]));
    this.isApplied = isApplied;
  }

  /** `calledAs` is the name that its calls write. A place has no lines if none is open, and is undefined if they are not known. */
  place(changed: ChangedFunction, row: SiteRow, calledAs: string): Place | undefined {
    const caller = callerOf(this.index.code, row);
    const lines = linesOnDisk(this.index.disk, row, caller) ?? this.inChangedFile(row, calledAs);
    const { path } = row;
    const located = changed.isOfTypes && caller && (this.index.disk.locate(caller) ?? caller);
    // The value may be made, or the result used, anywhere in the caller.
    const isSeenTo = located && overlaps(this.changedLines(path), located);
    const open = lines?.filter((line) => !isSeenTo && this.isOpen(changed, path, line, calledAs));
    return open && { name: caller?.qualified ?? null, path, lines: open };
  }

  /** The open lines of a file whose code, apart from comments and strings, matches. */
  mentions(changed: ChangedFunction, path: string, mention: RegExp): Place[] {
    const { language, was } = changed;
    const code = this.code.getOrInsertComputed(path, () =>
      new BracketedCode(this.index.disk.lines(path).join("\n"), language.dialect.functions.prose).text.split("\n"),
    );
    const lines = code.flatMap((text, at) =>
      mention.test(text) && this.isOpen(changed, path, at + 1, was.name) ? at + 1 : [],
    );
    const enclosures = lines.length > 0 ? enclosuresOf(this.index, path) : [];
    const held = Map.groupBy(lines, (line) => enclosures.findLast((each) => overlaps([[line, line]], each)));
    return Array.from(held, ([enclosure, lines]) => ({ name: enclosure?.label ?? null, path, lines }));
  }

  private isOpen(changed: ChangedFunction, path: string, line: number, calledAs: string): boolean {
    const { language, passing, isForOtherFiles, isForOwnFile, movedTo, revision } = changed;
    const edited = this.changedLines(path);
    if (this.revised.get(path) === revision ? isForOtherFiles : isForOwnFile) return false;
    // After a move it is an import that has to change.
    if (movedTo !== undefined) return edited.length === 0;
    if (edited.length === 0 && !passing) return true;
    const call = callOn(language.dialect, this.index.disk.lines(path), line, calledAs);
    if (overlaps(edited, { startLine: line, endLine: call?.lastLine ?? line })) return false;
    return !passing || !call || passesAny(call.args, passing);
  }

  /** Another definition with the same signature, unless the change has seen to it. */
  relative(indexed: SymbolRow, { language }: ChangedFunction): Place | undefined {
    const { path, name, qualified } = indexed;
    const line =
      this.index.disk.locate(indexed)?.line ?? this.inChangedFile({ path, lines: `[${indexed.line}]` }, name)?.[0];
    if (line === undefined) return undefined;
    const edited = this.changedLines(path);
    const head = edited.length > 0 ? callOn(language.dialect, this.index.disk.lines(path), line, name) : undefined;
    return overlaps(edited, { startLine: line, endLine: head?.lastLine ?? line })
      ? undefined
      : { name: qualified, path, lines: [line] };
  }

  private changedLines(path: string): LineRange[] {
    const revision = this.revised.get(path);
    if (!revision || (this.isApplied && revision.before.text === undefined)) return [];
    return (this.isApplied ? revision.after : revision.before).changed;
  }

  /** The index may have the version before an applied edit. Else only lines that still hold the name are believed. */
  private inChangedFile(row: Pick<SiteRow, "path" | "lines">, name: string): number[] | undefined {
    const indexed = (JSON.parse(row.lines) as number[]).sort((a, b) => a - b);
    const revision = this.isApplied ? this.revised.get(row.path) : undefined;
    const kept = indexed.filter(
      (line) => !overlaps(revision?.before.changed ?? [], { startLine: line, endLine: line }),
    );
    const lines = revision ? kept.map((line) => lineAfter(revision, line)) : kept;
    const onDisk = this.index.disk.lines(row.path);
    return lines.every((line) => holdsWord(onDisk[line - 1] ?? "", name)) ? lines : undefined;
  }
}
