// Memory files on disk.
import { dirname, join } from "node:path";
import { confinedPath, readInside } from "../workspace/boundary";
import type { MemoryScope } from "../workspace/config";
import { UserError } from "../workspace/errors";
import { entriesOf, type FileContent, stampOf, statOf } from "../workspace/files";
import { pathInside, realPath } from "../workspace/paths";
import { OWN_FOLDER, type Site } from "../workspace/site";
import { idFrom, type StoredMemory } from "./memory";

export interface MemoryFile {
  scope: MemoryScope;
  /** Inside the scope's folder. */
  file: string;
}

export interface ListedFile extends MemoryFile {
  stamp: string;
}

/** Far above what the limits on a memory's fields allow. */
const MAX_FILE_BYTES = 256_000;
const MAX_SLUG_CHARS = 48;

export function folderOf(site: Site, scope: MemoryScope): string {
  const folder = scope === "shared" ? site.sharedMemories : site.privateMemories;
  if (folder) return folder;
  throw new UserError(
    "Private memories are kept in the git directory, and there is none. Run `git init`, or share it.",
  );
}

export function absolutePath(site: Site, { scope, file }: MemoryFile): string {
  return join(folderOf(site, scope), file);
}

export function placeOf(site: Site, { scope, file }: Pick<StoredMemory, "scope" | "file">): MemoryFile {
  return { scope, file: pathInside(folderOf(site, scope), file) ?? file };
}

/** As messages name it: from the config's folder, if it lies there. */
export function shownPath(site: Site, absolute: string): string {
  return pathInside(dirname(site.configPath), absolute) ?? absolute;
}

export function boundaryOf(site: Site, scope: MemoryScope): string {
  return scope === "private" && site.checkout
    ? join(realPath(site.checkout.commonDirectory), OWN_FOLDER)
    : site.boundary;
}

export function memoryScopesOf(site: Site): MemoryScope[] {
  return site.privateMemories ? ["shared", "private"] : ["shared"];
}

/** A folder that a link takes out of the repository, or into its git directory, is not read. */
export function leadsOutside(site: Site, scope: MemoryScope): boolean {
  return confinedPath(boundaryOf(site, scope), folderOf(site, scope)) === undefined;
}

export function listMemoryFiles(site: Site): ListedFile[] {
  return memoryScopesOf(site).flatMap((scope) => {
    const folder = folderOf(site, scope);
    return (leadsOutside(site, scope) ? [] : markdownUnder(folder, "")).map((file) => {
      const stat = statOf(`${folder}/${file}`);
      return { scope, file, stamp: stat ? stampOf(stat) : "" };
    });
  });
}

function markdownUnder(folder: string, prefix: string): string[] {
  return entriesOf(join(folder, prefix)).flatMap((entry) => {
    // Editors' locks and our own unfinished writes start with a dot.
    if (/^\.|^readme\.md$/i.test(entry.name)) return [];
    if (entry.isDirectory()) return markdownUnder(folder, `${prefix}${entry.name}/`);
    return /\.(md|markdown)$/i.test(entry.name) ? [prefix + entry.name] : [];
  });
}

export function readMemoryFile(site: Site, place: MemoryFile): FileContent {
  const absolute = absolutePath(site, place);
  const boundary = boundaryOf(site, place.scope);
  const content = readInside(boundary, confinedPath(boundary, absolute) ?? "", MAX_FILE_BYTES);
  if (content) return content;
  const problem =
    statOf(absolute, "keep")?.isSymbolicLink() === true
      ? "is a link to no readable file of this repository. Replace it with the file itself."
      : (statOf(absolute)?.size ?? 0) > MAX_FILE_BYTES
        ? "is far too large for a memory. Shorten it, or move it out of this folder."
        : "cannot be read. Check that it exists and that you may read it.";
  throw new UserError(`${shownPath(site, absolute)}:1: the file ${problem}`);
}

/** Stands in for a missing id, and is the same in every clone. */
export function idOfFile({ scope, file }: MemoryFile): string {
  return /mem_[0-9a-z]{8}(?=\.md$)/.exec(file)?.[0] ?? idFrom(Bun.CryptoHasher.hash("sha256", `${scope}/${file}`));
}

/** Only plain letters and digits of the title get into the name, so it is the same on every file system. */
export function fileNameFor(title: string, id: string): string {
  const words = title
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z0-9]+/g) ?? ["memory"];
  return `${words.join("-").slice(0, MAX_SLUG_CHARS).replace(/-$/, "")}-${id}.md`;
}
