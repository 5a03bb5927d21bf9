// `find_clones` and `rag-rat clones`: groups of functions that repeat one another.
import { likeness, MIN_SIMILARITY, similarity } from "../../languages/shape";
import { Disk } from "../../read-model/disk";
import { readIndex } from "../../read-model/index";
import { refOf } from "../../read-model/ref";
import { SYMBOL_COLUMNS, type SymbolRow } from "../../store/symbols";
import { yieldToOthers } from "../../workspace/environment";
import { plural } from "../../workspace/text";
import type { Workspace } from "../../workspace/workspace";
import { isSameFamily, MAX_PER_KEY, type ShapedSymbol, withShape } from "../clones";
import { type Answer, firstOf, Inquiry, orMore, section } from "./answer";

export interface CloneQuestion {
  min_similarity?: number;
  min_copies?: number;
  limit?: number;
}

type Keyed = SymbolRow & { keys: Uint8Array };
type Member = ShapedSymbol & { keys: Int32Array };

const DEFAULT_LIMIT = 10;
/** In a repository with more functions that may have a twin, only the largest are compared. */
const MAX_COMPARED = 20_000;

const SHARING_A_KEY = `SELECT ${SYMBOL_COLUMNS}, s.clone_keys AS keys FROM symbols s CROSS JOIN files f ON f.id = s.file_id
  WHERE s.id IN (SELECT symbol_id FROM clone_keys WHERE key IN (SELECT key FROM clone_keys GROUP BY key HAVING count(*) > 1))
  ORDER BY s.tokens DESC, f.path, s.line LIMIT ${MAX_COMPARED}`;

export async function findClones(workspace: Workspace, question: CloneQuestion): Promise<Answer> {
  const { min_similarity = MIN_SIMILARITY, min_copies = 2, limit = DEFAULT_LIMIT } = question;
  const { inquiry, rows } = readIndex(workspace, (index) => ({
    inquiry: new Inquiry(index, limit),
    rows: index.code.all<Keyed>(SHARING_A_KEY),
  }));
  const members = new Map<number, Member>();
  for (const inFile of Map.groupBy(rows, ({ path }) => path).values()) {
    await yieldToOthers();
    // One for each file, so that the repository's text is never all in memory.
    const disk = new Disk(workspace.root);
    for (const row of inFile) {
      const symbol = disk.locate(row) ? withShape(disk, row) : inquiry.leaveOut(row);
      if (symbol) members.set(row.id, { ...symbol, keys: new Int32Array(row.keys.slice().buffer) });
    }
  }

  const largestFirst = rows.flatMap(({ id }) => members.get(id) ?? []);
  const found = (await groupsOf(largestFirst, min_similarity))
    .filter((group) => group.length >= min_copies)
    .map((group) => citeGroup(group, limit))
    .sort((a, b) => b.repeated_lines - a.repeated_lines);
  // The keys are made to find copies, and miss more of what is only half alike.
  const groups = orMore(firstOf(found, limit), rows.length === MAX_COMPARED || min_similarity < MIN_SIMILARITY);
  return inquiry.answer({ groups }, [
    section("Groups of similar functions", groups, ({ functions: { total, items }, repeated_lines }) => [
      `${total} functions, ${plural(repeated_lines, "repeated line")}`,
      ...items.map(({ qualified, path, line, end_line, likeness }) =>
        `${qualified} ${path}:${line}-${end_line}`.concat(likeness ? ` (${likeness})` : ""),
      ),
      ...(total > items.length ? [`and ${total - items.length} more`] : []),
    ]),
  ]);
}

/** Each group is a function and those that resemble it, so a chain of small differences joins no strangers. */
async function groupsOf(members: Member[], minSimilarity: number): Promise<Member[][]> {
  const byKey = new Map<number, Set<Member>>();
  for (const member of members)
    for (const key of member.keys) byKey.getOrInsertComputed(key, () => new Set()).add(member);
  const ungrouped = new Set(members);
  const take = (member: Member): void => {
    ungrouped.delete(member);
    for (const key of member.keys) byKey.get(key)?.delete(member);
  };
  const groups: Member[][] = [];
  for (const first of ungrouped) {
    if (groups.length % 100 === 0) await yieldToOthers();
    const group = [first];
    take(first);
    for (const key of first.keys) {
      let misses = 0;
      for (const other of byKey.get(key) ?? []) {
        if (mayPair(first, other) && similarity(first.shape, other.shape) >= minSimilarity) {
          group.push(other);
          take(other);
        } else if (++misses > MAX_PER_KEY) break;
      }
    }
    groups.push(group);
  }
  return groups;
}

/** A function resembles the one nested in it for no better reason than that. */
function mayPair(a: Member, b: Member): boolean {
  const isNested = a.path === b.path && a.startLine <= b.endLine && b.startLine <= a.endLine;
  return !isNested && isSameFamily(a, b);
}

function citeGroup(group: Member[], limit: number) {
  const [first, ...copies] = group as [Member, ...Member[]];
  const functions = group
    .map((member) => ({
      ref: refOf(member),
      qualified: member.qualified,
      path: member.path,
      line: member.line,
      end_line: member.endLine,
      similarity: Math.floor(100 * similarity(first.shape, member.shape)) / 100,
      likeness: member === first ? null : likeness(first.shape, member.shape),
    }))
    .sort((a, b) => b.similarity - a.similarity);
  return {
    repeated_lines: copies.reduce((sum, { line, endLine }) => sum + endLine - line + 1, 0),
    functions: firstOf(functions, Math.max(limit, DEFAULT_LIMIT)),
  };
}
