// Finds the config, and the places that follow from where it lies. Hook and server reach the same ones from different
// environments, so none of them depends on `XDG_*`, `TMPDIR` or what is writable.
import { basename, dirname, join, resolve } from "node:path";
import { type Checkout, checkoutAround, isLinkedWorktree, isSeparateCheckout } from "./checkout";
import { entriesOf, statOf } from "./files";
import { isOverlong, pathInside, realPath } from "./paths";
import { shortHash } from "./text";

export const CONFIG_NAME = "rag-rat.toml";
/** In a git directory. */
export const OWN_FOLDER = "rag-rat";

/** All that is known before the config is read, which is enough to reach the listener. */
export interface Site {
  configPath: string;
  checkout: Checkout | undefined;
  /** No path in the repository may lead a read or a write out of this directory. */
  boundary: string;
  /** Holds the socket, the election's lock and the counters. */
  stateDirectory: string;
  sharedMemories: string;
  /** Undefined outside git. */
  privateMemories: string | undefined;
}

/** Enough of a site to find its index and its socket. */
export type State = Pick<Site, "stateDirectory">;

/** The nearest config at or above a directory. The walk never leaves a checkout for the one around it. */
function findConfig(start: string): string | undefined {
  if (isOverlong(start)) return undefined;
  for (let directory = realPath(start); ; directory = dirname(directory)) {
    const configPath = join(directory, CONFIG_NAME);
    if (statOf(configPath)?.isFile()) return configPath;
    if (dirname(directory) === directory || isSeparateCheckout(directory)) return undefined;
  }
}

/** `configPath` is absolute, and its directory a real path. */
export function siteOf(configPath: string): Site {
  const directory = dirname(configPath);
  const checkout = checkoutAround(directory);
  const place = checkout && pathInside(checkout.top, configPath);
  const suffix = place === CONFIG_NAME ? "" : `-${shortHash(place ?? configPath)}`;
  return {
    configPath,
    checkout,
    boundary: checkout?.top ?? directory,
    stateDirectory: checkout
      ? join(checkout.gitDirectory, OWN_FOLDER, `index${suffix}`)
      : join(cacheDirectory(), "roots", basename(directory) + suffix),
    sharedMemories: join(directory, ".rag-rat", "memories"),
    privateMemories: checkout && join(checkout.commonDirectory, OWN_FOLDER, privateFolderName(place ?? "")),
  };
}

/** For the config at this path in the checkout. */
export function privateFolderName(config: string): string {
  return dirname(config) === "." ? "memories" : `memories-${shortHash(dirname(config))}`;
}

/** Beside our folder in the git directory and not in it, so that whoever deletes an index takes no private memory along. */
export function indexDirectoryOf({ stateDirectory }: State): string {
  const folder = dirname(stateDirectory);
  const isInGit = basename(folder) === OWN_FOLDER;
  return shortEnough(isInGit ? join(`${folder}-cache`, basename(stateDirectory)) : stateDirectory);
}

/** SQLite opens no longer path. The longest of our file names takes 60 of them. */
const MAX_DATABASE_PATH_BYTES = process.platform === "win32" ? 260 : 512;

/** The folder itself, or where its databases and locks lie if its path is too long for SQLite. */
export function shortEnough(folder: string): string {
  const isTooLong = Buffer.byteLength(folder) + 60 > MAX_DATABASE_PATH_BYTES;
  return isTooLong ? join(cacheDirectory(), "roots", `long-${shortHash(folder)}`) : folder;
}

/** The site of `--config FILE` if that was given, or else the one around `cwd`. */
export function findSiteFor(cwd: string, configFile?: string): Site | undefined {
  const named = configFile === undefined ? undefined : resolve(cwd, configFile);
  // A config that is a link counts as lying where the link does.
  const configPath = named ? join(realPath(dirname(named)), basename(named)) : findConfig(cwd);
  return configPath === undefined ? undefined : siteOf(configPath);
}

/** Where the same config has its index and its listener in the repository's main worktree. */
export function mainStateOf({ checkout, stateDirectory }: Site): State | undefined {
  if (!checkout || !isLinkedWorktree(checkout)) return undefined;
  return { stateDirectory: join(checkout.commonDirectory, OWN_FOLDER, basename(stateDirectory)) };
}

/** The same for every other worktree, the main one first. */
export function siblingsOf(site: Site): State[] {
  if (!site.checkout) return [];
  const worktrees = join(site.checkout.commonDirectory, "worktrees");
  return [site.checkout.commonDirectory, ...entriesOf(worktrees).map(({ name }) => join(worktrees, name))]
    .map((gitDirectory) => ({ stateDirectory: join(gitDirectory, OWN_FOLDER, basename(site.stateDirectory)) }))
    .filter(({ stateDirectory }) => stateDirectory !== site.stateDirectory);
}

/** On Windows the agents use the profile, even where a shell has set HOME to something else. */
export function homeDirectory(): string {
  const named = process.platform === "win32" ? process.env.USERPROFILE || process.env.HOME : process.env.HOME;
  return named || process.getBuiltinModule("node:os").homedir();
}

export function cacheDirectory(): string {
  return join(homeDirectory(), ".cache", "rag-rat");
}
