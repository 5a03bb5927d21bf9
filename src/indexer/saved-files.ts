// Files as the next pass would index them, for whoever cannot wait for that pass or may not write the index.
import type { SavedFile } from "../memory/saved-code";
import { statInside } from "../workspace/boundary";
import { stampOf } from "../workspace/files";
import type { Workspace } from "../workspace/workspace";
import { classifier } from "./classify";
import { listFiles, WHOLE_TREE } from "./list-files";

/** More would not fit on a command line. */
const MAX_NAMED = 100;

/** `isIndexed` spares the parsing of a file that the index holds as it is, which is then left out. */
export async function readSavedFiles(
  workspace: Workspace,
  paths: string[],
  isIndexed: (path: string) => boolean,
): Promise<SavedFile[]> {
  const classify = classifier(workspace.config);
  const listed = new Set((await listFiles(workspace, paths.length > MAX_NAMED ? WHOLE_TREE : paths)).files);
  const read = async (path: string): Promise<SavedFile | undefined> => {
    const [file, stat] = [classify(path), statInside(workspace.root, path)];
    const without = (problem?: string): SavedFile => ({ path, definitions: [], problem });
    if (!stat) return without();
    if (!file) return without("the config or a built-in rule excludes it");
    if (!stat.isFile()) return without("it is a link, or no file");
    if (!listed.has(path)) return without("git ignores it, or it lies behind a link or in another checkout");
    if (isIndexed(path)) return undefined;
    const { analyse } = await import("./analyse");
    const { symbols, problem } = (await analyse(workspace.root, { ...file, size: stat.size, stamp: stampOf(stat) }))
      .content;
    const definitions = symbols.map(({ name, owner, ...symbol }) => {
      return { ...symbol, path, qualified: owner === "" ? name : `${owner}.${name}` };
    });
    return { path, definitions, problem };
  };
  const files: SavedFile[] = [];
  for (const path of paths) {
    const file = await read(path);
    if (file) files.push(file);
  }
  return files;
}
