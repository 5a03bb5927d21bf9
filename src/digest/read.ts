// The digest for reading a file: the memories bound there, and nothing else.
import { join } from "node:path";
import { readIndex } from "../query/index";
import { linesShown } from "../search/lines";
import type { FileRead } from "../search/search";
import { readSnapshot } from "../store/read";
import { MEMORIES } from "../store/schema";
import { textOf } from "../workspace/files";
import { homeDirectory } from "../workspace/site";
import type { Workspace } from "../workspace/workspace";
import { type Digest, type HasSeen, type ReadEvent, silence } from "./event";
import { mentionsInFile } from "./file-memories";
import { memoryLines } from "./memory-lines";
import { Page } from "./page";
import { scopeOf } from "./search/scope";

export async function readDigest(workspace: Workspace, event: ReadEvent, hasSeen: HasSeen): Promise<Digest> {
  const files = (await readsOf(event)).flatMap(({ path, directory, lines }) =>
    (scopeOf(workspace.root, { paths: [path], directory, globs: [] })?.files ?? []).map((file) => ({ file, lines })),
  );
  if (files.length === 0) return silence(`no file inside ${workspace.root} is read`);
  const page = new Page("rag-rat context for this file");
  readIndex(workspace, (index) =>
    readSnapshot(workspace, MEMORIES, (memories) => {
      if (!memories) return;
      const mentions = files.flatMap(({ file, lines }) =>
        mentionsInFile(
          index,
          memories,
          file,
          lines && linesShown({ lines }, () => textOf(join(workspace.root, file))?.trimEnd().split("\n").length ?? 0),
        ),
      );
      page.addMemories(memoryLines(workspace, memories, mentions, hasSeen))();
    }),
  );
  return page.digest() ?? silence("no memory that is new to this reader is bound there");
}

async function readsOf(event: ReadEvent): Promise<FileRead[]> {
  if ("read" in event) return [event.read];
  const { readCommand } = await import("../search/command");
  return readCommand(event.command, event.cwd, homeDirectory()).reads;
}
