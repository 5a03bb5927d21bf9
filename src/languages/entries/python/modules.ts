import { baseNameOf, parentOf } from "../../../workspace/paths";
import type { Files, Located } from "../../core/language";
import { directoriesAbove, joinPath } from "../../core/paths";
import { SEARCH_PATH_SEPARATOR } from "./search-path";
import { isStandard } from "./standard-library";

const INIT = "__init__.py";
export const CONFIG_NAMES = ["pyproject.toml", "pytest.ini", "setup.cfg", "tox.ini"];
/** Where pytest and setuptools are told to look: a list, or the rest of the line and the indented ones below. */
const CONFIGURED_ROOTS = /^(?:python_?paths?|where|package[-_]dir)[ \t]*=[ \t]*(\[[^\]]*|.*(?:\n[ \t]+\S.*)*)/gm;

function readRoots(config: string): string[] {
  return [...config.matchAll(CONFIGURED_ROOTS)].flatMap(([, roots]) => roots?.match(/[\w./-]+/g) ?? []);
}

function configuredRoots(from: string, files: Files): string[] {
  const configs = files.manifestsNamed(CONFIG_NAMES);
  return directoriesAbove(from).flatMap((directory) => {
    const roots = configs.get(directory)?.flatMap((path) => files.manifest(path, readRoots) ?? []) ?? [];
    return roots.map((root) => joinPath(directory, root));
  });
}

/** Whether a namesake hides the standard module depends on how the program is started, so it is seldom known. */
function locateStandard(relative: string, from: string, roots: string[], files: Files): Located {
  for (const root of roots) {
    const found = moduleAt(joinPath(root, relative), files);
    if (!found) continue;
    // Python knows its own library by this file.
    if (files.has(joinPath(root, "os.py")) && files.has(joinPath(root, "site.py"))) return found;
    const isInPackage = directoriesAbove(root).some((above) => above !== "" && files.has(joinPath(above, INIT)));
    if (!isInPackage && from !== `${joinPath(root, relative)}.py`) return undefined;
  }
  return "outside";
}

function moduleAt(stem: string, files: Files): Located {
  const path = [joinPath(stem, INIT), `${stem}.py`, joinPath(stem, `${INIT}i`), `${stem}.pyi`].find(files.has);
  return path === undefined ? undefined : { path };
}

/** A directory of modules is a package even without an `__init__.py`. */
function moduleOrDirectoryAt(stem: string, files: Files): Located {
  const hasModules = (): boolean => files.in(stem).some((path) => path.endsWith(".py"));
  return moduleAt(stem, files) ?? (hasModules() ? { path: joinPath(stem, INIT) } : undefined);
}

export function locate(written: string, from: string, files: Files): Located {
  const [specifier = "", ...added] = written.split(SEARCH_PATH_SEPARATOR);
  const name = specifier.replace(/^\.+/, "");
  const dots = specifier.length - name.length;
  const relative = name.replaceAll(".", "/");
  if (dots > 0) return moduleOrDirectoryAt(joinPath(parentOf(from), "../".repeat(dots - 1), relative), files);

  // The import path is seldom written down. It holds directories that are not themselves packages.
  const isRoot = (directory: string): boolean => directory === "" || !files.has(joinPath(directory, INIT));
  const roots = directoriesAbove(from)
    .filter(isRoot)
    .flatMap((root) => [root, joinPath(root, "src")]);
  const top = name.replace(/\..*/, "");
  if (isStandard(top)) return locateStandard(relative, from, [...added, ...roots], files);
  roots.unshift(...added);
  roots.push(...configuredRoots(from, files));
  for (const root of roots) {
    const found = moduleAt(joinPath(root, relative), files);
    if (found) return found;
  }
  // Another distribution in the same repository.
  const homes = files.named(INIT).filter((path) => baseNameOf(parentOf(path)) === top);
  const [home, ...rivals] = homes.map((path) => parentOf(parentOf(path))).filter(isRoot);
  for (const root of home === undefined || rivals.length > 0 ? roots : [home, ...roots]) {
    const found = moduleOrDirectoryAt(joinPath(root, relative), files);
    if (found) return found;
  }
  return rivals.length > 0 ? undefined : "outside";
}

export const hasSubmodules = (modulePath: string): boolean => baseNameOf(modulePath).startsWith("__init__.");

export function locateMember(name: string, modulePath: string, files: Files): Located {
  if (!hasSubmodules(modulePath)) return undefined;
  return moduleOrDirectoryAt(joinPath(parentOf(modulePath), name), files);
}
