// Collects a text's terms in lower case. All indexed text passes through here, so no string is made for a term:
// with a `Map` of strings the same work takes 2.4 times as long, and a cold index of Django a tenth more CPU time.

/** BM25 barely tells more repeats apart, and each one takes room. */
const MAX_REPEATS = 3;
const SPACE = 32;
/** A character is in a word and in one of its parts, and takes up to three bytes and a space in each. */
const MAX_BYTES_PER_CHARACTER = 8;

/** Shared, so only one list can be filled at a time. */
let sharedBytes = Buffer.alloc(0);
let sharedSlots = new Int32Array(0);

export class TermList {
  /** UTF-8, with a space after each term. The first starts at 1, since 0 marks a free slot. */
  private readonly bytes: Buffer;
  private length = 1;
  /** A hash table of where terms start, in which each repeat has a slot of its own. */
  private readonly slots: Int32Array;
  private readonly mask: number;

  /** A text has fewer terms than characters. */
  constructor(characters: number) {
    const size = 1 << (32 - Math.clz32(characters));
    if (size > sharedSlots.length) {
      sharedSlots = new Int32Array(size);
      sharedBytes = Buffer.allocUnsafe(size * MAX_BYTES_PER_CHARACTER);
    }
    this.bytes = sharedBytes;
    this.slots = sharedSlots.fill(0, 0, size);
    this.mask = size - 1;
  }

  add(text: string, start: number, end: number): void {
    const { bytes, slots, mask, length } = this;
    let stop = length;
    let allUnits = 0;
    for (let at = start; at < end; at++) {
      const unit = text.charCodeAt(at);
      allUnits |= unit;
      bytes[stop++] = unit >= 65 && unit <= 90 ? unit | 32 : unit;
    }
    if (allUnits > 127) stop = length + bytes.write(text.slice(start, end).toLowerCase(), length);
    bytes[stop++] = SPACE;

    let hash = 0;
    for (let at = length; at < stop; at++) hash = Math.imul(hash ^ (bytes[at] as number), 0x9e3779b1);
    let slot = (hash ^ (hash >>> 15)) & mask;
    for (let repeats = 0; slots[slot] !== 0; slot = (slot + 1) & mask) {
      let at = length;
      for (let other = slots[slot] as number; at < stop && bytes[at] === bytes[other]; other++) at++;
      if (at === stop && ++repeats === MAX_REPEATS) return;
    }
    slots[slot] = length;
    this.length = stop;
  }

  toString(): string {
    return this.bytes.toString("utf8", 1, this.length);
  }
}
