// Finds a header without knowing the build's include path.

import { baseNameOf, parentOf } from "../../../workspace/paths";
import type { Files, Located } from "../../core/language";
import { directoriesAbove, joinPath } from "../../core/paths";

/** Stands for the files of the same kind in the same directory. */
export const SIBLINGS = "*";

/** The specifier keeps its opening `"` or `<`. */
export function locate(specifier: string, from: string, files: Files): Located {
  if (specifier === SIBLINGS) return { package: parentOf(from) };
  const isQuoted = specifier.startsWith('"');
  const name = specifier.slice(1).replaceAll("\\", "/");
  const namesakes = files.named(baseNameOf(name));
  const beside = joinPath(parentOf(from), name);
  if (isQuoted && namesakes.includes(beside)) return { path: beside };

  const suffix = `/${name.replace(/^(\.\.?\/)+/, "")}`;
  const matches = namesakes.filter((path) => path !== from && `/${path}`.endsWith(suffix));
  // `<time.h>` is the system's unless it lies directly where an include path would point.
  const isBare = !isQuoted && !name.includes("/");
  const includeFolder = isBare ? /(^|\/)inc(lude)?$/ : /(^|\/)inc(lude)?(\/.*)?$/;
  const projectOf = (path: string): string => `/${path}`.slice(1, -suffix.length).replace(includeFolder, "");
  for (const directory of directoriesAbove(from)) {
    const [nearest, next] = matches.filter((path) => projectOf(path) === directory).sort((a, b) => a.length - b.length);
    if (nearest) return next?.split("/").length === nearest.split("/").length ? undefined : { path: nearest };
  }
  if (isBare) return "outside";
  for (const directory of directoriesAbove(from)) {
    const [only, next] = matches.filter((path) => directory === "" || path.startsWith(`${directory}/`));
    if (only) return next ? undefined : { path: only };
  }
  return "outside";
}
