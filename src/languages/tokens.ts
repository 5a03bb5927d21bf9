// The tokens of a piece of code, without all that a formatter may change. Fingerprints in committed memory files are
// made from these, so what is produced for a given text must never change.
import type { Span } from "./facts";
import { withoutLayout } from "./tokens/layout";
import { scan } from "./tokens/scan";
import { type Dialect, hashesOf, type Token } from "./tokens/token";

export { hashOf, type Token } from "./tokens/token";

const KEYWORDS = "return if else while for in as await yield";
const C_FAMILY: Dialect = { beforeOperand: hashesOf(`${KEYWORDS} case switch throw`) };
const SCRIPT: Dialect = {
  beforeOperand: hashesOf(`${KEYWORDS} case switch throw async typeof keyof void instanceof extends`),
  isScript: true,
};

/** A character is no string, and a raw string may hold anything. */
const C: Dialect = { ...C_FAMILY, textBlock: /'(?:\\.|[^'\\\n]){1,8}'|(?<=R)"([^\s(]{0,16})\(.*?\)\1"/sy };

const DIALECTS: Record<string, Dialect> = {
  python: {
    beforeOperand: hashesOf(`${KEYWORDS} elif not and or is raise assert del with import except lambda`),
    indentsBlocks: true,
  },
  javascript: SCRIPT,
  typescript: SCRIPT,
  rust: { beforeOperand: hashesOf(`${KEYWORDS} match`), isRust: true },
  c: C,
  cpp: C,
  ruby: {
    beforeOperand: hashesOf(`${KEYWORDS} elsif unless until when and or not`),
    textBlock: /<<[~-]?(["']?)([A-Z_]+)\1.*?^[ \t]*\2$|'[^'\\\n]*(?:#\{|\\\w)[^'\n]*'/msy,
  },
  php: {
    beforeOperand: hashesOf(`${KEYWORDS} case switch throw elseif foreach echo and or`),
    textBlock:
      /<<<(["']?)(\w+)\1.*?^[ \t]*\2\b|'[^'\\$\n]*(?:[$\n]|\\\w)(?:\\.|[^'\\])*'|"(?:\\.|[^"\\\n])*\n(?:\\.|[^"\\])*"/msy,
  },
  java: { ...C_FAMILY, textBlock: /"""(?:\\.|[^\\])*?"""/sy },
  kotlin: { beforeOperand: hashesOf(`${KEYWORDS} when throw`), textBlock: /""".*?"{3,}/sy },
  csharp: { ...C_FAMILY, textBlock: /("{3,}).*?\1|@\$?"(?:[^"]|"")*"/sy },
  swift: {
    beforeOperand: hashesOf(`${KEYWORDS} case switch throw guard try`),
    textBlock: /"""(?:\\.|[^\\])*?"""|(#+)".*?"\1/sy,
  },
};

/** A file's text, the name of its language, and its comments in source order. */
export interface SourceFile {
  language: string;
  source: string;
  comments: readonly Span[];
}

/** Depends only on the span's own text, so a definition has the same tokens wherever it stands. */
export function tokenize({ language, source, comments }: SourceFile, span: Span): Token[] {
  const dialect = DIALECTS[language] ?? C_FAMILY;
  return withoutLayout(scan(source, span, comments, dialect), source, dialect);
}
