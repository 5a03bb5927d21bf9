// The clone check: which functions that a change adds or changes repeat one that exists.
import { classifier, guessRole } from "../../indexer/classify";
import { isMinified } from "../../indexer/limits";
import { endOfProductCode, languageNamed, languageOfScript } from "../../languages";
import { SourceText } from "../../languages/core/text";
import type { Span } from "../../languages/facts";
import { findShapes, type ShapedFunction } from "../../languages/functions";
import { likeness, MIN_SIMILARITY, similarity } from "../../languages/shape";
import type { LineRange } from "../../read-model/contact";
import { Disk } from "../../read-model/disk";
import { type Index, isBehind, readIndex } from "../../read-model/index";
import { SELECT_SYMBOLS, type SymbolRow } from "../../store/symbols";
import { yieldToOthers } from "../../workspace/environment";
import { clip, oneLine } from "../../workspace/text";
import type { Workspace } from "../../workspace/workspace";
import { cloneCandidates, isSameFamily, type ShapedSymbol, withShape } from "../clones";
import type { Revisions, Version } from "./revision";

const MAX_UNCHANGED = 300;
/** Candidates whose text is compared with that of one function. */
const MAX_CANDIDATES = 8;
/** A function that came this near to its twin before the edit has not become a copy by it. */
const ALREADY_ALIKE_SIMILARITY = MIN_SIMILARITY - 0.1;
/** So near to what it replaces, a function was already alike to any twin, and none needs to be looked for. */
const BARELY_CHANGED_SIMILARITY = 0.95;

interface EditedFunction extends ShapedFunction {
  path: string;
  language: string;
  lines: LineRange;
}

/** What an edit does to functions. One that it only moves, to whichever file, is in neither list. */
interface FunctionEdits {
  written: EditedFunction[];
  /** Deleted, or as they were before they were changed. */
  replaced: EditedFunction[];
  /** All that it touches, as they are afterwards. */
  present: EditedFunction[];
  isApplied: boolean;
}

export interface Copy {
  written: EditedFunction;
  twin: ShapedSymbol;
}

/** `limit` bounds the functions that are judged, and those that they are compared with. */
export async function* copiesIn(workspace: Workspace, revisions: Revisions, limit: number): AsyncGenerator<Copy> {
  const edits = await functionEditsOf(workspace, revisions);
  const disk = new Disk(workspace.root);
  const compared = new Map<number, ShapedSymbol | undefined>();
  const copies: EditedFunction[] = [];
  for (const [at, written] of edits.written.slice(0, limit).entries()) {
    if (compared.size >= limit) return;
    if (copies.some((copy) => holds(copy, written))) continue;
    const old = edits.replaced.find((each) => sharesFileAndName(each, written));
    if (old && similarity(old.shape, written.shape) >= BARELY_CHANGED_SIMILARITY) continue;
    if (at > 0) await yieldToOthers();
    const [twin] = readIndex(workspace, ({ code }) => cloneCandidates(code, written.shape, MAX_CANDIDATES))
      .filter((symbol) => isSameFamily(symbol, written))
      .flatMap((symbol) => compared.getOrInsertComputed(symbol.id, () => withShape(disk, symbol)) ?? [])
      .filter((twin) => similarity(written.shape, twin.shape) >= MIN_SIMILARITY && becomesCopyOf(edits, written, twin))
      .sort((a, b) => closeness(written, b) - closeness(written, a));
    if (!twin) continue;
    copies.push(written);
    yield { written, twin };
  }
}

function closeness({ shape }: EditedFunction, twin: ShapedSymbol): number {
  const [isExact, isRenamed] = [shape.exactHash === twin.shape.exactHash, shape.renamedHash === twin.shape.renamedHash];
  return similarity(shape, twin.shape) + Number(isExact) + Number(isRenamed);
}

export function describeCopy({ written, twin }: Copy, namesFile: boolean): string {
  const subject = `${clip(written.name, 80)}${namesFile ? ` in ${written.path}` : ""}`;
  const existing = `${clip(twin.qualified, 120)} ${twin.path}:${twin.line}-${twin.endLine}`;
  return oneLine(`${subject} repeats ${existing} (${likeness(written.shape, twin.shape)})`);
}

function becomesCopyOf(
  { written, replaced, present, isApplied }: FunctionEdits,
  copy: EditedFunction,
  twin: ShapedSymbol,
): boolean {
  const overlapsTwin = ({ path, lines }: EditedFunction): boolean =>
    path === twin.path && lines[0] <= twin.endLine && lines[1] >= twin.startLine;
  const isTwin = ({ shape }: EditedFunction): boolean => shape.exactHash === twin.shape.exactHash;
  return !(
    // On disk the twin is the function itself, or a part of what the edit rewrites.
    (isApplied ? written : replaced).some(
      (each) => overlapsTwin(each) && (isTwin(each) || sharesFileAndName(each, copy)),
    ) ||
    present.some((each) => each !== copy && isTwin(each) && (holds(copy, each) || holds(each, copy))) ||
    replaced.some(({ shape }) => similarity(shape, twin.shape) >= ALREADY_ALIKE_SIMILARITY)
  );
}

