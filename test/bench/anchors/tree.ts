// A corpus whose lines a script can edit. It knows code only through regular expressions, not as the product does.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { DumpedSymbol } from "../product";

const PROSE = {
  py: /"""[\s\S]*?"""|'''[\s\S]*?'''|#.*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g,
  ts: /\/\*[\s\S]*?\*\/|\/\/.*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`/g,
};

export const isPython = ({ path }: { path: string }) => path.endsWith(".py");
export const refOf = ({ path, qualified }: { path: string; qualified: string }) => `${path}::${qualified}`;

/** Edits never renumber: a removed line is null, and an added one joins its neighbour. */
export class Tree {
  private readonly files = new Map<string, { lines: (string | null)[]; code: string[] }>();
  private readonly added = new Map<string, string>();

  constructor(readonly root: string) {}

  file(path: string) {
    return this.files.getOrInsertComputed(path, () => {
      const text = readFileSync(join(this.root, path), "utf8");
      const code = text.replace(PROSE[isPython({ path }) ? "py" : "ts"], (prose) => prose.replace(/./g, " "));
      return { lines: text.split("\n"), code: code.split("\n") };
    });
  }

  /** The indexes of a symbol's lines, with its decorators and overloads. */
  linesOf(symbol: DumpedSymbol) {
    const { code } = this.file(symbol.path);
    let first = symbol.line - 1;
    const indent = code[first].search(/\S/);
    const overload = new RegExp(
      `^\\s*(?:(?:export|function|static|public|protected) )*${RegExp.escape(symbol.name)}[<(]`,
    );
    for (let at = first - 1; at >= 0; at--) {
      const depth = code[at].search(/\S/);
      if (depth < 0 || depth > indent || /^\s*[)>]/.test(code[at])) continue;
      if (depth < indent || !(code[at][depth] === "@" || (!isPython(symbol) && overload.test(code[at])))) break;
      first = at;
    }
    return Array.from({ length: symbol.end_line - first }, (_, at) => first + at);
  }

  /** Replaces matches outside strings and comments, on a line not yet edited. Says whether there were any. */
  replace(path: string, at: number, pattern: RegExp, replacement: (match: string) => string) {
    const { lines, code } = this.file(path);
    const matches = [...code[at].matchAll(pattern)].reverse();
    for (const { index, 0: match } of matches) {
      lines[at] = `${lines[at]?.slice(0, index)}${replacement(match)}${lines[at]?.slice(index + match.length)}`;
    }
    return matches.length > 0;
  }

  /** Removes the symbol and returns its text. */
  cut(symbol: DumpedSymbol) {
    const { lines } = this.file(symbol.path);
    const range = this.linesOf(symbol);
    const text = range.map((at) => lines[at]).join("\n");
    for (const at of range) lines[at] = null;
    if (isPython(symbol)) lines[range[0]] = `${/^ */.exec(text)}pass`;
    // What stood under an `if` goes to the top level.
    return text.replace(new RegExp(`^${/^ */.exec(text)}`, "gm"), "");
  }

  add(path: string, text: string) {
    this.added.set(path, `${text}\n`);
  }

  async save() {
    const edited = [...this.files].map(([path, { lines }]) => [path, lines.filter((line) => line !== null).join("\n")]);
    for (const [path, text] of [...edited, ...this.added]) await Bun.write(join(this.root, path), text);
  }
}
