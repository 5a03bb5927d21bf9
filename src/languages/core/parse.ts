// Text to a syntax tree.
import { Language as Grammar, Parser, type ParseState, type Tree } from "web-tree-sitter";
import runtime from "web-tree-sitter/web-tree-sitter.wasm" with { type: "file" };
import { type Parsed, TreeCopier } from "./copy";
import type { ParsePiece } from "./reader";

/** In pages of 64 KiB. The most is twice what the largest tree that is read takes. */
const MEMORY_LIMITS = { initial: 512, maximum: 4096 };
/** About 5 MB of ordinary code. Indexing takes up to 500 bytes for each. */
const MAX_NODES = 1_000_000;

let started: Promise<WebAssembly.Memory> | undefined;
const loaded = new Map<string, Promise<{ parser: Parser; copier: TreeCopier }>>();

async function start(): Promise<WebAssembly.Memory> {
  const wasmMemory = new WebAssembly.Memory(MEMORY_LIMITS);
  await Parser.init({
    wasmBinary: await Bun.file(runtime).arrayBuffer(),
    wasmMemory,
    locateFile: () => runtime,
    // A failed allocation aborts the runtime for good, so the indexer then replaces the Worker.
    onAbort() {
      throw new Error(`the parser ran out of its ${MEMORY_LIMITS.maximum / 16} MB of memory`);
    },
  });
  return wasmMemory;
}

/** The memory that the largest tree so far has taken, which is never given back. */
export async function parserBytes(): Promise<number> {
  return (await started)?.buffer.byteLength ?? 0;
}

export function loadGrammar(path: string): Promise<{ parser: Parser; copier: TreeCopier }> {
  return loaded.getOrInsertComputed(path, async () => {
    started ??= start();
    const [bytes, memory] = await Promise.all([Bun.file(path).bytes(), started]);
    const grammar = await Grammar.load(bytes);
    return { parser: new Parser().setLanguage(grammar), copier: new TreeCopier(grammar, memory) };
  });
}

/** The parser reads `repaired`, and the nodes take their text from `source`. */
export async function parse(
  grammarPath: string,
  source: string,
  repaired: string,
  deadlineMs: number,
): Promise<Parsed & { parsePiece: ParsePiece }> {
  const { parser, copier } = await loadGrammar(grammarPath);
  const giveUpAt = performance.now() + deadlineMs;
  const tree = parser.parse(repaired, null, { progressCallback: () => performance.now() > giveUpAt });
  if (!tree) {
    // Otherwise the next file would continue the abandoned parse.
    parser.reset();
    throw new Error(`parsing took more than ${deadlineMs} ms`);
  }
  const copy = (from: Tree, offset: number): Parsed => {
    try {
      if (from.rootNode.descendantCount > MAX_NODES) throw new Error(`it has more than ${MAX_NODES} syntax nodes`);
      return copier.copy(from, source, offset);
    } finally {
      from.delete();
    }
  };
  const whole = copy(tree, 0);
  const parsePiece: ParsePiece = (text, offset) => {
    const progressCallback = ({ hasError }: ParseState): boolean => hasError || performance.now() > giveUpAt;
    const piece = parser.parse(text, null, { progressCallback });
    if (!piece || piece.rootNode.hasError) {
      piece?.delete();
      parser.reset();
      return undefined;
    }
    const { root, tokenStarts } = copy(piece, offset);
    for (const start of tokenStarts) whole.tokenStarts.push(start);
    return root;
  };
  return { ...whole, parsePiece };
}
