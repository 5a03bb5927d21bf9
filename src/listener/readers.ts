// What each reader has been shown. It is bounded, and gone on restart.
import type { Reader } from "../digest/event";
import { contentHash } from "../workspace/text";

const MAX_READERS = 256;
const MAX_ITEMS_PER_READER = 2048;

/** Ids and keys are kept as hashes, so that long ones take no room. */
export class Readers {
  private readonly records = new Map<number, { session: number; keys: Set<number> }>();

  hasSeen(reader: Reader, key: string): boolean {
    return this.records.get(idOf(reader))?.keys.has(contentHash(key)) ?? false;
  }

  record(reader: Reader, keys: string[]): void {
    if (reader.session === undefined) return;
    const id = idOf(reader);
    const record = this.records.get(id) ?? { session: contentHash(reader.session), keys: new Set() };
    // Inserting it anew makes it the last to be dropped.
    this.records.delete(id);
    this.records.set(id, record);
    for (const key of keys) record.keys.add(contentHash(key));
    dropOldest(record.keys, MAX_ITEMS_PER_READER);
    dropOldest(this.records, MAX_READERS);
  }

  /** Without an agent, the session's subagents are forgotten too: hosts do not always say whose context was compacted. */
  forget(reader: Reader): void {
    this.records.delete(idOf(reader));
    if (reader.agent !== undefined || reader.session === undefined) return;
    const session = contentHash(reader.session);
    for (const [id, record] of this.records) if (record.session === session) this.records.delete(id);
  }
}

function idOf({ session, agent }: Reader): number {
  return contentHash(JSON.stringify([session, agent]));
}

function dropOldest(collection: Set<number> | Map<number, unknown>, most: number): void {
  for (const key of collection.keys()) {
    if (collection.size <= most) return;
    collection.delete(key);
  }
}
