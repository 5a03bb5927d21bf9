// One watch of the system's for each directory.
import { utimesSync, watch } from "node:fs";
import { join } from "node:path";
import { errorCode } from "../../workspace/errors";
import type { State } from "../../workspace/site";
import type { OnEvent, Watch, Watcher } from "./watcher";

export class PerDirectoryWatcher implements Watcher {
  constructor(private readonly site: State) {}

  watch(directory: string, onEvent: OnEvent): Watch | "refused" | undefined {
    try {
      // No name means that the queue has overflowed, so any watch may be on a directory that has since been replaced.
      return watch(directory, (type, name) =>
        onEvent(typeof name === "string" ? { type, path: join(directory, name) } : { type: "broken" }),
      ).on("error", () => onEvent({ type: "rename", path: directory }));
    } catch (error) {
      return /^(ENOSPC|EMFILE|ENFILE|ENOMEM)$/.test(errorCode(error)) ? "refused" : undefined;
    }
  }

  causeEvent(onSeen: () => void): Watch {
    const { stateDirectory } = this.site;
    const own = watch(stateDirectory, onSeen).on("error", onSeen);
    try {
      utimesSync(stateDirectory, new Date(), new Date());
    } catch {
      onSeen();
    }
    return own;
  }

  close(): void {}
}
