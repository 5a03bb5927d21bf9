// The digest for reading a file: the memories bound there, and nothing else.

import type { Contact } from "../read-model/contact";
import { readIndex } from "../read-model/index";
import { recall } from "../read-model/recall";
import { linesShown } from "../search/lines";
import type { FileRead } from "../search/search";
import { homeDirectory } from "../workspace/site";
import type { Workspace } from "../workspace/workspace";
import { type Digest, type HasSeen, type ReadEvent, silence } from "./event";
import { memoryLines, withBindings } from "./memory-lines";
import { Page } from "./page";
import { scopeOf } from "./search/scope";

export async function readDigest(workspace: Workspace, event: ReadEvent, hasSeen: HasSeen): Promise<Digest> {
  const files = (await readsOf(event)).flatMap(({ path, directory, lines }) =>
    (scopeOf(workspace.root, { paths: [path], directory, globs: [] })?.files ?? []).map((file) => ({ file, lines })),
  );
  if (files.length === 0) return silence(`no file inside ${workspace.root} is read`);
  const page = new Page("rag-rat context for this file");
  readIndex(workspace, (index) =>
    withBindings(workspace, (bindings) => {
      const contacts = files.map(({ file, lines }): Contact => {
        return { how: "read", path: file, lines: linesShown({ lines }, () => index.disk.lines(file).length) };
      });
      page.addMemories(memoryLines(workspace, index, bindings, recall(index, bindings, contacts), hasSeen))();
      return [];
    }),
  );
  return page.digest() ?? silence("no memory that is new to this reader is bound there");
}

async function readsOf(event: ReadEvent): Promise<FileRead[]> {
  if ("read" in event) return [event.read];
  const { readCommand } = await import("../search/command");
  return readCommand(event.command, event.cwd, homeDirectory()).reads;
}
