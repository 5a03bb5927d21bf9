// This project's own files.
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { tempRepo } from "./repo";

export const PROJECT = join(import.meta.dir, "../..");
export const DIST = join(PROJECT, "dist");

/** A repository of its own that holds the working tree, committed or not. */
export function projectCopy() {
  const copy = tempRepo({ "rag-rat.toml": null });
  const listing = Bun.spawnSync(["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"], {
    cwd: PROJECT,
  });
  for (const path of listing.stdout.toString().split("\0")) {
    if (path && existsSync(join(PROJECT, path))) cpSync(join(PROJECT, path), copy.path(path));
  }
  copy.commit();
  return copy;
}
