// `impact_surface` and `rag-rat impact`: all that a change to one symbol, or to a file, can touch.

import { selectorOf } from "../../memory/targets";
import { describePlace, type Summary } from "../../read-model/describe";
import { membersOf } from "../../read-model/family";
import { INHERITS } from "../../read-model/graph";
import { readIndex } from "../../read-model/index";
import { select } from "../../read-model/select";
import { isFunction, SELECT_SYMBOLS, type SymbolRow } from "../../store/symbols";
import type { Workspace } from "../../workspace/workspace";
import { type Answer, citeDefinition, type Inquiry, type Listing, section, unlessEmpty } from "./answer";
import { calleeSections, calleesOf } from "./callees";
import { callerSections, callersOf } from "./callers";
import { commitSection, recentCommits } from "./commits";
import { filesMeantBy, impactOfFile, isFolder } from "./impact-file";
import { memoriesAbout, memoriesJson, memorySection } from "./memories";
import { aboutSymbol, introduce, type Subject, type SymbolQuestion } from "./subject";
import { testSection, testsReaching } from "./tests";

/** Lower than other answers', because this one has many lists. */
const DEFAULT_LIMIT = 10;

const BASES = `s.id IN (SELECT target_id FROM relations WHERE file_id = ?1 AND symbol_id = ?2 AND ${INHERITS})`;
const DERIVED = `s.id IN (SELECT symbol_id FROM relations WHERE target_id = ?2 AND ${INHERITS})`;

export interface ImpactQuestion extends SymbolQuestion {
  /** The same text as a path, where that is not taken from the root. */
  asPath?: string;
}

export function impactOf(workspace: Workspace, question: ImpactQuestion): Promise<Answer> {
  const { symbol, asPath = symbol, limit = DEFAULT_LIMIT } = question;
  return meansFile(workspace, symbol, asPath)
    ? impactOfFile(workspace, asPath, limit)
    : impactOfSymbol(workspace, symbol, limit);
}

/** `Task.go` may be either. It is the symbol then, and `./Task.go` is the file. */
function meansFile(workspace: Workspace, text: string, asPath: string): boolean {
  if (text.includes("::")) return false;
  const selector = selectorOf(workspace, text);
  if (readIndex(workspace, ({ code }) => select(code, selector)).length > 0) return false;
  return /[/\\]/.test(text) || isFolder(workspace, asPath) || filesMeantBy(workspace, asPath).length > 0;
}

async function impactOfSymbol(workspace: Workspace, ref: string, limit: number): Promise<Answer> {
  const found = aboutSymbol(workspace, { symbol: ref, limit }, readCode);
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
