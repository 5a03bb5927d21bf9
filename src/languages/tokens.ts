// The tokens of a piece of code, without all that a formatter may change. Fingerprints in committed memory files are
// made from these, so what is produced for a given text must never change.
import type { Span } from "./facts";
import { withoutLayout } from "./tokens/layout";
import { scan } from "./tokens/scan";
import type { Dialect, Token } from "./tokens/token";

export { hashOf, type Token } from "./tokens/token";

const DIALECTS: Record<string, Dialect> = {
  python: { indentsBlocks: true },
  javascript: { isScript: true },
  typescript: { isScript: true },
  tsx: { isScript: true },
  rust: { isRust: true },
};

/** A file's text, the name of its language, and its comments in source order. */
export interface SourceFile {
  language: string;
  source: string;
  comments: readonly Span[];
}

/** Depends only on the span's own text, so a definition has the same tokens wherever it stands. */
export function tokenize({ language, source, comments }: SourceFile, span: Span): Token[] {
  const dialect = DIALECTS[language] ?? {};
  return withoutLayout(scan(source, span, comments, dialect), source, dialect);
}
