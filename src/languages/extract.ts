// One file's text to its facts. Loads tree-sitter, so neither the hook nor an idle server may import it.
import { finish } from "./core/finish";
import type { Language } from "./core/language";
import { parse } from "./core/parse";
import { Reader } from "./core/reader";
import type { FileFacts } from "./facts";
import { languageOf } from "./index";

/** Throws, with a reason fit to show, if parsing takes longer than `deadlineMs` or the code is nested too deeply. */
export async function extractFacts(
  claimant: Language,
  path: string,
  source: string,
  deadlineMs: number,
): Promise<FileFacts> {
  const preprocessed = claimant.preprocess?.(path, source);
  const language = preprocessed?.language ?? claimant;
  const text = preprocessed?.text ?? language.repair?.(source) ?? source;
  const parsed = await parse(language.grammar(path), source, text, deadlineMs);
  const { root } = parsed;
  const reader = new Reader(language, path, parsed.parsePiece);
  language.begin?.(reader, root, source);
  preprocessed?.read(reader, root);
  reader.walk(root);
  const facts = finish(reader, source, { ...parsed, comments: preprocessed?.comments ?? parsed.comments });
  if (language !== languageOf(path)) facts.outline.language = language.name;
  return facts;
}
