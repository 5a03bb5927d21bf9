// A client's files in a checkout: what `install --project` commits, and the settings that a project overrides.
import { join } from "node:path";
import { confinedPath } from "../workspace/boundary";
import { checkoutAround } from "../workspace/checkout";
import { UserError } from "../workspace/errors";
import { statOf } from "../workspace/files";
import { realPath } from "../workspace/paths";
import { type Change, ownFolder } from "./changes";
import { carriedFiles, under } from "./files";
import type { Installer } from "./host";

/** Holds a copy of the plugins, laid out like this repository. They are text, and look for the teammate's executable. */
export const CHECKOUT_SOURCE = ".rag-rat/marketplace";

export function checkoutTop(cwd: string): string {
  const directory = realPath(cwd);
  return checkoutAround(directory)?.top ?? directory;
}

export function pathIn(top: string, path: string): string {
  const absolute = join(top, path);
  if (confinedPath(top, absolute) !== undefined) return absolute;
  throw new UserError(
    `${absolute} leads out of the checkout, or into its git directory. Replace the link and try again.`,
  );
}

export function checkoutSource(top: string): Change {
  const files = () =>
    new Map([".claude-plugin", "plugins"].flatMap((folder) => [...under(folder, carriedFiles(folder))]));
  return ownFolder(pathIn(top, CHECKOUT_SOURCE), ".claude-plugin/marketplace.json", files);
}

/** Whether `install --project` has been run for this host. Files that it could not have changed count as no. */
export function isOffered(host: Installer, top: string): boolean {
  try {
    return host.inCheckout?.(top).at(-1)?.isMade() === true;
  } catch {
    return false;
  }
}

/** Those of these files that the checkout around `cwd` has. */
export function projectSettings(cwd: string, ...paths: string[]): string[] {
  const top = checkoutTop(cwd);
  return paths.map((path) => join(top, path)).filter((path) => confinedPath(top, path) && statOf(path)?.isFile());
}
