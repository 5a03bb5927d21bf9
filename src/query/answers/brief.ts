// `repo_brief` and `rag-rat brief`: a first look at a repository.

import { describeSymbol } from "../../read-model/describe";
import { readIndex } from "../../read-model/index";
import type { Store } from "../../store/store";
import { plural } from "../../workspace/text";
import type { Workspace } from "../../workspace/workspace";
import { describeStatus, indexStatus, mostCalled } from "../status";
import { type Answer, citeDefinition, firstOf, Inquiry, orMore, section, unlessEmpty } from "./answer";
import { memoriesJson, memorySection, repositoryMemories } from "./memories";

interface Sized {
  path: string;
  lines: number;
}

/** `path` ends in `/` for a whole folder, and in `*` for the files directly inside one. */
interface Area extends Sized {
  files: number;
}

const DEFAULT_LIMIT = 10;
/** A folder with more of the lines than this is shown by its parts. */
const MAX_AREA_SHARE = 0.3;

export async function briefOf(workspace: Workspace, { limit = DEFAULT_LIMIT }: { limit?: number }): Promise<Answer> {
  const memories = await repositoryMemories(workspace, limit);
  return readIndex(workspace, (index) => {
    const inquiry = new Inquiry(index, limit);
    const status = indexStatus(index.code);
    const areas = firstOf(areasOf(index.code), limit);
    const rows = mostCalled(index.code, limit);
    const most_called = orMore(
      inquiry.list(rows, (row) => citeDefinition(inquiry, row)),
      rows.length === limit,
    );
    const { files, symbols, languages } = status;
    return inquiry.answer({ files, symbols, languages, memories: memoriesJson(memories), areas, most_called }, [
      describeStatus(status),
      memorySection("Repository-wide memories", memories),
      ...unlessEmpty(
        section(
          "Largest areas",
          areas,
          (area) => `${area.path} ${plural(area.files, "file")}, ${plural(area.lines, "line")}`,
        ),
        section("Most called", most_called, describeSymbol),
      ),
    ]);
  });
}

function areasOf(code: Store): Area[] {
  const all = code.all<Sized>("SELECT path, lines FROM files WHERE lines > 0 AND role != 'generated'");
  const linesOf = (files: Sized[]): number => files.reduce((sum, { lines }) => sum + lines, 0);
  const mostLines = linesOf(all) * MAX_AREA_SHARE;
  const split = (folder: string, inside: Sized[]): Area[] =>
    [...Map.groupBy(inside, ({ path }) => path.slice(0, path.indexOf("/", folder.length) + 1))].flatMap(
      ([path, files]) => {
        const lines = linesOf(files);
        const hasParts = files.some((file) => file.path.includes("/", path.length));
        if (path !== "" && lines > mostLines && hasParts) return split(path, files);
        return { path: path || `${folder}*`, files: files.length, lines };
      },
    );
  return split("", all).sort((a, b) => b.lines - a.lines || (a.path < b.path ? -1 : 1));
}
