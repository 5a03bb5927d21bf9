// What the code index holds.
import type { Store } from "../store/store";
import { SELECT_SYMBOLS, type SymbolRow } from "../store/symbols";
import { plural } from "../workspace/text";

export interface IndexStatus {
  /** Files by language, the most first. */
  languages: Record<string, number>;
  files: number;
  symbols: number;
  /** Files that were left out, or gave no symbols. */
  skipped: { path: string; problem: string }[];
}

export function filesByLanguage(code: Store): { language: string; files: number }[] {
  return code.all(
    "SELECT language, count(*) AS files FROM files WHERE lines > 0 GROUP BY language ORDER BY files DESC, language",
  );
}

export function mostCalled(code: Store, limit: number): SymbolRow[] {
  return code.all(
    `${SELECT_SYMBOLS} WHERE s.callers > 0 AND f.role = 'source' ORDER BY s.callers DESC, f.path, s.line LIMIT ?`,
    limit,
  );
}

export function indexStatus(code: Store): IndexStatus {
  const counts = filesByLanguage(code);
  return {
    languages: Object.fromEntries(counts.map(({ language, files }) => [language, files])),
    files: counts.reduce((sum, { files }) => sum + files, 0),
    symbols: code.value<number>("SELECT count(*) FROM symbols") ?? 0,
    skipped: code.all("SELECT path, problem FROM files WHERE problem NOT NULL ORDER BY path"),
  };
}

export function describeStatus({ languages, files, symbols }: IndexStatus): string {
  const shares = Object.entries(languages).map(([language, count]) => `${language} ${count}`);
  return `${plural(symbols, "symbol")} in ${plural(files, "file")}${files > 0 ? ` (${shares.join(", ")})` : ""}`;
}
