import { baseNameOf, parentOf } from "../../../workspace/paths";
import type { Files, Located } from "../../core/language";
import { directoriesAbove, joinPath } from "../../core/paths";

const INIT = "__init__.py";

function moduleAt(stem: string, files: Files): Located {
  const path = [joinPath(stem, INIT), `${stem}.py`, joinPath(stem, `${INIT}i`), `${stem}.pyi`].find(files.has);
  return path === undefined ? undefined : { path };
}

/** A directory of modules is a package even without an `__init__.py`. */
function moduleOrDirectoryAt(stem: string, files: Files): Located {
  const hasModules = (): boolean => files.in(stem).some((path) => path.endsWith(".py"));
  return moduleAt(stem, files) ?? (hasModules() ? { path: joinPath(stem, INIT) } : undefined);
}

export function locate(specifier: string, from: string, files: Files): Located {
  const name = specifier.replace(/^\.+/, "");
  const dots = specifier.length - name.length;
  const relative = name.replaceAll(".", "/");
  if (dots > 0) return moduleOrDirectoryAt(joinPath(parentOf(from), "../".repeat(dots - 1), relative), files);

  // The import path is not written down anywhere. It holds directories that are not themselves packages.
  const isRoot = (directory: string): boolean => directory === "" || !files.has(joinPath(directory, INIT));
  const roots = directoriesAbove(from)
    .filter(isRoot)
    .flatMap((root) => [root, joinPath(root, "src")]);
  for (const root of roots) {
    const found = moduleAt(joinPath(root, relative), files);
    if (found) return found;
  }
  // Another distribution in the same repository.
  const top = name.replace(/\..*/, "");
  const homes = files.named(INIT).filter((path) => baseNameOf(parentOf(path)) === top);
  const [home, ...rivals] = homes.map((path) => parentOf(parentOf(path))).filter(isRoot);
  for (const root of home === undefined || rivals.length > 0 ? roots : [home, ...roots]) {
    const found = moduleOrDirectoryAt(joinPath(root, relative), files);
    if (found) return found;
  }
  return rivals.length > 0 ? undefined : "outside";
}

export function locateMember(name: string, modulePath: string, files: Files): Located {
  if (!baseNameOf(modulePath).startsWith("__init__.")) return undefined;
  return moduleOrDirectoryAt(joinPath(parentOf(modulePath), name), files);
}
