// Checks what the index says against the files as they are now. Nothing is cited without passing through here.
import { type FileVersion, linesHash, type SymbolRow } from "../store/symbols";
import { readInside } from "../workspace/boundary";
import { type FileContent, stampOf, statOf } from "../workspace/files";
import { contentHash, decodeText } from "../workspace/text";

/** What one request may read, which bounds its time. Files beyond that count as changed. */
const READ_BUDGET_BYTES = 16 << 20;
const MAX_PLACES_TRIED = 64;

/** Remembers what it saw, so it lasts for one request. */
export class Disk {
  private readonly verdicts = new Map<string, boolean>();
  private readonly contents = new Map<string, (FileContent & { lines?: string[] }) | undefined>();
  private bytesLeft = READ_BUDGET_BYTES;

  constructor(private readonly root: string) {}

  isUnchanged({ path, stamp, hash }: FileVersion): boolean {
    let verdict = this.verdicts.get(path);
    if (verdict === undefined) {
      const stat = statOf(`${this.root}/${path}`, "keep");
      const content = stat && stampOf(stat) !== stamp ? this.read(path) : undefined;
      verdict = content ? contentHash(content.bytes) === hash : stat !== undefined && stampOf(stat) === stamp;
      this.verdicts.set(path, verdict);
    }
    return verdict;
  }

  /** Empty when the file cannot be read. */
  lines(path: string): string[] {
    const content = this.read(path);
    if (!content) return [];
    content.lines ??= decodeText(content.bytes).split("\n");
    return content.lines;
  }

  /** The symbol with the lines it has now, or undefined if its code is no longer what was indexed. */
  locate<Row extends SymbolRow>(symbol: Row): Row | undefined {
    if (this.isUnchanged(symbol)) return symbol;
    const lines = this.lines(symbol.path);
    const shifts: number[] = [];
    for (let at = 0, tried = 0; at < lines.length; at++) {
      const shift = at + 1 - symbol.line;
      if (symbol.startLine + shift < 1 || !lines[at]?.includes(symbol.name)) continue;
      if (++tried > MAX_PLACES_TRIED) return undefined;
      if (linesHash(lines, symbol.startLine + shift, symbol.endLine + shift) === symbol.linesHash) shifts.push(shift);
    }
    const [shift] = shifts;
    if (shift === undefined || shifts.length > 1) return undefined;
    return {
      ...symbol,
      line: symbol.line + shift,
      startLine: symbol.startLine + shift,
      endLine: symbol.endLine + shift,
    };
  }

  /**
   * Where a symbol probably is, even if its code has changed: at the nearest line that still starts its definition, or
   * else where it was. Good enough to recall a memory by, and never printed.
   */
  estimate(symbol: SymbolRow): Pick<SymbolRow, "startLine" | "endLine"> {
    const located = this.locate(symbol);
    if (located) return located;
    const { path, name, signature, line, startLine, endLine } = symbol;
    const shiftsTo = (text: string): number[] =>
      text.includes(name) ? this.lines(path).flatMap((each, at) => (each.includes(text) ? at + 1 - line : [])) : [];
    const whole = shiftsTo(signature);
    const shifts = whole.length > 0 ? whole : shiftsTo(signature.slice(0, signature.indexOf(name) + name.length + 1));
    const [shift = 0] = shifts.sort((a, b) => Math.abs(a) - Math.abs(b));
    return { startLine: startLine + shift, endLine: endLine + shift };
  }

  private read(path: string): (FileContent & { lines?: string[] }) | undefined {
    if (!this.contents.has(path)) {
      const content = readInside(this.root, path, this.bytesLeft);
      this.bytesLeft -= content?.bytes.length ?? 0;
      this.contents.set(path, content);
    }
    return this.contents.get(path);
  }
}
