// The built executable, as benchmarks run it.
import { join } from "node:path";
import { $ } from "bun";
import { type CorpusName, workingCopy } from "./corpora";

export const executable = join(import.meta.dir, "../../dist/rag-rat");

export type DumpedSymbol = {
  name: string;
  qualified: string;
  kind: string;
  path: string;
  line: number;
  end_line: number;
};
export type DumpedCall = { name: string; path: string; line: number; to_path: string; to_line: number };

/** Indexes a fresh copy of the corpus and returns what `dump` prints. */
export async function dumpOf(corpus: CorpusName): Promise<{ symbols: DumpedSymbol[]; calls: DumpedCall[] }> {
  await using copy = await workingCopy(corpus);
  await $`${executable} index`.cwd(copy.path).quiet();
  const output = await $`${executable} dump`.cwd(copy.path).text();
  const lines = output.split("\n").flatMap((line) => (line ? [JSON.parse(line)] : []));
  return { symbols: lines.filter(({ type }) => type === "symbol"), calls: lines.filter(({ type }) => type === "call") };
}