function sharesFileAndName(a: EditedFunction, b: EditedFunction): boolean {
  return a.path === b.path && a.name === b.name;
}

function holds(outer: EditedFunction, inner: EditedFunction): boolean {
  return outer.path === inner.path && outer.start <= inner.start && outer.end >= inner.end;
}

async function functionEditsOf(workspace: Workspace, { files, isApplied }: Revisions): Promise<FunctionEdits> {
  const classify = classifier(workspace.config);
  const functionsIn = ({ path, text = "", nearby = text, changed }: Version, other: Version): EditedFunction[] => {
    const file = changed.length > 0 && text !== "" ? classify(path) : undefined;
    const entry = file && (languageNamed(file.language) ?? languageOfScript(text));
    if (!entry || (file.role ?? guessRole(file, text)) !== "source") return [];
    const source = new SourceText(nearby, []);
    if (isMinified(nearby.length, source.lineAt(nearby.length))) return [];
    const productEnd = endOfProductCode(entry.name, text);
    const testsLine = productEnd < text.length ? text.slice(0, productEnd).split("\n").length : Infinity;
    const linesOf = ({ start, end }: Span): LineRange => [source.lineAt(start), source.lineAt(end - 1)];
    const isTouched = (span: Span & { bodyStart?: number }): boolean => {
      const [start, end] = linesOf(span);
      // A line that is added or taken right after a body may have been its last.
      if (start >= testsLine || !changed.some(([first, last]) => first <= end + 1 && last >= start)) return false;
      return span.bodyStart === undefined || !keepsBody(nearby, other.nearby, nearby.slice(span.bodyStart, span.end));
    };
    const [language, code] = [entry.name, entry.withoutMarkup?.(path, nearby) ?? nearby];
    return findShapes(language, code, isTouched).map((each) => ({ ...each, path, language, lines: linesOf(each) }));
  };

  const former: EditedFunction[] = [];
  const present: EditedFunction[] = [];
  for (const { before, after } of files) {
    const changed = before.text === undefined ? readIndex(workspace, (index) => unindexed(index, after)) : undefined;
    await yieldToOthers();
    former.push(...functionsIn(before, after));
    await yieldToOthers();
    present.push(...functionsIn({ ...after, changed: changed ?? after.changed }, before));
  }
  return { written: without(present, former), replaced: without(former, present), present, isApplied };
}

const MAX_SEARCHED_CHARS = 50_000;

/** As when only its head is edited. Such a function need not be tokenised. */
function keepsBody(text: string, otherText: string | undefined, body: string): boolean {
  if (otherText === undefined || Math.max(text.length, otherText.length) > MAX_SEARCHED_CHARS) return false;
  const [here = [], there = []] = [text, otherText].map((each) => each.split(body));
  // Without braces, the other body may start earlier or go on.
  const startsBody = ([head = ""]: string[]): boolean => body.startsWith("{") || head.trimEnd().endsWith(":");
  return here.length === 2 && there.length === 2 && here[1] === there[1] && [here, there].every(startsBody);
}

/** Each of `others` cancels one function with its body, a namesake if there is one. */
function without(functions: EditedFunction[], others: EditedFunction[]): EditedFunction[] {
  const left = new Set(functions);
  const byBody = Map.groupBy(functions, ({ shape }) => shape.exactHash);
  const cancel = (other: EditedFunction, byName: boolean): boolean => {
    const same = byBody
      .get(other.shape.exactHash)
      ?.find((each) => left.has(each) && (!byName || sharesFileAndName(each, other)));
    return same !== undefined && left.delete(same);
  };
  for (const other of others.filter((each) => !cancel(each, true))) cancel(other, false);
  return [...left];
}

/** Where the old text is lost, an index that is behind still tells which functions are as they were. These are the other lines. */
function unindexed(index: Index, { path }: Version): LineRange[] | undefined {
  if (!isBehind(index, path)) return undefined;
  const sql = `${SELECT_SYMBOLS} WHERE s.file_id = (SELECT id FROM files WHERE path = ?)
    AND s.clone_keys IS NOT NULL ORDER BY s.position LIMIT ${MAX_UNCHANGED}`;
  const kept = index.code
    .all<SymbolRow>(sql, path)
    .flatMap((symbol) => index.disk.locate(symbol) ?? [])
    .sort((a, b) => a.startLine - b.startLine);
  const gaps: LineRange[] = [];
  let next = 1;
  for (const { startLine, endLine } of kept) {
    if (startLine > next) gaps.push([next, startLine - 1]);
    next = Math.max(next, endLine + 2);
  }
  return [...gaps, [next, Number.MAX_SAFE_INTEGER]];
}
