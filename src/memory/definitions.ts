// The definitions of the present tree, as anchors need to see them.
import { type Fingerprint, MIN_DISTINCT_TOKENS } from "../languages/fingerprint";
import type { FullRef } from "../read-model/ref";
import { readSnapshot } from "../store/read";
import { CODE } from "../store/schema";
import type { Store, Value } from "../store/store";
import { QUALIFIED } from "../store/symbols";
import { isDamagedDatabase, isReadOnly } from "../workspace/errors";
import type { Site } from "../workspace/site";

export interface Defined extends FullRef, Fingerprint {
  kind: string;
  line: number;
  startLine: number;
  endLine: number;
  frameHash: number | null;
}

export interface Definitions {
  /** Those with this name, whatever holds them. */
  named(name: string): Defined[];
  inFile(path: string): Defined[];
  /** Those with the same code, unless it is trivial. */
  copiesOf(fingerprint: Fingerprint): Defined[];
}

const SELECT = `SELECT f.path, ${QUALIFIED} AS qualified, s.kind, s.line, s.start_line AS startLine, s.end_line AS endLine,
  s.frame_hash AS frameHash, s.tokens,  s.body_hash AS bodyHash, s.masked_hash AS maskedHash, s.sketch FROM symbols s JOIN files f ON f.id = s.file_id`;

/** Remembers its answers, so it must not outlive the snapshot. */
export class IndexedDefinitions implements Definitions {
  private readonly answers = new Map<string, Defined[]>();

  constructor(private readonly code: Store) {}

  named(name: string): Defined[] {
    return this.select("s.name = ?1 COLLATE NOCASE AND s.name = ?1", name);
  }

  inFile(path: string): Defined[] {
    return this.select("f.path = ?", path);
  }

  copiesOf({ tokens, bodyHash, maskedHash }: Fingerprint): Defined[] {
    if (tokens < MIN_DISTINCT_TOKENS) return [];
    const condition = "s.sketch IS NOT NULL AND s.tokens = ? AND (s.body_hash = ? OR s.masked_hash = ?)";
    return this.select(condition, tokens, bodyHash, maskedHash);
  }

  /** Up to `limit` definitions, of the sizes nearest to this one's. */
  sizedLike({ tokens }: Fingerprint, limit: number): Defined[] {
    return ["< ? ORDER BY s.tokens DESC", ">= ? ORDER BY s.tokens"].flatMap((side) =>
      this.code.all<Defined>(`${SELECT} WHERE s.sketch IS NOT NULL AND s.tokens ${side} LIMIT ?`, tokens, limit >> 1),
    );
  }

  private select(condition: string, ...values: Value[]): Defined[] {
    return this.answers.getOrInsertComputed(`${condition} ${values}`, () =>
      this.code.all<Defined>(`${SELECT} WHERE ${condition} ORDER BY f.path, s.line`, ...values),
    );
  }
}

/** Memories do not depend on the code index, so one that cannot be read counts as none. */
export function withCode<Result>(site: Site, read: (code: Store | undefined) => Result): Result {
  try {
    return readSnapshot(site, CODE, read);
  } catch (error) {
    if (isDamagedDatabase(error) || isReadOnly(error)) return read(undefined);
    throw error;
  }
}
