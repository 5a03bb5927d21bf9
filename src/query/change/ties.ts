// The places that a comment ties to changed code. The index only says which files to read: the disk says the rest.
import { posix } from "node:path";
import { endOfStatement, type Tie, type TieTarget, tiesIn } from "../../languages/ties";
import { EVERY_LINE, type LineRange, overlaps } from "../../read-model/contact";
import type { Index } from "../../read-model/index";
import { nameOf, parseRef, refOf } from "../../read-model/ref";
import { filesEndingIn, select, symbolsIn } from "../../read-model/select";
import type { FileVersion, SymbolRow } from "../../store/symbols";
import { statInside } from "../../workspace/boundary";
import { baseNameOf, lineage, parentOf, typedPath } from "../../workspace/paths";
import { changedText, type Revisions, type Version } from "./revision";

export interface ChangedPlace {
  path: string;
  /** In the file as it is on disk. */
  lines: LineRange[];
  /** Where the disk has the change already: the version before it. */
  former?: Version;
  /** Where it does not: the version after it. */
  coming?: Version;
}

/** Spelt as in JSON answers. */
export interface TiedPlace {
  path: string;
  /** Null for a whole file. */
  line: number | null;
  symbol: string | null;
  /** The line is null if the change deletes the comment. */
  comment: { path: string; line: number | null };
  /** The changed end. */
  tied_to: { path: string; line: number };
}

export interface FoundTie {
  place: TiedPlace;
  /** The same for as long as the comment's words are. */
  key: string;
}

/** One end of a tie. */
interface End {
  path: string;
  lines: LineRange;
  /** As it is indexed. */
  symbol?: SymbolRow;
}

const MAX_SYMBOLS = 5000;
/** Each is looked up on disk and in the index. */
const TARGETS_PER_FILE = 16;
const MAX_NAMESAKES = 24;

export function changedPlacesOf({ files, isApplied }: Revisions): ChangedPlace[] {
  return files.flatMap(({ before, after }): ChangedPlace | never[] => {
    const { path, changed: lines } = isApplied ? after : before;
    const former = isApplied && before.text !== undefined ? before : undefined;
    // Where an applied edit cannot be placed, only what is tied to the whole file is known to be meant.
    return lines.length > 0 || (isApplied && !former)
      ? { path, lines, former, coming: isApplied ? undefined : after }
      : [];
  });
}

/** Those that the change leaves as they are. At most `maxFiles` other files are read for their comments. */
export function tiedPlaces(index: Index, changed: ChangedPlace[], maxFiles = Number.MAX_SAFE_INTEGER): FoundTie[] {
  const finder = new TieFinder(index, changed, maxFiles * TARGETS_PER_FILE);
  const holders = new Set([...changed.map(({ path }) => path), ...filesNaming(index, changed, maxFiles)]);
  const found = [...holders].flatMap((path) => finder.placesTiedBy(path));
  // Both ends often have a comment. The one at the changed end comes first.
  return [...Map.groupBy(found, ({ place }) => `${place.path}:${place.line}`).values()].flatMap(
    ([first]) => first ?? [],
  );
}

function filesNaming({ code }: Index, changed: ChangedPlace[], limit: number): string[] {
  const sql = `SELECT DISTINCT f.path FROM ties t CROSS JOIN files f ON f.id = t.file_id WHERE t.key IN (SELECT ?2 UNION ALL
    SELECT name FROM symbols WHERE file_id = (SELECT id FROM files WHERE path = ?1) LIMIT ${MAX_SYMBOLS}) LIMIT ?3`;
  if (!code.value("SELECT 1 FROM ties LIMIT 1")) return [];
  return changed.flatMap(({ path }) => code.column<string>(sql, path, baseNameOf(path), limit)).slice(0, limit);
}

class TieFinder {
  private readonly ties = new Map<string, Tie[]>();
  private readonly symbols = new Map<string, SymbolRow[]>();
  private readonly changed: Map<string, ChangedPlace[]>;
  private readonly changedNames: Set<string>;

  constructor(
    private readonly index: Index,
    changed: ChangedPlace[],
    private targetsLeft: number,
  ) {
    this.changedNames = new Set(changed.map(({ path }) => baseNameOf(path)));
    this.changed = Map.groupBy(changed, ({ path }) => path);
  }

