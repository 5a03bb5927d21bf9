// Copies of a corpus's functions, made by script. Like `Tree`, it knows code only through regular expressions.
import { isPython, Tree } from "../anchors/tree";
import type { DumpedSymbol } from "../product";

export type Sample = DumpedSymbol & {
  /** Its lines, and the same with strings and comments blanked. */
  lines: string[];
  code: string[];
  /** The index of the first line of the body. */
  body: number;
  /** Words and marks in the body. */
  tokens: number;
};

const NOT_PRODUCT = /(?:^|\/)(?:tests?|vendor)\/|(?:^|\/)tests?\.\w+$|[._]test\.\w+$/;
const dice = (...parts: unknown[]) => Bun.hash.crc32(Bun.SHA1.hash(parts.join(" ")));

/** In a seeded order. */
export function functionsOf(root: string, symbols: DumpedSymbol[], extension: string): Sample[] {
  const tree = new Tree(root);
  return symbols
    .filter(({ kind, path }) => /function|method/.test(kind) && path.endsWith(extension) && !NOT_PRODUCT.test(path))
    .flatMap((symbol) => {
      const file = tree.file(symbol.path);
      const [lines, code] = [file.lines as string[], file.code].map((all) =>
        all.slice(symbol.line - 1, symbol.end_line),
      );
      const body = code.findIndex((line) => (isPython(symbol) ? /:\s*$/ : /(?:\{|=>)\s*$/).test(line)) + 1;
      const tokens =
        code
          .slice(body)
          .join("\n")
          .match(/\w+|[=!<>&|+\-?]+|[^\s;]/g)?.length ?? 0;
      return body > 0 ? { ...symbol, lines, code, body, tokens } : [];
    })
    .sort((a, b) => dice(a.path, a.line) - dice(b.path, b.line));
}

/** A new file that holds the function. */
export function fileWith(sample: Sample, lines: string[]) {
  const indent = new RegExp(`^${/^\s*/.exec(lines[0])}`);
  if (isPython(sample)) return `${lines.map((line) => line.replace(indent, "")).join("\n")}\n`;
  return sample.kind === "method" ? `class Copy {\n${lines.join("\n")}\n}\n` : `${lines.join("\n")}\n`;
}

/** The function, its parameters and its local variables get other names. */
export function renamed(sample: Sample): string[] {
  const { lines, code, body, name } = sample;
  const declarations = [
    ...code
      .slice(0, body)
      .join(" ")
      .matchAll(/[(,]\s*(?:\.\.\.|\*+)?([a-z_]\w*)\??\s*(?=[:,)=])/g),
    ...code.join("\n").matchAll(/(?:\b(?:const|let|var|for) |^ +(?=\w+ = ))([a-z_]\w*)/gm),
  ];
  const names = new Set([name, ...declarations.map((match) => match[1])]);
  for (const reserved of ["self", "this", "constructor", "await"]) names.delete(reserved);
  return lines.map((line, at) =>
    line.replace(/(?<![\w$]|[^.]\.|^\.)[\w$]+/g, (word, index) =>
      names.has(word) && code[at].startsWith(word, index) ? `other${dice(word) % 1000}${word.length}` : word,
    ),
  );
}

/** Equal for functions whose bodies differ only in layout, comments, strings and the names that `renamed` changes. */
export function bodyOf(sample: Sample): string {
  const words = (lines: string[]) =>
    lines
      .slice(sample.body)
      .join("\n")
      .match(/[\w$]+|[^\s;,"'`]/g) ?? [];
  const changed = words(renamed({ ...sample, lines: sample.code }));
  const numbers = new Map<string, number>();
  return words(sample.code)
    .map((word, at) => (word === changed[at] ? word : `#${numbers.getOrInsert(word, numbers.size)}`))
    .join(" ");
}

/** One or two statements are added, replaced or deleted. Undefined if none stands on a line of its own. */
export function edited(sample: Sample): string[] | undefined {
  const { code, body, path, line } = sample;
  const isBalanced = (text: string) => text.split(/[([{]/).length === text.split(/[)\]}]/).length;
  const isStatement = (at: number) =>
    at >= body &&
    /^\s*\w/.test(code[at]) &&
    isBalanced(code[at]) &&
    (isPython(sample)
      ? !/[:,\\]\s*$/.test(code[at]) && isBalanced(code.slice(0, at).join(""))
      : /;\s*$/.test(code[at]) && /[;{}]\s*$/.test(code.slice(0, at).join("")));
  const statements = [...code.keys()].filter(isStatement).sort((a, b) => dice(path, a) - dice(path, b));
  if (statements.length === 0) return undefined;
  const lines = [...sample.lines];
  for (const [n, at] of statements.slice(0, 1 + (dice(path, line, "count") % 2)).entries()) {
    const fresh = `${/^\s*/.exec(lines[at])}${["audit.record(step, 1)", "attempts = attempts + 1"][n]}${isPython(sample) ? "" : ";"}`;
    lines[at] = [`${fresh}\n${lines[at]}`, fresh, ""][dice(path, at, "how") % 3];
  }
  return lines.join("\n").split("\n");
}
