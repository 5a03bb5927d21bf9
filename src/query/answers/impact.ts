// `impact_surface` and `rag-rat impact`: all that a change to one symbol can touch.

import { describePlace, type Summary } from "../../read-model/describe";
import { membersOf } from "../../read-model/family";
import { INHERITS } from "../../read-model/graph";
import { isFunction, SELECT_SYMBOLS, type SymbolRow } from "../../store/symbols";
import type { Workspace } from "../../workspace/workspace";
import { type Answer, citeDefinition, type Inquiry, type Listing, section, unlessEmpty } from "./answer";
import { calleeSections, calleesOf } from "./callees";
import { callerSections, callersOf } from "./callers";
import { commitSection, recentCommits } from "./commits";
import { memoriesAbout, memoriesJson, memorySection } from "./memories";
import { aboutSymbol, introduce, type Subject, type SymbolQuestion } from "./subject";
import { testSection, testsReaching } from "./tests";

/** Lower than other answers', because this one has many lists. */
const DEFAULT_LIMIT = 10;

const BASES = `s.id IN (SELECT target_id FROM relations WHERE file_id = ?1 AND symbol_id = ?2 AND ${INHERITS})`;
const DERIVED = `s.id IN (SELECT symbol_id FROM relations WHERE target_id = ?2 AND ${INHERITS})`;

export async function impactOf(workspace: Workspace, question: SymbolQuestion): Promise<Answer> {
  const { limit = DEFAULT_LIMIT } = question;
  const found = aboutSymbol(workspace, { ...question, limit }, readCode);
  if ("text" in found) return found;
  const { inquiry, symbol, source, introduction, bases, derived, callers, callees, tests } = found;
  const { path, qualified } = symbol;
  const [memories, commits] = await Promise.all([
    memoriesAbout(workspace, [{ how: "named", path, symbols: [symbol, ...found.members], text: qualified }], limit),
    workspace.checkout ? recentCommits(workspace.root, path, source, limit) : null,
  ]);
  const data = {
    ...introduction.data,
    memories: memoriesJson(memories),
    bases,
    derived,
    ...callers,
    ...callees,
    tests,
    commits,
  };
  return inquiry.answer(data, [
    ...introduction.lines,
    memorySection("Memories", memories),
    ...unlessEmpty(
      section(isFunction(symbol) ? "Overrides" : "Extends", bases, describePlace),
      section(isFunction(symbol) ? "Overridden by" : "Extended by", derived, describePlace),
    ),
    ...callerSections(callers),
    ...calleeSections(callees),
    testSection(tests),
    commits ? commitSection(commits) : "Latest commits: git gave none",
  ]);
}

/** All that comes from one snapshot of the index. */
function readCode(inquiry: Inquiry, subject: Subject) {
  const { code, disk } = inquiry;
  const [symbol] = subject;
  const located = disk.locate(symbol);
  const members = membersOf(code, symbol);
  const related = (condition: string): Listing<Summary> =>
    inquiry.list(
      subject.flatMap(({ fileId, id }) =>
        code.all<SymbolRow>(
          `${SELECT_SYMBOLS} WHERE ${condition} ORDER BY f.role != 'source', f.path, s.line`,
          fileId,
          id,
        ),
      ),
      (row) => citeDefinition(inquiry, row),
    );
  return {
    inquiry,
    symbol,
    members,
    source:
      located &&
      disk
        .lines(symbol.path)
        .slice(located.startLine - 1, located.endLine)
        .join("\n"),
    introduction: introduce(inquiry, subject),
    bases: related(BASES),
    derived: related(DERIVED),
    callers: callersOf(inquiry, subject),
    callees: calleesOf(inquiry, subject),
    tests: testsReaching(inquiry, [...subject, ...members]),
  };
}
