// The tokens of a piece of code, without all that a formatter may change. Fingerprints in committed memory files are
// made from these, so what is produced for a given text must never change.
import type { Span } from "./facts";
import { dialectOf } from "./index";
import { withoutLayout } from "./tokens/layout";
import { scan } from "./tokens/scan";
import type { Token } from "./tokens/token";

export { hashOf, type Token } from "./tokens/token";

/** A file's text, the name of its language, and its comments in source order. */
export interface SourceFile {
  language: string;
  source: string;
  comments: readonly Span[];
}

/** Depends only on the span's own text, so a definition has the same tokens wherever it stands. */
export function tokenize({ language, source, comments }: SourceFile, span: Span): Token[] {
  const rules = dialectOf(language).tokens;
  return withoutLayout(scan(source, span, comments, rules), source, rules);
}
