// Finds modules as TypeScript and bundlers do: relative paths, `tsconfig` paths, aliases, and the repository's own packages.

import { parentOf } from "../../../workspace/paths";
import type { Files, Located } from "../../core/language";
import { directoriesAbove, joinPath } from "../../core/paths";
import { aliasedPaths, pathsUnderRoots } from "./bundlers";

/** The specifier for a file's own `exports`. */
export const OWN_MODULE = "";
/** The specifier for the names that scripts share. */
export const GLOBALS = ":globals";

const EXTENSIONS = [".ts", ".tsx", ".js", ".jsx", ".mts", ".cts", ".mjs", ".cjs", ".d.ts", ".vue"];
const DECLARATIONS = /\.d\.[cm]?ts$/;
const BUILT_EXTENSION = /(\.d)?\.[cm]?[jt]sx?$/;
/** Packages point at their build output, which mirrors `src`. */
const BUILD_DIRECTORY = /^(\.\/)?(dist|build|lib|out)(\/(esm|cjs|dts|types|src))?\//;
const CONFIG_DIRECTORY = `\${configDir}`;
const MAX_EXTENDS = 8;
const NODE_MODULE =
  /^(?:node:.*|assert|buffer|child_process|cluster|console|crypto|dns|events|fs|https?|http2|module|net|os|path|process|querystring|readline|stream|timers|tls|tty|url|util|vm|zlib)$/;

type Json = { [key: string]: Json } | Json[] | string | number | boolean | null | undefined;
type JsonObject = { [key: string]: Json };

const asObject = (json: Json): JsonObject => (json && typeof json === "object" && !Array.isArray(json) ? json : {});
const readJson = (text: string): JsonObject => asObject(Bun.JSONC.parse(text) as Json);

/** Every string in a value, whatever conditions it stands under. */
function stringsIn(json: Json): string[] {
  return typeof json === "string"
    ? [json]
    : json && typeof json === "object"
      ? Object.values(json).flatMap(stringsIn)
      : [];
}

function firstOf<T>(items: Iterable<T>, find: (item: T) => string | undefined): string | undefined {
  for (const item of items) {
    const found = find(item);
    if (found !== undefined) return found;
  }
  return undefined;
}

function fileAt(path: string, files: Files): string | undefined {
  if (!path.endsWith(".js") && files.has(path)) return path;
  return firstOf([path.replace(BUILT_EXTENSION, ""), joinPath(path, "index")], (stem) => {
    return EXTENSIONS.map((extension) => stem + extension).find(files.has);
  });
}

/** The targets under each of a value's conditions. */
function byCondition(json: Json): string[][] {
  const values = Object.values(asObject(json));
  return values.length > 0 ? values.flatMap(byCondition) : [stringsIn(json)];
}

/** By condition, the targets of the most specific key that fits, in a map whose keys may hold one `*`. */
function mapped(map: JsonObject, specifier: string): string[][] {
  if (Object.hasOwn(map, specifier)) return byCondition(map[specifier]);
  for (const key of Object.keys(map).sort((a, b) => b.indexOf("*") - a.indexOf("*"))) {
    const [prefix = "", suffix] = key.split("*");
    if (suffix === undefined || !specifier.startsWith(prefix) || !specifier.endsWith(suffix)) continue;
    const middle = specifier.slice(prefix.length, specifier.length - suffix.length);
    return byCondition(map[key]).map((targets) => targets.map((target) => target.replaceAll("*", () => middle)));
  }
  return [];
}

/** A config and those it extends or refers to, the ones that win first. */
function configChain(path: string, files: Files, depth = 0): { directory: string; options: JsonObject }[] {
  const config = depth < MAX_EXTENDS ? files.manifest(path, readJson) : undefined;
  if (!config) return [];
  const directory = parentOf(path);
  const siblings = depth === 0 ? stringsIn(config.references).filter((other) => other.endsWith(".json")) : [];
  const others = [...stringsIn(config.extends).toReversed(), ...siblings].flatMap((other) => {
    return configChain(joinPath(directory, other.endsWith(".json") ? other : `${other}.json`), files, depth + 1);
  });
  return [{ directory, options: asObject(config.compilerOptions) }, ...others];
}

