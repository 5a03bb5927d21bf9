// The two ways to fill the code index: from nothing, and by what has changed. Both end in the same rows.
import { CODE, SYMBOL_NAME_INDEX } from "../store/schema";
import type { Store } from "../store/store";
import type { Changes } from "./changes";
import { pool } from "./pool";
import { FileWriter } from "./write-files";
import { LinkWriter } from "./write-links";

export type OnProgress = (step: "reading" | "resolving", done: number, total: number) => void;

export interface Work {
  /** Files whose content was read anew. */
  parsed: number;
  /** Files whose calls were resolved. */
  resolved: number;
}

export async function buildAll(code: Store, root: string, changes: Changes, onProgress?: OnProgress): Promise<Work> {
  const files = new FileWriter(code, true);
  await putFiles(files, root, changes, onProgress);
  code.database.run(SYMBOL_NAME_INDEX);
  const links = new LinkWriter(code, root);
  const sources = links.sourceFiles(files.unlinked);
  for (const [done, { id, path }] of sources.entries()) {
    onProgress?.("resolving", done, sources.length);
    links.link(id, path);
  }
  code.database.run(CODE.indexes);
  links.countAllEdges();
  return { parsed: files.parsed, resolved: sources.length };
}

export async function applyChanges(
  code: Store,
  root: string,
  changes: Changes,
  onProgress?: OnProgress,
): Promise<Work> {
  const files = new FileWriter(code, false);
  await putFiles(files, root, changes, onProgress);
  for (const path of changes.removed) files.remove(path);
  for (const { path, stamp } of changes.restamped) files.restamp(path, stamp);

  const links = new LinkWriter(code, root);
  const affected = new Set([
    ...files.unlinked,
    ...links.dependentsOf(files.changedKeys),
    ...links.filesNaming(files.flippedNames()),
  ]);
  const called = new Set([...affected].flatMap((fileId) => links.unlink(fileId)));
  const sources = links.sourceFiles(affected);
  for (const [done, { id, path }] of sources.entries()) {
    onProgress?.("resolving", done, sources.length);
    for (const target of links.link(id, path)) called.add(target);
  }
  links.countEdgesTo(called);
  return { parsed: files.parsed, resolved: sources.length };
}

async function putFiles(files: FileWriter, root: string, { jobs }: Changes, onProgress?: OnProgress): Promise<void> {
  let done = 0;
  await pool.analyseAll(root, jobs, (analysis) => {
    onProgress?.("reading", ++done, jobs.length);
    files.put(analysis);
  });
  files.flush();
}
