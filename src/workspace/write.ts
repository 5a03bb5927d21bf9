// Writing files so that a crash or a full disk leaves either the old content or the new.
import { closeSync, fsyncSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

/** The file is written in `drafts` first, which must be on the same file system. */
export function writeAtomically(
  path: string,
  content: string | Uint8Array,
  mode = 0o644,
  drafts = dirname(path),
): void {
  const draft = join(drafts, `.${basename(path)}.${crypto.randomUUID().slice(0, 8)}.tmp`);
  const descriptor = openSync(draft, "wx", mode);
  try {
    try {
      writeFileSync(descriptor, content);
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}

export function makePrivateDirectory(directory: string): void {
  mkdirSync(directory, { recursive: true, mode: 0o700 });
}
