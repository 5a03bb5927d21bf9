// The aliases and unasked imports of build tools: those that a config names, and those that a framework brings.
import { baseNameOf, isWithin, parentOf } from "../../../workspace/paths";
import type { Files } from "../../core/language";
import { directoriesAbove, joinPath } from "../../core/paths";
import { either, imported, member, type Term } from "../../core/terms";
import { camelCase } from "./components/markup";
import { type Alias, type Config, readConfig } from "./config-text";

const TOOLS = "vite svelte nuxt astro vue next webpack rspack rsbuild rollup craco babel vitest jest".split(" ");
const WEBPACK_PARTS = ["common", "base", "base.conf", "base.config", "config.base", "dev", "prod"];

/** Where two name the same alias, the first has it. */
export const CONFIG_NAMES = [
  ...TOOLS.flatMap((tool) => ["js", "ts", "mjs", "mts", "cjs"].map((extension) => `${tool}.config.${extension}`)),
  ...WEBPACK_PARTS.map((part) => `webpack.${part}.js`),
  ...[".babelrc", ".babelrc.js", ".babelrc.json", "babel.config.json", "config-overrides.js"],
  ...["deno.json", "deno.jsonc", "import_map.json", "import-map.json", "importmap.json", "index.html"],
];
/** A config in one of these is about the folder above. */
const CONFIG_FOLDERS = ["build", "config", "webpack"];

const aliasesTo = (target: string, ...prefixes: string[]): Alias[] => prefixes.map((prefix) => ({ prefix, target }));

/** By tool: its config with what the tool adds by itself. `from` is the importer, relative to the project. */
const CONVENTIONS: Record<string, (config: Config, from: string) => Config> = {
  vue: (config) => ({ ...config, aliases: [...config.aliases, ...aliasesTo("src", "@")] }),
  nuxt: ({ aliases, autoImported, sourceFolder }, from) => {
    const sources = sourceFolder === undefined ? ["app", ""] : [sourceFolder];
    const inSources = (folders: string[]): string[] =>
      sources.flatMap((source) => folders.map((folder) => joinPath(source, folder)));
    const isServer = inSources(["server"]).some((folder) => isWithin(from, folder)) || isWithin(from, "server");
    return {
      roots: [],
      aliases: [
        ...aliases,
        ...sources.flatMap((source) => aliasesTo(source, "~", "@")),
        ...aliasesTo("", "~~", "@@"),
        ...aliasesTo("shared", "#shared"),
      ],
      autoImported: [
        ...inSources(isServer ? ["server/utils"] : ["composables", "utils", "stores", ...autoImported]),
        "shared/utils",
      ],
    };
  },
};

/** The configs that apply to a file, the nearest first, each with the folders that its paths may start from. */
function configsFor(from: string, files: Files): { config: Config; bases: string[] }[] {
  const byDirectory = files.manifestsNamed(CONFIG_NAMES);
  if (byDirectory.size === 0) return [];
  return directoriesAbove(from).flatMap((project) =>
    ["", ...CONFIG_FOLDERS]
      .flatMap((folder) => byDirectory.get(joinPath(project, folder)) ?? [])
      .flatMap((path) => {
        const written = files.manifest(path, readConfig);
        const complete = CONVENTIONS[baseNameOf(path).replace(/\..*/, "")];
        const config = written && (complete?.(written, project ? from.slice(project.length + 1) : from) ?? written);
        return config ? { config, bases: [...new Set([parentOf(path), project])] } : [];
      }),
  );
}

/** The paths that a specifier may stand for, the likeliest first. */
export function aliasedPaths(specifier: string, from: string, files: Files): string[] {
  const fits = ({ prefix, isExact }: Alias): boolean =>
    specifier === prefix || (!isExact && specifier.startsWith(prefix.endsWith("/") ? prefix : `${prefix}/`));
  const configured = configsFor(from, files).flatMap(({ config, bases }) =>
    config.aliases
      .filter(fits)
      .sort((a, b) => b.prefix.length - a.prefix.length)
      .flatMap(({ prefix, target }) => bases.map((base) => joinPath(base, target, specifier.slice(prefix.length)))),
  );
  // SvelteKit writes this one into a generated config, which is not committed.
  const inLibrary = /^\$lib(\/.*|$)/.exec(specifier)?.[1];
  if (inLibrary === undefined) return configured;
  return [...configured, ...directoriesAbove(from).map((project) => joinPath(project, "src/lib", inLibrary))];
}

/** The same for the folders that a config searches like `node_modules`. A server's `/src/a.js` starts at the project. */
export function pathsUnderRoots(specifier: string, from: string, files: Files): string[] {
  return configsFor(from, files).flatMap(({ config, bases }) =>
    (specifier.startsWith("/") ? [""] : config.roots).flatMap((root) =>
      bases.map((base) => joinPath(base, root, specifier)),
    ),
  );
}

export function unaskedImport(name: string, from: string, files: Files): Term {
  const { config, bases = [] } = configsFor(from, files).find(({ config }) => config.autoImported.length > 0) ?? {};
  const folders = bases.flatMap((base) => config?.autoImported.map((folder) => joinPath(base, folder)) ?? []);
  if (folders.length === 0) return null;
  const defining = files.defining(name).filter((path) => folders.some((folder) => isWithin(path, folder)));
  // A default export goes by the name of its file.
  const namesakes = folders
    .flatMap((folder) => files.in(folder))
    .filter((path) => camelCase(baseNameOf(path).replace(/\..*/, "")) === name);
  const moduleAt = (path: string): Term => imported(`./${"../".repeat(directoriesAbove(from).length - 1)}${path}`);
  return either([
    ...defining.map((path) => member(moduleAt(path), name)),
    ...namesakes.map((path) => member(moduleAt(path), "default")),
  ]);
}
