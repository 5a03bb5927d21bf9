// `code_search` and `rag-rat query`: code and docs by relevance to some words.
import { storedPath } from "../../memory/targets";
import { readIndex } from "../../read-model/index";
import type { Store } from "../../store/store";
import { SELECT_SYMBOLS, type SymbolRow } from "../../store/symbols";
import { statInside } from "../../workspace/boundary";
import { UserError } from "../../workspace/errors";
import type { Workspace } from "../../workspace/workspace";
import { type QueryTerm, type RankedChunk, rankChunks, searchTerms } from "../ranking";
import { type Answer, Inquiry, orMore, section } from "./answer";

export interface TextQuestion {
  query: string;
  /** A file or folder, absolute or relative to the root. */
  path?: string;
  limit?: number;
}

interface Hit {
  path: string;
  /** The line that holds most of the words, and its text. */
  line: number;
  text: string;
  /** The symbol or heading that it belongs to, with that range. */
  within: string | null;
  start_line: number;
  end_line: number;
}

const DEFAULT_LIMIT = 10;
const COMMENT_LINE = /^\s*(?:\/[/*]|\*|#)/;

export function searchCode(workspace: Workspace, { query, path = "", limit = DEFAULT_LIMIT }: TextQuestion): Answer {
  const terms = searchTerms(query);
  if (terms.length === 0) {
    throw new UserError("The query holds no word of two letters or more. For punctuation and numbers, use grep.");
  }
  const place = storedPath(workspace, path);
  if (!statInside(workspace.root, place)) {
    throw new UserError(`There is no ${place} in ${workspace.root}. Name a file or folder, or leave the path out.`);
  }
  return readIndex(workspace, (index) => {
    const inquiry = new Inquiry(index, limit);
    const { chunks, isCut } = rankChunks(index.code, terms, place, limit);
    const hits = orMore(
      inquiry.list(chunks, (chunk) => citeHit(inquiry, chunk, terms)),
      isCut,
    );
    return inquiry.answer({ hits }, [section("Hits", hits, describeHit)]);
  });
}

function citeHit(inquiry: Inquiry, chunk: RankedChunk, terms: QueryTerm[]): Hit | undefined {
  if (!inquiry.disk.isUnchanged(chunk)) return inquiry.leaveOut(chunk);
  const { path, startLine, endLine } = chunk;
  const lines = inquiry.disk.lines(path);
  let best = { line: startLine, column: 0, weight: 0 };
  for (const [at, text] of lines.slice(startLine - 1, endLine).entries()) {
    const columns = terms.map(({ stem }) => text.toLowerCase().indexOf(stem));
    const weight = terms.reduce((sum, { stem }, place) => sum + (columns[place] === -1 ? 0 : stem.length), 0);
    if (weight > best.weight)
      best = { line: startLine + at, column: Math.min(...columns.filter((column) => column >= 0)), weight };
  }
  const documented = documentedSymbol(inquiry.code, path, lines, best.line);
  return {
    path,
    line: best.line,
    text: inquiry.excerpt(path, best.line, best.column),
    within: documented?.qualified ?? chunk.label,
    start_line: documented?.startLine ?? chunk.labelStart,
    end_line: documented?.endLine ?? chunk.labelEnd,
  };
}

/** A comment that runs right up to a definition is about it, though it lies in the chunk before. */
function documentedSymbol(code: Store, path: string, lines: string[], line: number): SymbolRow | undefined {
  let next = line;
  while (COMMENT_LINE.test(lines[next - 1] ?? "")) next++;
  if (next === line) return undefined;
  const sql = `${SELECT_SYMBOLS} WHERE s.file_id = (SELECT id FROM files WHERE path = ?) AND s.start_line = ?`;
  return code.get(sql, path, next);
}

function describeHit({ path, line, text, within, start_line, end_line }: Hit): string {
  return `${path}:${line}${within === null ? "" : ` (${within} :${start_line}-${end_line})`}: ${text}`;
}
