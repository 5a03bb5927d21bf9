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

export const indexIn = (root: string) => $`${executable} index`.cwd(root).quiet();

/** What `dump` prints. */
export async function dumpIn(root: string): Promise<{ symbols: DumpedSymbol[]; calls: DumpedCall[] }> {
  const output = await $`${executable} dump`.cwd(root).text();
  const lines = output.split("\n").flatMap((line) => (line ? [JSON.parse(line)] : []));
  return { symbols: lines.filter(({ type }) => type === "symbol"), calls: lines.filter(({ type }) => type === "call") };
}

/** The same for a fresh copy of a corpus. */
export async function dumpOf(corpus: CorpusName) {
  await using copy = await workingCopy(corpus);
  await indexIn(copy.path);
  return await dumpIn(copy.path);
}

/** Whether something listens there, and where the socket is or would be. */
export const listenerIn = (root: string): Promise<{ listener: boolean; socket: string }> =>
  $`${executable} explain --json true`.cwd(root).json();
