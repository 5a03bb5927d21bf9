// Paths on a command line, which may be run in any folder.
import { resolve } from "node:path";
import { statOf } from "../workspace/files";
import { pathInside, realPath } from "../workspace/paths";
import type { Workspace } from "../workspace/workspace";
import type { Call } from "./command";

/** A path is taken from the working directory if it exists there, and else from the root, as digests print them. */
export function locatePath({ cwd }: Call, { root }: Workspace, path: string): string {
  const absolute = resolve(cwd, path.replaceAll("\\", "/"));
  return path !== "" && statOf(absolute) && pathInside(root, realPath(absolute)) !== undefined ? absolute : path;
}

/** The same for the path in `path::Type.name`. */
export function locateSymbol(call: Call, workspace: Workspace, symbol: string): string {
  return symbol.replace(/^[^:]*[./\\][^:]*(?=::)/, (path) => locatePath(call, workspace, path));
}
