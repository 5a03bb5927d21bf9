// One lasting, recursive watch on the checkout, whose events go to whoever has asked for their directory. A git
// directory that lies elsewhere gets a second.
import { type FSWatcher, rmSync, watch, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { statOf } from "../../workspace/files";
import { comparablePath, pathInside, realPath } from "../../workspace/paths";
import type { Site } from "../../workspace/site";
import type { OnEvent, Watch, WatchEvent, Watcher } from "./watcher";

const RETRY_MS = 30_000;

/** Those of this process that have a watch of the system's. */
const started = new Set<RecursiveWatcher>();

export class RecursiveWatcher implements Watcher {
  private readonly roots: string[];
  private readonly open: FSWatcher[] = [];
  /** By directory. */
  private readonly listeners = new Map<string, Set<OnEvent>>();
  private hasJustFailed = false;

  constructor(private readonly site: Site) {
    const ownFiles = realPath(site.checkout?.commonDirectory ?? site.stateDirectory);
    this.roots = pathInside(site.boundary, ownFiles) === undefined ? [site.boundary, ownFiles] : [site.boundary];
  }

  watch(directory: string, onEvent: OnEvent): Watch | "refused" {
    if (!this.roots.some((root) => pathInside(root, directory) !== undefined) || !this.start()) return "refused";
    const key = comparablePath(directory);
    const listeners = this.listeners.getOrInsertComputed(key, () => new Set()).add(onEvent);
    return { close: () => listeners.delete(onEvent) && listeners.size === 0 && this.listeners.delete(key) };
  }

  /** With a file, since a change to a directory's own times is not reported everywhere. */
  causeEvent(onSeen: () => void): Watch {
    const directory = comparablePath(realPath(this.site.stateDirectory));
    // A late event of an earlier file must not be taken for this one's.
    const file = join(directory, `event-${crypto.randomUUID()}`);
    writeFileSync(file, "");
    const own = this.watch(directory, (event) => (!("path" in event) || event.path === file) && onSeen());
    if (own === "refused") onSeen();
    return {
      close() {
        if (own !== "refused") own.close();
        rmSync(file, { force: true });
      },
    };
  }

  close(): void {
    for (const each of this.open.splice(0)) each.close();
    if (started.delete(this)) this.warnOthers();
  }

  /** Whether the system's watches are open. */
  private start(): boolean {
    if (started.has(this) || this.hasJustFailed) return started.has(this);
    try {
      for (const root of this.roots) {
        const each = watch(root, { recursive: true }, (type, name) =>
          typeof name === "string" ? this.report(type, comparablePath(join(root, name))) : this.onOverflow(),
        );
        this.open.push(each.on("error", () => this.fail()));
      }
      this.warnOthers();
      started.add(this);
    } catch {
      this.fail();
    }
    return started.has(this);
  }

  /** Where Bun makes a recursive watch of many, it has now missed new directories. */
  private onOverflow(): void {
    this.close();
    if (this.start()) this.tellAll({ type: "missed" });
  }

  /** Until the next try, directories are refused, which has them polled. */
  private fail(): void {
    this.close();
    this.hasJustFailed = true;
    setTimeout(() => {
      this.hasJustFailed = false;
    }, RETRY_MS).unref();
    this.tellAll({ type: "broken" });
  }

  private report(type: "change" | "rename", path: string): void {
    const listeners = this.listeners.get(dirname(path));
    // Windows reports a directory as changed when its entries do, even one such as `.git` that is of no interest.
    if (!listeners || (type === "change" && statOf(path, "keep")?.isDirectory())) return;
    for (const onEvent of [...listeners]) onEvent({ type, path });
  }

  private tellAll(event: WatchEvent): void {
    for (const onEvent of new Set([...this.listeners.values()].flatMap((each) => [...each]))) onEvent(event);
  }

  /** On macOS all the watches of a process share one stream, which starts anew whenever one is opened or closed. */
  private warnOthers(): void {
    for (const other of started) other.tellAll({ type: "missed" });
  }
}
