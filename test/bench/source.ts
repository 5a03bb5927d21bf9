// Reads the files of a corpus.
import { readFileSync } from "node:fs";
import { join } from "node:path";

/** The sorted, relative paths of the files with these extensions. */
export const filesOf = (root: string, extensions: string[]) =>
  extensions.flatMap((extension) => [...new Bun.Glob(`**/*.${extension}`).scanSync(root)]).sort();

/** A function that quotes a line of the corpus. */
export function sourceLines(root: string) {
  const files = new Map<string, string[]>();
  return ({ path, line }: { path: string; line: number }) => {
    if (!files.has(path)) files.set(path, readFileSync(join(root, path), "utf8").split("\n"));
    return files.get(path)?.[line - 1]?.trim().slice(0, 160) ?? "";
  };
}
