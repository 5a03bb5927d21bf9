// `impact_surface` and `rag-rat impact` for a file: all that a change anywhere in it can touch.
import { storedPath } from "../../memory/targets";
import { EVERY_LINE } from "../../read-model/contact";
import { describeCount, mayHaveMoreCallers } from "../../read-model/counts";
import { describePlace } from "../../read-model/describe";
import { readIndex } from "../../read-model/index";
import { filesEndingIn, symbolsIn } from "../../read-model/select";
import { CALLS, type Edges, siteRows, USES } from "../../read-model/sites";
import type { SymbolRow } from "../../store/symbols";
import { statInside } from "../../workspace/boundary";
import { UserError } from "../../workspace/errors";
import { plural } from "../../workspace/text";
import type { Workspace } from "../../workspace/workspace";
import { describeTiedPlace, tiedPlaces } from "../change/ties";
import { describePartner, partnersOf } from "../partners";
import { type Answer, firstOf, Inquiry, type Listing, orMore, section, unlessEmpty } from "./answer";
import { commitSection, recentCommits } from "./commits";
import { memoriesAbout, memoriesJson, memorySection } from "./memories";
import { type Caller, citeCaller, describeLines } from "./sites";
import { testSection, testsReaching } from "./tests";

/** One of the file's symbols, with what refers to it from other files. */
interface Exposed {
  qualified: string;
  path: string;
  line: number;
  callers: Listing<Caller>;
  uses: Listing<Caller>;
}

/** The files that `text` may mean: the one at that path, or else the indexed ones whose paths end in it. */
export function filesMeantBy(workspace: Workspace, text: string): string[] {
  const path = storedPath(workspace, text);
  if (statInside(workspace.root, path)?.isFile()) return [path];
  return readIndex(workspace, ({ code }) => filesEndingIn(code, path));
}

export function isFolder(workspace: Workspace, text: string): boolean {
  return statInside(workspace.root, storedPath(workspace, text))?.isDirectory() === true;
}

export async function impactOfFile(workspace: Workspace, text: string, limit: number): Promise<Answer> {
  const path = theFile(workspace, text);
  const { inquiry, symbols, exposed, tests } = readIndex(workspace, (index) =>
    readCode(new Inquiry(index, limit), path),
  );
  const tied = readIndex(workspace, (index) => tiedPlaces(index, [{ path, lines: [EVERY_LINE] }]));
  const ties = firstOf(
    tied.map(({ place }) => place),
    limit,
  );
  const partners = firstOf(
    readIndex(workspace, (index) => partnersOf(index, path)),
    limit,
  );
  const [memories, commits] = await Promise.all([
    memoriesAbout(workspace, [{ how: "named", path, lines: [EVERY_LINE], withContents: true }], limit),
    workspace.checkout ? recentCommits(workspace.root, path, undefined, limit) : null,
  ]);
  return inquiry.answer({ path, memories: memoriesJson(memories), symbols: exposed, tests, partners, ties, commits }, [
    `${path} (file, ${plural(symbols.length, "symbol")})`,
    memorySection("Memories", memories),
    ...(symbols.length > 0
      ? [section("Symbols that other files use", exposed, describeExposed), testSection(tests)]
      : []),
    ...unlessEmpty(
      section("Often changed with this file", partners, (partner) => describePartner(partner)),
      section("Kept in sync by a comment", ties, describeTiedPlace),
    ),
    commits ? commitSection(commits) : "Latest commits: git gave none",
  ]);
}

function theFile(workspace: Workspace, text: string): string {
  if (isFolder(workspace, text)) throw new UserError(`${text} is a folder. Name one file in it, or a symbol.`);
  const [path, ...others] = filesMeantBy(workspace, text);
  if (!path) throw new UserError(`There is no file ${text} in ${workspace.root}. Name one file, or a symbol.`);
  if (others.length === 0) return path;
  throw new UserError(`${text} is ambiguous. Name one of these:\n  ${[path, ...others].slice(0, 20).join("\n  ")}`);
}

/** All that comes from one snapshot of the index. */
function readCode(inquiry: Inquiry, path: string) {
  const { code } = inquiry;
  const symbols = symbolsIn(code, path);
  const fromOutside = (edges: Edges, { id }: SymbolRow) =>
    siteRows(code, edges, [id], -1).filter((row) => row.path !== path);
  const reached = symbols
    .map((symbol) => ({ symbol, calls: fromOutside(CALLS, symbol), uses: fromOutside(USES, symbol) }))
    .filter(({ calls, uses }) => calls.length + uses.length > 0)
    .sort((a, b) => b.calls.length + b.uses.length - a.calls.length - a.uses.length);
  const exposed = inquiry.list(reached, ({ symbol, calls, uses }): Exposed | undefined => {
    const line = inquiry.locate(symbol)?.line;
    const list = (rows: typeof calls): Listing<Caller> =>
      orMore(
        inquiry.list(rows, (row) => citeCaller(inquiry, row)),
        mayHaveMoreCallers(code, symbol),
      );
    return line ? { qualified: symbol.qualified, path, line, callers: list(calls), uses: list(uses) } : undefined;
  });
  const mayBeMore = symbols.some((symbol) => mayHaveMoreCallers(code, symbol));
  return { inquiry, symbols, exposed: orMore(exposed, mayBeMore), tests: testsReaching(inquiry, symbols) };
}

function describeExposed(symbol: Exposed): string[] {
  const places = (noun: string, { total, lower_bound, items }: Listing<Caller>): string | never[] => {
    const named = items.map(
      ({ caller, path, lines }) => `${caller ? `${caller} ` : ""}${path}:${describeLines(lines)}`,
    );
    const count = describeCount(total, noun, lower_bound);
    return total === 0 ? [] : `${count}: ${[...named, ...(items.length < total ? ["…"] : [])].join(", ")}`;
  };
  return [describePlace(symbol), places("caller", symbol.callers), places("user", symbol.uses)].flat();
}
