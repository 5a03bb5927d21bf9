// A digest being filled. It takes whole items only, and never outgrows the budget.
import { type Digest, type Item, MAX_DIGEST_CHARS } from "./event";
import type { MemoryLine } from "./memory-lines";

const HEADINGS: Record<Item["lane"], string> = {
  memories: "Repo memories:",
  symbols: "Matching symbols:",
  lexical: "Lexical hits:",
  clones: "Existing functions that the new code repeats:",
  index: "Code index:",
};

export class Page {
  private readonly items: Item[] = [];
  private length: number;

  constructor(private readonly title: string) {
    this.length = title.length;
  }

  get room(): number {
    return MAX_DIGEST_CHARS - this.length;
  }

  lengthOf(lane: Item["lane"]): number {
    return this.items.reduce((sum, item) => sum + (item.lane === lane ? item.text.length : 0), 0);
  }

  has(key: string): boolean {
    return this.items.some((item) => item.key === key);
  }

  /** Puts the item at the end of its lane, or right behind `after`. False if it does not fit. */
  add(item: Item, after?: Item): boolean {
    const heading = this.items.some(({ lane }) => lane === item.lane) ? 0 : HEADINGS[item.lane].length + 1;
    if (heading + item.text.length + 1 > this.room) return false;
    this.length += heading + item.text.length + 1;
    this.items.splice(after ? this.items.indexOf(after) + 1 : this.items.length, 0, item);
    return true;
  }

  /** Replaces an item's text. False if the new one does not fit. */
  rewrite(item: Item, text: string): boolean {
    if (text.length - item.text.length > this.room) return false;
    this.length += text.length - item.text.length;
    item.text = text;
    return true;
  }

  /** Adds the titles that fit. Once more important items are in, the function returned shares out room to the bodies. */
  addMemories(memories: MemoryLine[]): (untilChars?: number) => void {
    const added = memories
      .map((memory) => ({
        memory,
        item: { key: memory.key, memoryId: memory.id, lane: "memories" as const, text: memory.text(0) },
      }))
      .filter(({ item }) => this.add(item));
    return (untilChars = MAX_DIGEST_CHARS) => {
      // Short bodies go first, so that what they leave is shared by the long ones.
      added.sort((a, b) => a.memory.bodyChars - b.memory.bodyChars);
      for (const [at, { memory, item }] of added.entries()) {
        this.rewrite(item, memory.text(Math.floor((untilChars - this.length) / (added.length - at))));
      }
    };
  }

  /** Undefined while it is empty. */
  digest(): Digest | undefined {
    if (this.items.length === 0) return undefined;
    const lanes = Object.entries(HEADINGS).flatMap(([lane, heading]) => {
      const texts = this.items.filter((item) => item.lane === lane).map(({ text }) => text);
      return texts.length > 0 ? { lane, lines: [heading, ...texts] } : [];
    });
    const context = [this.title, ...lanes.flatMap(({ lines }) => lines)].join("\n");
    const reason = `found ${lanes.map(({ lane, lines }) => `${lane}: ${lines.length - 1}`).join(", ")}`;
    return { context, items: this.items, reason };
  }
}
