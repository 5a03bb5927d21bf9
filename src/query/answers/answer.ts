// What a command and its tool share: one answer, as data and as text. Keys of the data are spelt as in `dump`.
import { type Summary, summaryOf } from "../../read-model/describe";
import type { Disk } from "../../read-model/disk";
import type { Index } from "../../read-model/index";
import type { Store } from "../../store/store";
import type { FileVersion, SymbolRow } from "../../store/symbols";
import { excerptOf, oneLine, plural } from "../../workspace/text";

export interface Answer {
  text: string;
  json: object;
  /** The question has to be put more precisely. */
  failed?: boolean;
}

export interface Listing<Item> {
  /** Also counts the items beyond the limit. */
  total: number;
  /** There may be more than `total`. */
  lower_bound: boolean;
  items: Item[];
}

export interface Section {
  title: string;
  listing: Listing<unknown>;
  lines: string[];
}

const MAX_NAMED_FILES = 5;

/** The index for the length of one answer. It remembers what it had to leave out, so that the answer can say so. */
export class Inquiry {
  readonly code: Store;
  readonly disk: Disk;
  private readonly changedFiles = new Set<string>();

  constructor(
    index: Index,
    /** The most items in any one list. */
    readonly limit: number,
  ) {
    this.code = index.code;
    this.disk = index.disk;
  }

  /** The symbol with the lines it has now. */
  locate(symbol: SymbolRow): SymbolRow | undefined {
    return this.disk.locate(symbol) ?? this.leaveOut(symbol);
  }

  leaveOut({ path }: FileVersion): undefined {
    this.changedFiles.add(path);
  }

  /** `cite` gives undefined for a row that no longer holds. `total` is needed when `rows` are only the first ones. */
  list<Row, Item>(rows: Row[], cite: (row: Row) => Item | undefined, total = rows.length): Listing<Item> {
    const items: Item[] = [];
    let leftOut = 0;
    for (const row of rows) {
      if (items.length >= this.limit) break;
      const item = cite(row);
      if (item === undefined) leftOut++;
      else items.push(item);
    }
    return { total: total - leftOut, lower_bound: leftOut > 0, items };
  }

  /** One line of a file, short and without its indentation. */
  excerpt(path: string, line: number, from = 0): string {
    return excerptOf(this.disk.lines(path)[line - 1] ?? "", from);
  }

  answer(data: object, parts: (string | Section)[]): Answer {
    const files = [...this.changedFiles].sort();
    const isCut = parts.some((part) => typeof part !== "string" && part.listing.items.length < part.listing.total);
    const named = files.slice(0, MAX_NAMED_FILES).join(", ");
    const more = files.length > MAX_NAMED_FILES ? ` and ${files.length - MAX_NAMED_FILES} more` : "";
    const lines = [
      ...parts.flatMap((part) => (typeof part === "string" ? oneLine(part) : sectionLines(part))),
      ...(isCut ? [`Lists are cut at the limit of ${plural(this.limit, "item")}.`] : []),
      ...(files.length > 0
        ? [oneLine(`Items were left out because files changed since indexing: ${named}${more}.`)]
        : []),
    ];
    return { text: lines.join("\n"), json: { ...data, changed_files: files } };
  }
}

/** Undefined if its code has changed since it was indexed. */
export function citeDefinition(inquiry: Inquiry, indexed: SymbolRow): Summary | undefined {
  const symbol = inquiry.locate(indexed);
  return symbol && summaryOf(inquiry.code, symbol);
}

/** An item's text may go on in indented lines. */
export function section<Item>(
  title: string,
  listing: Listing<Item>,
  describe: (item: Item) => string | string[],
): Section {
  const lines = listing.items.flatMap((item) =>
    [describe(item)].flat().map((line, at) => (at === 0 ? "- " : "  ") + oneLine(line)),
  );
  return { title, listing, lines };
}

/** For a list whose emptiness says nothing. */
export function unlessEmpty(...sections: Section[]): Section[] {
  return sections.filter(({ listing }) => listing.total > 0);
}

export function sectionLines({ title, listing: { total, lower_bound, items }, lines }: Section): string[] {
  if (total === 0) return [oneLine(`${title}: ${lower_bound ? "none known" : "none"}`)];
  const shown = items.length < total ? `${items.length} of ` : "";
  return [oneLine(`${title} (${shown}${total}${lower_bound ? "+" : ""}):`), ...lines];
}

/** A listing of what needs no check on disk. */
export function firstOf<Item>(items: Item[], limit: number): Listing<Item> {
  return { total: items.length, lower_bound: false, items: items.slice(0, limit) };
}

export function orMore<Item>(listing: Listing<Item>, mayBeMore: boolean): Listing<Item> {
  return { ...listing, lower_bound: listing.lower_bound || mayBeMore };
}
