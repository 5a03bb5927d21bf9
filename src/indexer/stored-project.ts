// Answers resolution's questions from the index. One lasts for one pass, during which the files' rows do not change.
import { isManifest } from "../languages";
import type { Outline } from "../languages/facts";
import type { Store } from "../store/store";
import { readInside } from "../workspace/boundary";
import { parentOf } from "../workspace/paths";
import { decodeText } from "../workspace/text";
import { MAX_TEXT_BYTES } from "./limits";
import { unpackText } from "./packing";
import type { DefinitionAt, Project } from "./resolve/project";

const PARSED = "EXISTS (SELECT 1 FROM outlines WHERE file_id = f.id)";

export function recordsUsesOf(code: Store, name: string): boolean {
  const sql = "SELECT 1 FROM symbols WHERE name = ?1 COLLATE NOCASE AND name = ?1 AND uses NOT NULL LIMIT 1";
  return code.value(sql, name) !== undefined;
}

export class StoredProject implements Project {
  // These bound the memory of a large build. Four times as much makes the Linux kernel no quicker.
  private readonly outlines = new RecentCache<Outline | undefined>(6_000_000);
  private readonly symbolIds = new RecentCache<number[]>(2_000_000);
  private readonly lists = new RecentCache<string[]>(100_000);
  private readonly namesWithUses = new RecentCache<boolean>(50_000);

  constructor(
    private readonly code: Store,
    private readonly root: string,
  ) {}

  outline(path: string): Outline | undefined {
    return this.outlines.get(path, () => {
      const sql = "SELECT outline FROM files f JOIN outlines ON file_id = f.id WHERE path = ?";
      const packed = this.code.value<Uint8Array>(sql, path);
      const text = packed && unpackText(packed);
      return [text === undefined ? undefined : (JSON.parse(text) as Outline), (text ?? path).length];
    });
  }

  filesIn(directory: string): readonly string[] {
    return this.list(`in ${directory}`, () => {
      const [first, beyond] = directory === "" ? ["", "\u{10ffff}"] : [`${directory}/`, `${directory}0`];
      return this.code
        .column<string>(`SELECT path FROM files f WHERE path > ? AND path < ? AND ${PARSED}`, first, beyond)
        .filter((path) => parentOf(path) === directory);
    });
  }

  filesNamed(baseName: string): readonly string[] {
    return this.list(`named ${baseName}`, () =>
      this.code
        .all<{ path: string; parsed: number }>(
          `SELECT path, ${PARSED} AS parsed FROM files f WHERE base_name = ?`,
          baseName,
        )
        .flatMap(({ path, parsed }) => (parsed || isManifest(path) ? path : [])),
    );
  }

  filesDefining(name: string): readonly string[] {
    const sql = `SELECT path FROM symbols s CROSS JOIN files f ON f.id = s.file_id
      WHERE s.name = ?1 COLLATE NOCASE AND s.name = ?1`;
    return this.list(`defining ${name}`, () => [...new Set(this.code.column<string>(sql, name))]);
  }

  recordsUsesOf(name: string): boolean {
    return this.namesWithUses.get(name, () => [recordsUsesOf(this.code, name), 1]);
  }

  manifest(path: string): string | undefined {
    // An ignored one is not watched for changes, so it must not count.
    const isIndexed = isManifest(path) && this.code.value("SELECT 1 FROM files WHERE path = ?", path);
    const file = isIndexed ? readInside(this.root, path, MAX_TEXT_BYTES) : undefined;
    return file && decodeText(file.bytes);
  }

  symbolId(target: DefinitionAt): number | null {
    const id = this.signedId(target);
    return id === undefined ? null : Math.abs(id);
  }

  /** Null unless its uses are recorded. */
  usedSymbolId(target: DefinitionAt): number | null {
    const id = this.signedId(target) ?? 0;
    return id > 0 ? id : null;
  }

  /** Negative for a symbol whose uses are not recorded. */
  private signedId({ path, definition }: DefinitionAt): number | undefined {
    const ids = this.symbolIds.get(path, () => {
      const sql = `SELECT iif(uses IS NULL, -s.id, s.id) FROM files f JOIN symbols s ON s.file_id = f.id
        WHERE path = ? ORDER BY position`;
      const found = this.code.column<number>(sql, path);
      return [found, found.length + 10];
    });
    return ids[definition];
  }

  private list(key: string, find: () => string[]): string[] {
    return this.lists.get(key, () => {
      const paths = find().sort();
      return [paths, paths.length + 1];
    });
  }
}

/** Keeps what was used lately, up to about twice `capacity` in weight. */
class RecentCache<Value> {
  private young = new Map<string, [value: Value, weight: number]>();
  private old = new Map<string, [value: Value, weight: number]>();
  private weight = 0;

  constructor(private readonly capacity: number) {}

  get(key: string, load: () => [value: Value, weight: number]): Value {
    const cached = this.young.get(key);
    if (cached) return cached[0];
    const entry = this.old.get(key) ?? load();
    if (this.weight > this.capacity) [this.old, this.young, this.weight] = [this.young, new Map(), 0];
    this.young.set(key, entry);
    this.weight += entry[1];
    return entry[0];
  }
}
