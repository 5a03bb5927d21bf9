// Each refactoring is applied to all bound symbols at once, and says where each memory belongs afterwards.
import { $ } from "bun";
import type { DumpedSymbol } from "../product";
import { isPython, refOf, type Tree } from "./tree";

export type Bound = DumpedSymbol & { top: DumpedSymbol };
/** For each symbol, its new ref, null if it is gone, or undefined if the refactoring does not apply to it. */
type Outcome = (string | null | undefined)[];
type Refactoring = {
  state: string;
  /** The share that must end in the right place and state, and whether trivial bodies count towards it. */
  target: number;
  countsTrivial?: boolean;
  apply(tree: Tree, symbols: Bound[], format: () => Promise<void>): Outcome | Promise<Outcome>;
};

const KEYWORDS =
  "def|class|return|if|elif|else|for|in|is|not|and|or|pass|raise|from|import|with|as|try|except|finally|while|yield|" +
  "lambda|assert|del|break|continue|async|await|const|let|new|function|typeof|instanceof|extends|implements|export|" +
  "public|private|protected|readonly|static|throw|catch|infer|keyof|of|do|switch|case|get|set|type|interface|enum";

/** Changes the last identifier that is no declaration. Says whether there was one. */
function changeOneWord(tree: Tree, symbol: Bound) {
  const word = `\\b(?!(?:${KEYWORDS}|${RegExp.escape(symbol.name)}|[rbfu]{1,2})\\b)[A-Za-z_]\\w+\\b`;
  const last = new RegExp(`${word}(?!.*${word})`, "g");
  return tree.linesOf(symbol).findLast((at) => tree.replace(symbol.path, at, last, (old) => `${old}2`)) !== undefined;
}

function addStatement(tree: Tree, symbol: Bound) {
  const { lines, code } = tree.file(symbol.path);
  const [head, end] = [symbol.line - 1, symbol.end_line - 1];
  if (!/function|method/.test(symbol.kind) || head === end) return;
  const statement = `${/^ */.exec(code[head])}    audit.record("step", 1)`;
  if (isPython(symbol)) lines[end] += `\n${statement}`;
  else if (/^\s*};?\s*$/.test(code[end])) lines[end] = `${statement};\n${lines[end]}`;
}

/** A member goes with its class. */
function move(tree: Tree, symbols: Bound[]) {
  const homes = new Map<string, string>();
  return symbols.map(({ top, qualified }) => {
    const path = homes.getOrInsertComputed(refOf(top), () => {
      const home = `elsewhere/part${homes.size}.${isPython(top) ? "py" : "ts"}`;
      tree.add(home, tree.cut(top));
      return home;
    });
    return refOf({ path, qualified });
  });
}

/** As an editor does it: the declaration and its own references, but not `other.name`. */
function rename(tree: Tree, symbol: DumpedSymbol) {
  const name = RegExp.escape(symbol.name);
  const called = /function|method/.test(symbol.kind) ? "(?=\\??[<(])" : "";
  const own = new RegExp(`(?<=\\b(?:this|self|cls)\\.)${name}\\b|(?<![.\\w$])${name}\\b${called}`, "g");
  for (const at of tree.linesOf(symbol)) {
    const isHead = at === symbol.line - 1;
    if (tree.replace(symbol.path, at, own, (old) => `${old}Renamed`) || !isHead) continue;
    tree.replace(symbol.path, at, new RegExp(`(?<!\\b${name}\\b.*)\\b${name}\\b`, "g"), (old) => `${old}Renamed`);
  }
}

export const REFACTORINGS: Record<string, Refactoring> = {
  "lines shifted": {
    state: "current",
    target: 98,
    apply: (tree, symbols) =>
      symbols.map((symbol) => {
        const { lines } = tree.file(symbol.path);
        lines[0] = `${isPython(symbol) ? "#" : "//"} A new first line.\n\n${lines[0]}`;
        return refOf(symbol);
      }),
  },
  reformatted: {
    state: "current",
    target: 98,
    async apply(_, symbols, format) {
      await format();
      return symbols.map(refOf);
    },
  },
  "moved to another file": { state: "relocated", target: 98, apply: move },
  "file renamed": {
    state: "relocated",
    target: 98,
    async apply({ root }, symbols) {
      const renamed = (path: string) => path.replace(/(?=\.\w+$)/, "_renamed");
      for (const path of new Set(symbols.map(({ path }) => path))) await $`mv ${path} ${renamed(path)}`.cwd(root);
      return symbols.map(({ path, qualified }) => refOf({ path: renamed(path), qualified }));
    },
  },
  "symbol renamed": {
    state: "relocated",
    target: 98,
    apply: (tree, symbols) =>
      symbols.map((symbol) => {
        if (/^(constructor|__init__|\[.*)$/.test(symbol.name)) return undefined;
        rename(tree, symbol);
        return `${refOf(symbol)}Renamed`;
      }),
  },
  "its class renamed": {
    state: "relocated",
    target: 98,
    apply(tree, symbols) {
      const members = symbols.filter(({ top, qualified }) => top.qualified !== qualified && top.kind === "class");
      for (const top of new Set(members.map(({ top }) => top))) rename(tree, top);
      return symbols.map((symbol) =>
        members.includes(symbol) ? refOf(symbol).replace(/(?<=::\w+)\./, "Renamed.") : undefined,
      );
    },
  },
  "moved and edited": {
    state: "stale",
    target: 90,
    apply(tree, symbols) {
      const edited = symbols.map((symbol) => changeOneWord(tree, symbol));
      for (const symbol of symbols) addStatement(tree, symbol);
      return move(tree, symbols).map((ref, at) => (edited[at] ? ref : undefined));
    },
  },
  "one word changed": {
    state: "stale",
    target: 100,
    countsTrivial: true,
    apply: (tree, symbols) => symbols.map((symbol) => (changeOneWord(tree, symbol) ? refOf(symbol) : undefined)),
  },
  deleted: {
    state: "gone",
    target: 100,
    countsTrivial: true,
    apply: (tree, symbols) =>
      symbols.map((symbol) => {
        tree.cut(symbol);
        return null;
      }),
  },
};
