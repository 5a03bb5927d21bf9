// Copies a tree straight out of WASM memory, which is several times faster than a cursor's calls for each node.
// The offsets are those of tree-sitter's `subtree.h` and `parser.h`; a test compares the result with a cursor's.
import type { Language as Grammar, Tree } from "web-tree-sitter";
import type { Span } from "../facts";
import { Syntax } from "./syntax";

/** Rules recurse, and this keeps them within the stack of any thread. */
const MAX_DEPTH = 2500;

/** A subtree takes two words: a small token in itself, or else the address of its data, after those of its children. */
const SUBTREE_BYTES = 8;
const INLINE = { flag: 1, extraFlag: 8, symbol: 1, padding: 6, size: 7 };
const HEAP = { padding: 4, size: 16, childCount: 36, symbol: 40, flags: 44, extraFlag: 4, production: 66 };
const GRAMMAR = { aliasesPerProduction: 36, fieldSlices: 64, fieldEntries: 68, metadata: 72, aliases: 84 };
const METADATA_BYTES = 3;
const ERROR = 0xffff;
const ERROR_REPEAT = 0xfffe;

export interface Parsed {
  root: Syntax;
  comments: Span[];
  /** Where the keywords and the punctuation start that have no node. */
  tokenStarts: number[];
}

type NodeRole = "hidden" | "token" | "named" | "comment";

/** The bindings keep the address of what they wrap in their first slot. */
const addressOf = (wrapper: Tree | Grammar): number => (wrapper as unknown as [number])[0];

export class TreeCopier {
  private readonly types: string[];
  /** Each type with a space after it. */
  private readonly tokens: string[];
  private readonly roles: NodeRole[];
  private readonly fields: (string | null)[];
  private readonly address: number;
  private memory: DataView;
  private source = "";
  private comments: Span[] = [];
  private tokenStarts: number[] = [];

  constructor(
    grammar: Grammar,
    private readonly wasm: WebAssembly.Memory,
  ) {
    this.memory = new DataView(wasm.buffer);
    this.address = addressOf(grammar);
    this.types = grammar.types;
    this.tokens = Array.from(grammar.types, (type) => `${type} `);
    this.fields = grammar.fields;
    const metadata = this.word(this.address + GRAMMAR.metadata);
    this.roles = Array.from(grammar.types, (type, symbol): NodeRole => {
      const [isVisible, isNamed] = new Uint8Array(wasm.buffer, metadata + symbol * METADATA_BYTES, 2);
      return !isVisible ? "hidden" : !isNamed ? "token" : type.endsWith("comment") ? "comment" : "named";
    });
  }

  /** `offset` is where in the source the parsed text starts. */
  copy(tree: Tree, source: string, offset = 0): Parsed {
    // Memory may have grown since the last time.
    this.memory = new DataView(this.wasm.buffer);
    this.source = source;
    this.comments = [];
    this.tokenStarts = [];
    const root = new Syntax(tree.rootNode.type, undefined, 0, source.length, undefined, source);
    const data = this.word(addressOf(tree));
    if (!(data & INLINE.flag)) this.copyChildren(data, 2 * offset, root, undefined, 0);
    return { root, comments: this.comments, tokenStarts: this.tokenStarts };
  }

  /** Hidden nodes hand their children, and their field, to the nearest visible one. Offsets are in bytes of UTF-16. */
  private copyChildren(
    data: number,
    offset: number,
    parent: Syntax,
    outerField: string | undefined,
    depth: number,
  ): void {
    if (depth > MAX_DEPTH) throw new Error(`the code is nested more than ${MAX_DEPTH} levels deep`);
    const { memory } = this;
    const count = this.word(data + HEAP.childCount);
    const production = count > 0 ? this.half(data + HEAP.production) : 0;
    let position = 0;
    let end = offset;
    for (let at = data - count * SUBTREE_BYTES; at < data; at += SUBTREE_BYTES) {
      const child = this.word(at);
      const isInline = child & INLINE.flag;
      const before = end;
      const start = before + (isInline ? memory.getUint8(at + INLINE.padding) : this.word(child + HEAP.padding));
      end = start + (isInline ? memory.getUint8(at + INLINE.size) : this.word(child + HEAP.size));
      let symbol = isInline ? memory.getUint8(at + INLINE.symbol) : this.half(child + HEAP.symbol);
      let field: string | undefined;
      if (!(isInline ? child & INLINE.extraFlag : memory.getUint8(child + HEAP.flags) & HEAP.extraFlag)) {
        if (production) symbol = this.aliasAt(production, position) || symbol;
        field = (production && this.fieldAt(production, position)) || outerField;
        position++;
      }

      const role = symbol === ERROR ? "named" : symbol === ERROR_REPEAT ? "hidden" : this.roles[symbol];
      if (role === "hidden") {
        // Lists are trees of hidden nodes, which are deep in broken code but cost the rules nothing.
        if (!isInline) this.copyChildren(child, before, parent, field, depth + 0.25);
      } else if (role === "comment") this.comments.push({ start: start >> 1, end: end >> 1 });
      else if (role === "token" && !field) {
        parent.tokens += this.tokens[symbol];
        // One character takes two bytes, and is no keyword.
        if (end - start > 2) this.tokenStarts.push(start >> 1);
      } else {
        const type = symbol === ERROR ? "ERROR" : (this.types[symbol] ?? "");
        const node = new Syntax(type, field, start >> 1, end >> 1, parent, this.source);
        parent.append(node);
        if (!isInline) this.copyChildren(child, before, node, undefined, depth + 1);
      }
    }
  }

  private aliasAt(production: number, position: number): number {
    const perProduction = this.half(this.address + GRAMMAR.aliasesPerProduction);
    return this.half(this.word(this.address + GRAMMAR.aliases) + 2 * (production * perProduction + position));
  }

  /** A slice is an index and a length. An entry is a field, a position, and whether it is only a hidden child's. */
  private fieldAt(production: number, position: number): string | null | undefined {
    if (this.fields.length < 2) return undefined;
    const slice = this.word(this.address + GRAMMAR.fieldSlices) + 4 * production;
    const first = this.word(this.address + GRAMMAR.fieldEntries) + 4 * this.half(slice);
    for (let entry = first, end = first + 4 * this.half(slice + 2); entry < end; entry += 4) {
      if (this.half(entry + 2) === position) return this.fields[this.half(entry)];
    }
    return undefined;
  }

  private word(address: number): number {
    return this.memory.getUint32(address, true);
  }

  private half(address: number): number {
    return this.memory.getUint16(address, true);
  }
}
