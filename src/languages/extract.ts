// One file's text to its facts. Loads tree-sitter, so neither the hook nor an idle server may import it.
import { finish } from "./core/finish";
import type { Language } from "./core/language";
import { parse } from "./core/parse";
import { Reader } from "./core/reader";
import type { FileFacts } from "./facts";
import { languageOf } from "./index";

/** Indexing takes about 4 KB of memory for each. */
const MAX_SYMBOLS = 50_000;

/** Throws, with a reason fit to show, if parsing takes longer than `deadlineMs` or the code is too large or too deep. */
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
  if (reader.drafts.filter(({ syntax }) => syntax).length > MAX_SYMBOLS)
    throw new Error(`it has more than ${MAX_SYMBOLS} symbols`);
  const facts = finish(reader, source, { ...parsed, comments: preprocessed?.comments ?? parsed.comments });
  preprocessed?.finish?.(facts, reader);
  if (language !== languageOf(path)) facts.outline.language = language.name;
  return facts;
}