function throughConfig(specifier: string, from: string, files: Files): string | undefined {
  const candidates = directoriesAbove(from).flatMap((at) => [
    joinPath(at, "tsconfig.json"),
    joinPath(at, "jsconfig.json"),
  ]);
  const nearest = candidates.find((path) => files.manifest(path, readJson));
  const chain = nearest === undefined ? [] : configChain(nearest, files);
  const withBase = chain.find(({ options }) => typeof options.baseUrl === "string");
  const base = withBase && joinPath(withBase.directory, String(withBase.options.baseUrl));
  // Each config that another refers to has paths of its own.
  const paths = chain.flatMap(({ directory, options }) =>
    mapped(asObject(options.paths), specifier)
      .flat()
      .map((target) =>
        target.startsWith(CONFIG_DIRECTORY)
          ? joinPath(parentOf(nearest ?? ""), target.slice(CONFIG_DIRECTORY.length))
          : joinPath(base ?? directory, target),
      ),
  );
  if (base !== undefined && !NODE_MODULE.test(specifier)) paths.push(joinPath(base, specifier));
  return firstOf(paths, (path) => fileAt(path, files));
}

function sourceOf(directory: string, targets: string[], files: Files): string | undefined {
  const paths = targets.flatMap((target) => [target.replace(BUILD_DIRECTORY, "src/"), target]);
  return firstOf(paths, (path) => fileAt(joinPath(directory, path), files));
}

/** The distinct files that the conditions lead to. A declaration file has no bodies, so it is the last resort. */
function sourcesOf(directory: string, conditions: string[][], files: Files): string[] {
  const paths = [...new Set(conditions.flatMap((targets) => sourceOf(directory, targets, files) ?? []))];
  const withBodies = paths.filter((path) => !DECLARATIONS.test(path));
  return withBodies.length > 0 ? withBodies : paths.slice(0, 1);
}

function inPackage(manifestPath: string, subpath: string, files: Files): string | undefined {
  const manifest = files.manifest(manifestPath, readJson) ?? {};
  const exports = asObject(manifest.exports);
  const bySubpath = Object.keys(exports).some((key) => key.startsWith(".")) ? exports : { ".": manifest.exports };
  const entries = subpath ? [] : stringsIn([manifest.source, manifest.module, manifest.main, manifest.types]);
  const directory = parentOf(manifestPath);
  const exported = sourcesOf(directory, mapped(bySubpath, `.${subpath}`), files);
  if (exported.length > 1) return undefined;
  return exported[0] ?? sourceOf(directory, [...entries, `.${subpath}`, `src${subpath}`], files);
}

export function locate(specifier: string, from: string, files: Files): Located {
  const located = (path: string | undefined): Located => (path === undefined ? undefined : { path });
  if (specifier === OWN_MODULE) return { path: from };
  if (specifier === GLOBALS) return { package: "" };
  if (specifier.startsWith(".")) {
    const path = joinPath(parentOf(from), specifier);
    return located(fileAt(path, files) ?? inPackage(joinPath(path, "package.json"), "", files));
  }
  const configured =
    throughConfig(specifier, from, files) ??
    firstOf(aliasedPaths(specifier, from, files), (path) => fileAt(path, files));
  if (configured !== undefined) return located(configured);
  if (specifier.startsWith("#")) {
    const importsIn = (at: string): JsonObject =>
      asObject(files.manifest(joinPath(at, "package.json"), readJson)?.imports);
    const [paths = []] = directoriesAbove(from)
      .map((at) => sourcesOf(at, mapped(importsIn(at), specifier), files))
      .filter((found) => found.length > 0);
    // Where a condition decides, a call may reach either file.
    return paths.length === 1 ? located(paths[0]) : undefined;
  }
  if (NODE_MODULE.test(specifier)) return "outside";
  const underRoot = firstOf(pathsUnderRoots(specifier, from, files), (path) => fileAt(path, files));
  if (underRoot !== undefined) return located(underRoot);
  const name = /^(@[^/]+\/)?[^/]+/.exec(specifier)?.[0] ?? specifier;
  const homes = files.named("package.json").filter((path) => files.manifest(path, readJson)?.name === name);
  // No package is named `@/x` or `~/x`: that is an alias of a bundler.
  if (homes.length === 0) return /^[@~$]\//.test(specifier) ? undefined : "outside";
  return located(firstOf(homes, (path) => inPackage(path, specifier.slice(name.length), files)));
}