  /** By the comments of one file. */
  placesTiedBy(path: string): FoundTie[] {
    const onDisk = this.tiesOf(path);
    const former = this.changed.get(path)?.[0]?.former;
    const were = former && tiesIn(path, former.text ?? "");
    // A comment that the change brings was written with the other end in view.
    return (were ?? onDisk).flatMap((tie) => {
      const namesakes = (were ?? onDisk).filter(({ text }) => text === tie.text);
      const now = onDisk.filter(({ text }) => text === tie.text)[namesakes.indexOf(tie)];
      const own: End = { path, lines: (now ?? tie).lines };
      const isChanged = former ? meets(former.changed, tie.lines) || (now && this.isChanged(own)) : this.isChanged(own);
      const comment = { path, line: now?.line ?? null };
      return tie.targets
        .filter((target) => (isChanged || this.mayBeChanged(target)) && this.targetsLeft-- > 0)
        .flatMap((target) => this.endsOf(target, own))
        .flatMap((other): FoundTie | never[] => {
          if (!isChanged === !this.isChanged(other)) return [];
          const [from, to] = isChanged ? [own, other] : [other, own];
          const key = `${path} ${tie.text} ${to.path} ${to.symbol?.qualified}`;
          const tied_to = { path: from.path, line: this.firstChangeIn(from) };
          return { place: { ...this.cite(to), comment, tied_to }, key };
        });
    });
  }

  private mayBeChanged({ path }: TieTarget): boolean {
    return path === undefined || this.changedNames.has(baseNameOf(path));
  }

  private symbolsOf(path: string): SymbolRow[] {
    return this.symbols.getOrInsertComputed(path, () => symbolsIn(this.index.code, path, MAX_SYMBOLS));
  }

  private tiesOf(path: string): Tie[] {
    return this.ties.getOrInsertComputed(path, () => {
      const { code, disk } = this.index;
      const sql =
        "SELECT path, stamp, hash FROM files f WHERE path = ? AND NOT EXISTS (SELECT 1 FROM ties WHERE file_id = f.id)";
      const without = code.get<FileVersion>(sql, path);
      return without && disk.isUnchanged(without) ? [] : tiesIn(path, disk.lines(path).join("\n"));
    });
  }

  private isChanged({ path, lines, symbol }: End): boolean {
    const isEdited = symbol && !this.index.disk.locate(symbol);
    return (this.changed.get(path) ?? []).some(
      (place) =>
        meets(isEdited && place.former ? place.former.changed : place.lines, lines) || this.continues(place, lines),
    );
  }

  /** Where indentation ends a block, as in Python and YAML, deeper lines that are added after its last one join it. */
  private continues({ path, lines: changed, coming }: ChangedPlace, [first, last]: LineRange): boolean {
    const at = changed.findIndex(([from]) => from > last);
    const [from = 0, added] = [changed[at]?.[0], coming?.changed[at]];
    if (!coming || !added) return false;
    const onDisk = this.index.disk.lines(path);
    const between = onDisk.slice(last, from - 1);
    if (between.some((line) => line.trim() !== "")) return false;
    const lines = [...onDisk.slice(first - 1, last), ...changedText({ ...coming, changed: [added] }).split("\n")];
    return endOfStatement(lines, 1) > last - first + 1;
  }

  private firstChangeIn({ path, lines }: End): number {
    const changed = this.changed.get(path)?.flatMap((place) => place.lines) ?? [];
    return Math.max(lines[0], changed.find((range) => meets([range], lines))?.[0] ?? 0);
  }

  private cite({ path, lines, symbol }: End): Pick<TiedPlace, "path" | "line" | "symbol"> {
    if (symbol) return { path, line: this.index.disk.locate(symbol)?.line ?? null, symbol: symbol.qualified };
    return { path, line: isWhole(lines) ? null : lines[0], symbol: null };
  }

  /** None if it names nothing that exists, or may mean several things. */
  private endsOf({ path: written, names }: TieTarget, own: End): End[] {
    const isOwn = (end: End): boolean => end.path === own.path && meets([own.lines], end.lines);
    const path = written === undefined ? undefined : this.fileMeantBy(written, own.path);
    if (written !== undefined && path === undefined) return [];
    const labelled = path ? this.tiesOf(path).filter(({ label }) => label && names.includes(label)) : [];
    const named = [
      ...labelled.map(({ lines }) => ({ path: path as string, lines })),
      ...names.flatMap((name) => this.symbolMeantBy(name, path, own.path)),
    ];
    if (path !== undefined && named.length === 0) named.push(...names.flatMap((name) => this.keyIn(path, name)));
    const ends = named.length > 0 || path === undefined ? named : this.partOf(path, own);
    return ends.filter((end) => !isOwn(end));
  }

