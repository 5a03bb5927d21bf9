// The look-ups that bring memories to a hook, in bounded time however many memories there are.
import type { Store } from "../store/store";
import { ftsQuery } from "../store/words";
import { realPath } from "../workspace/paths";
import type { Site } from "../workspace/site";
import { Disk } from "./disk";

const MAX_PER_KEY = 32;
const MAX_PER_FILE = 200;

/** Enough to order a memory and to dedupe it. */
export interface Candidate {
  row: number;
  id: string;
  /** Of its file, so an edit changes it. */
  hash: number;
}

export interface BoundCandidate extends Candidate {
  key: string;
  /** As the memory's file spells it. */
  recorded: string;
}

export interface RecalledMemory {
  id: string;
  kind: string;
  title: string;
  body: string;
  /** Marked stale by a person, or some of the code that it is bound to has changed or gone. */
  isStale: boolean;
}

export function hasMemories(memories: Store): boolean {
  return memories.value("SELECT 1 FROM memories LIMIT 1") !== undefined;
}

/** In the order of `keys`. */
export function memoriesBoundTo(memories: Store, type: string, keys: string[]): BoundCandidate[] {
  const sql = `SELECT m.row, m.id, m.hash, b.key, b.recorded FROM bindings b CROSS JOIN memories m ON m.row = b.row
    WHERE b.type = ? AND b.key = ? AND m.is_recalled LIMIT ${MAX_PER_KEY}`;
  return [...new Set(keys)].flatMap((key) => memories.all<BoundCandidate>(sql, type, key));
}

/** Those bound to a file's symbols, from the top of the file. */
export function memoriesInside(memories: Store, path: string): BoundCandidate[] {
  const sql = `SELECT m.row, m.id, m.hash, b.key, b.recorded FROM bindings b CROSS JOIN memories m ON m.row = b.row
    WHERE b.type = 'symbol' AND b.key > ?1 || '::' AND b.key < ?1 || ':;' AND m.is_recalled ORDER BY b.line LIMIT ${MAX_PER_FILE}`;
  return memories.all(sql, path);
}

/** How many files cannot be read, and how many recalled memories are about code that has changed or gone. */
export function memoriesToReview(memories: Store): { unreadable: number; outdated: number } {
  const sql = `SELECT count(problem) AS unreadable, count(*) FILTER (WHERE is_recalled
    AND (status = 'stale' OR row IN (SELECT row FROM bindings WHERE state IN ('stale', 'gone')))) AS outdated FROM memories`;
  return memories.get(sql) as { unreadable: number; outdated: number };
}

export function memoriesHolding(memories: Store, words: string[]): (Candidate & { title: string })[] {
  const sql = `SELECT m.row, m.id, m.hash, m.title FROM memory_words CROSS JOIN memories m ON m.row = memory_words.rowid
    WHERE memory_words MATCH ? AND m.is_recalled LIMIT ${MAX_PER_KEY}`;
  return memories.all(sql, ftsQuery(words, "AND"));
}

/** Undefined when its file is no longer what was indexed. */
export function readMemory(site: Site, memories: Store, { row, hash }: Candidate): RecalledMemory | undefined {
  type Row = Omit<RecalledMemory, "isStale"> & { file: string; scope: string; stamp: string; isStale: number };
  const sql = `SELECT id, kind, title, body, file, scope, stamp, status = 'stale'
    OR EXISTS (SELECT 1 FROM bindings WHERE row = ?1 AND state IN ('stale', 'gone')) AS isStale FROM memories WHERE row = ?1`;
  const { file, scope, stamp, isStale, ...memory } = memories.get<Row>(sql, row) as Row;
  const folder = scope === "private" ? site.privateMemories : site.sharedMemories;
  const isUnchanged = folder && new Disk(realPath(folder)).isUnchanged({ path: file, stamp, hash });
  return isUnchanged ? { ...memory, isStale: isStale === 1 } : undefined;
}
