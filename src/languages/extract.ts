// One file's text to its facts. Loads tree-sitter, so only the indexer imports it.
import { finish } from "./core/finish";
import type { Language } from "./core/language";
import { parse } from "./core/parse";
import { Reader } from "./core/reader";
import type { FileFacts } from "./facts";

/** Throws, with a reason fit to show, if parsing takes longer than `deadlineMs` or the code is nested too deeply. */
export async function extractFacts(
  language: Language,
  path: string,
  source: string,
  deadlineMs: number,
): Promise<FileFacts> {
  const { root, comments } = await parse(
    language.grammar(path),
    source,
    language.repair?.(source) ?? source,
    deadlineMs,
  );
  const reader = new Reader(language, path);
  language.begin?.(reader, root, source);
  reader.walk(root);
  return finish(reader, source, comments);
}