  /** What a config sets under a name, where there are no symbols. */
  private keyIn(path: string, name: string): End[] {
    const lines = this.index.disk.lines(path);
    const key = new RegExp(`^[\\s"'$-]*(?:\\w+ )?${RegExp.escape(nameOf({ qualified: name }))}["']?\\s*[:=]`);
    const line = lines.findIndex((each) => key.test(each.slice(0, 200))) + 1;
    return line > 0 ? [{ path, lines: [line, endOfStatement(lines, line)] }] : [];
  }

  /** Beside the comment's file, or below any folder above it, or else the one file whose path ends so. */
  private fileMeantBy(written: string, from: string): string | undefined {
    const { workspace, code } = this.index;
    const folders = written.startsWith("/") ? [""] : [...lineage(parentOf(from)), ""];
    const near = folders.flatMap((folder) => typedPath(posix.join(folder, written)) ?? []);
    const found = near.find((path) => path !== "" && (path !== from || written.includes("/")) && isFile(path));
    const ending = found ? [found] : filesEndingIn(code, typedPath(written) ?? "").filter((path) => path !== from);
    return ending.length === 1 ? ending.find(isFile) : undefined;

    function isFile(path: string): boolean {
      return statInside(workspace.root, path)?.isFile() === true;
    }
  }

  /** Without a path: the one definition in another file, or else the one in the comment's own. */
  private symbolMeantBy(name: string, path: string | undefined, from: string): End[] {
    const { code, disk } = this.index;
    const all = select(code, parseRef(name), { under: path, limit: MAX_NAMESAKES });
    const groups = [all.filter((each) => each.path === from), all.filter((each) => each.path !== from)];
    return groups.flatMap((symbols) =>
      new Set(symbols.map(refOf)).size === 1 ? symbols.slice(0, 1).map((symbol) => endOf(symbol, disk)) : [],
    );
  }

  /** What a comment means by a file: the code there whose comment points back, or that has the same names, or all. */
  private partOf(path: string, own: End): End[] {
    const { disk } = this.index;
    const pointsBack = ({ path: written, names }: TieTarget): boolean =>
      (written === undefined || baseNameOf(written) === baseNameOf(own.path)) &&
      this.targetsLeft-- > 0 &&
      (written === undefined || this.fileMeantBy(written, path) === own.path) &&
      (names.length === 0 || this.namesPart(names, own));
    const answers = this.tiesOf(path).filter(({ targets }) => targets.some(pointsBack));
    const plain = ({ name }: SymbolRow): string => name.replaceAll("_", "").toLowerCase();
    const guarded = isWhole(own.lines)
      ? []
      : this.symbolsOf(own.path).filter(({ line }) => line >= own.lines[0] && line <= own.lines[1]);
    const outermost = new Set(guarded.filter(({ owner }) => owner === guarded[0]?.owner).map(plain));
    const twins = outermost.size > 0 ? this.symbolsOf(path).filter((each) => outermost.has(plain(each))) : [];
    const nearest = answers.filter(({ lines }) => twins.some((twin) => overlaps([lines], twin)));
    if (nearest.length > 0 || (answers.length > 0 && twins.length === 0)) {
      return (nearest.length > 0 ? nearest : answers).map(({ lines }) => ({ path, lines }));
    }
    const isMatched = twins.length > 0 && new Set(twins.map(plain)).size === outermost.size;
    return isMatched ? twins.map((twin) => endOf(twin, disk)) : [{ path, lines: EVERY_LINE }];
  }

  /** Whether one of the names is that of a label or a definition at this end. */
  private namesPart(names: string[], { path, lines }: End): boolean {
    const labelled = this.tiesOf(path).filter(({ label }) => label && names.includes(label));
    const named = names.flatMap((name) => this.symbolMeantBy(name, path, path));
    return [...labelled, ...named].some((each) => meets([each.lines], lines));
  }
}

function endOf(symbol: SymbolRow, disk: Index["disk"]): End {
  const { startLine, endLine } = disk.locate(symbol) ?? symbol;
  return { path: symbol.path, lines: [startLine, endLine], symbol };
}

function isWhole([, last]: LineRange): boolean {
  return last === EVERY_LINE[1];
}

function meets(changed: LineRange[], lines: LineRange): boolean {
  return isWhole(lines) || overlaps(changed, { startLine: lines[0], endLine: lines[1] });
}

/** The other end, and in brackets the comment. */
export function describeTiedPlace({ path, line, symbol, comment }: TiedPlace): string {
  const place = (path: string, line: number | null): string => (line === null ? path : `${path}:${line}`);
  return `${symbol ? `${symbol} ` : ""}${place(path, line)} (${place(comment.path, comment.line)})`;
}
