// A site with its config read.
import { dirname, resolve } from "node:path";
import { confinedPath } from "./boundary";
import { type Config, readConfig } from "./config";
import { UserError } from "./errors";
import { statOf, textOf } from "./files";
import { isGarbled, isOverlong, pathInside, realPath } from "./paths";
import { CONFIG_NAME, findSiteFor, type Site } from "./site";
import { type Fields, parseToml } from "./toml";

export interface Workspace extends Site {
  config: Config;
  configFields: Fields;
  /** Stored paths are relative to this. */
  root: string;
}

export function loadWorkspace(site: Site): Workspace {
  const { configPath, boundary } = site;
  if (statOf(configPath, "keep")?.isSymbolicLink() && confinedPath(boundary, configPath) === undefined) {
    throw new UserError(
      `${configPath} is a link that leaves ${boundary}, or enters its git directory. Replace it with the file itself.`,
    );
  }
  const text = textOf(configPath);
  if (text === undefined) {
    throw new UserError(
      `${configPath} cannot be read. It must be a text file under 1 MB; \`rag-rat init\` writes one.`,
    );
  }
  const configFields = parseToml(configPath, text);
  const config = readConfig(configFields);
  const root = config.index.root === "." ? dirname(configPath) : checkedRoot(site, config, configFields);
  return { ...site, config, configFields, root };
}

function checkedRoot({ configPath, boundary }: Site, config: Config, fields: Fields): string {
  const root = realPath(resolve(dirname(configPath), config.index.root));
  const fault = (problem: string): UserError =>
    fields.table("index").fault("root", `is ${root}, ${problem}. Name a folder inside ${boundary}, or remove the key.`);
  if (pathInside(boundary, root) === undefined) throw fault("outside the checkout");
  if (confinedPath(boundary, root) === undefined) throw fault("inside a git directory");
  if (!statOf(root)?.isDirectory()) throw fault("which is no folder");
  return root;
}

export function requireWorkspace(cwd: string, configFile?: string): Workspace {
  const site = findSiteFor(cwd, configFile);
  if (site) return loadWorkspace(site);
  if (isOverlong(cwd))
    throw new UserError(`The path of ${cwd} is too long, or too deep. Move the checkout to a shorter one.`);
  if (isGarbled(cwd)) throw new UserError(`The path ${cwd} is not UTF-8, so it cannot be opened. Rename the folder.`);
  throw new UserError(`No ${CONFIG_NAME} in ${cwd} or above it. Run \`rag-rat init\` at the top of the repository.`);
}
