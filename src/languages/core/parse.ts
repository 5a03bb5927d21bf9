// Text to a syntax tree. The only module that touches tree-sitter.
import { Language as Grammar, Parser, type Tree } from "web-tree-sitter";
import runtime from "web-tree-sitter/web-tree-sitter.wasm" with { type: "file" };
import type { Span } from "../facts";
import { Syntax } from "./syntax";

/** Rules recurse, and this keeps them within the stack of any thread. */
const MAX_DEPTH = 1500;

export interface Parsed {
  root: Syntax;
  comments: Span[];
}

let runtimeReady: Promise<void> | undefined;
const parsers = new Map<string, Promise<Parser>>();

async function loadParser(grammarPath: string): Promise<Parser> {
  runtimeReady ??= Bun.file(runtime)
    .arrayBuffer()
    .then((wasmBinary) => Parser.init({ wasmBinary, locateFile: () => runtime }));
  const [bytes] = await Promise.all([Bun.file(grammarPath).bytes(), runtimeReady]);
  return new Parser().setLanguage(await Grammar.load(bytes));
}

export async function parse(
  grammarPath: string,
  source: string,
  repaired: string,
  deadlineMs: number,
): Promise<Parsed> {
  const parser = await parsers.getOrInsertComputed(grammarPath, loadParser);
  const giveUpAt = performance.now() + deadlineMs;
  const tree = parser.parse(repaired, null, { progressCallback: () => performance.now() > giveUpAt });
  if (!tree) {
    // Otherwise the next file would continue the abandoned parse.
    parser.reset();
    throw new Error(`parsing took more than ${deadlineMs} ms`);
  }
  try {
    return copy(tree, source);
  } finally {
    tree.delete();
  }
}

function copy(tree: Tree, source: string): Parsed {
  const comments: Span[] = [];
  const cursor = tree.walk();
  const copyChildren = (parent: Syntax, depth: number): void => {
    if (!cursor.gotoFirstChild()) return;
    if (depth > MAX_DEPTH) throw new Error(`the code is nested more than ${MAX_DEPTH} levels deep`);
    do {
      const type = cursor.nodeType;
      const field = cursor.currentFieldName ?? undefined;
      if (!field && !cursor.nodeIsNamed) parent.tokens += `${type} `;
      else if (type.endsWith("comment")) comments.push({ start: cursor.startIndex, end: cursor.endIndex });
      else {
        const node = new Syntax(type, field, cursor.startIndex, cursor.endIndex, parent, source);
        parent.append(node);
        copyChildren(node, depth + 1);
      }
    } while (cursor.gotoNextSibling());
    cursor.gotoParent();
  };
  try {
    const root = new Syntax(cursor.nodeType, undefined, 0, source.length, undefined, source);
    copyChildren(root, 0);
    return { root, comments };
  } finally {
    cursor.delete();
  }
}
