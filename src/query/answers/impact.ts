// `impact_surface` and `rag-rat impact`: all that a change to one symbol can touch.
import { isFunction, SELECT_SYMBOLS, type SymbolRow } from "../../store/symbols";
import type { Workspace } from "../../workspace/workspace";
import { holdersOf } from "../definitions";
import { type Answer, type Inquiry, type Listing, section, unlessEmpty } from "./answer";
import { calleeSections, calleesOf } from "./callees";
import { callerSections, callersOf } from "./callers";
import { commitSection, recentCommits } from "./commits";
import { citeDefinition, type Definition, describePlace } from "./definition";
import { membersOf } from "./members";
import { memoriesAbout, memoriesJson, memorySection } from "./memories";
import { aboutSymbol, introduce, type Subject, type SymbolQuestion } from "./select";
import { testSection, testsReaching } from "./tests";

/** Lower than other answers', because this one has many lists. */
const DEFAULT_LIMIT = 10;

const BASES = "s.id IN (SELECT target_id FROM relations WHERE file_id = ?1 AND symbol_id = ?2)";
const DERIVED = "s.id IN (SELECT symbol_id FROM relations WHERE target_id = ?2)";

export async function impactOf(workspace: Workspace, question: SymbolQuestion): Promise<Answer> {
  const { limit = DEFAULT_LIMIT } = question;
  const found = aboutSymbol(workspace, { ...question, limit }, (inquiry, subject) =>
    readCode(inquiry, subject, workspace.root),
  );
  if ("text" in found) return found;
  const { inquiry, symbol, source, introduction, bases, derived, callers, callees, tests } = found;
  const [memories, commits] = await Promise.all([
    memoriesAbout(workspace, symbol, found, limit),
    workspace.checkout ? recentCommits(workspace.root, symbol.path, source, limit) : null,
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
function readCode(inquiry: Inquiry, subject: Subject, root: string) {
  const { code, disk } = inquiry;
  const [symbol] = subject;
  const located = disk.locate(symbol);
  const members = membersOf(code, root, symbol);
  const related = (condition: string): Listing<Definition> =>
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
    holders: holdersOf(code, symbol),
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
