// A digest being filled. It takes whole items only, and never outgrows the budget.
import { isWithin, lineage } from "../workspace/paths";
import { type Digest, type Item, MAX_DIGEST_CHARS, silence, type Verdict } from "./event";
import { type MemoryLane, type MemoryLine, type Mention, verdictOn } from "./memory-lines";

const HEADINGS: Record<Item["lane"], string> = {
  memories: "Repo memories:",
  callers: "Callers that this change affects:",
  ties: "Kept in sync by a comment:",
  rules: "Rule files that cover this code:",
  nearest: "No such name; nearest:",
  symbols: "Matching symbols:",
  lexical: "Lexical hits:",
  partners: "Often changed with this file:",
  clones: "Existing functions that the new code repeats:",
  index: "Code index:",
};

/** Room for the note on the memories that are left out. */
const MAX_NOTE_CHARS = 136;
const MAX_NOTED_PATH_CHARS = 72;

export class Page {
  private readonly items: Item[] = [];
  private readonly memories: { line: MemoryLine; item: Item; outcome: Verdict["outcome"] }[] = [];
  private readonly verdicts: Verdict[] = [];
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

  /** Adds the least of each memory that is news, and says how many are left out. */
  addMemories(lane: MemoryLane | undefined): void {
    if (!lane) return;
    const leftOut = [...lane.overflow];
    this.length += MAX_NOTE_CHARS;
    for (const line of lane.lines) {
      const { key, text, extent } = line.print(line.leastChars);
      const item: Item = { key, text, lane: "memories" };
      if (this.add(item)) this.memories.push({ line, item, outcome: extent });
      else leftOut.push(line.mention);
    }
    this.length -= MAX_NOTE_CHARS;
    this.verdicts.push(...lane.verdicts, ...leftOut.map((mention) => verdictOn(mention, "overflow")));
    // A shared word is too weak a reason to send the reader looking.
    const bound = leftOut.filter(({ arrival }) => arrival !== "text");
    if (bound.length > 0) this.add({ key: "", lane: "memories", text: overflowNote(bound, lane.isCut) });
  }

  /** Shares out room to the memories' bodies, until the page has that length or each body that many characters. */
  addBodies({ untilChars = MAX_DIGEST_CHARS, eachChars = Infinity } = {}): void {
    // Short bodies go first, so that what they leave is shared by the long ones.
    const shortFirst = this.memories.toSorted((a, b) => a.line.bodyChars - b.line.bodyChars);
    for (const [at, memory] of shortFirst.entries()) {
      const { line, item } = memory;
      const hadChars = item.text.length - line.print(0).text.length;
      const share = Math.floor((untilChars - this.length) / (shortFirst.length - at));
      const { key, text, extent } = line.print(Math.min(eachChars, hadChars + share));
      if (text.length > item.text.length && this.rewrite(item, text)) [item.key, memory.outcome] = [key, extent];
    }
  }

  digest(): Digest {
    const verdicts = [...this.memories.map(({ line, outcome }) => verdictOn(line.mention, outcome)), ...this.verdicts];
    if (this.items.length === 0) return { ...silence("there is nothing that this reader has not been told"), verdicts };
    const lanes = Object.entries(HEADINGS).flatMap(([lane, heading]) => {
      const items = this.items.filter((item) => item.lane === lane);
      return items.length > 0 ? { lane, heading, items } : [];
    });
    const lines = lanes.flatMap(({ heading, items }) => [heading, ...items.map(({ text }) => text)]);
    const counts = lanes.map(({ lane, items }) => `${lane}: ${items.filter(({ key }) => key !== "").length}`);
    return {
      context: [this.title, ...lines].join("\n"),
      items: this.items,
      verdicts,
      reason: `found ${counts.join(", ")}`,
    };
  }
}

function overflowNote(mentions: Mention[], isCut: boolean): string {
  const paths = mentions.map(({ path }) => path ?? "");
  const common = lineage(paths[0] ?? "").find((above) => paths.every((path) => isWithin(path, above)));
  const isUsable =
    common !== undefined && common.length <= MAX_NOTED_PATH_CHARS && /^[\w.][\w./@+ ()[\]-]*$/.test(common);
  const command = isUsable ? `search --path ${/[ ()[\]]/.test(common) ? `'${common}'` : common}` : "list";
  return `  ${mentions.length}${isCut ? "+" : ""} more, which \`rag-rat memory ${command}\` shows`;
}
