// The directories that are watched for one database, kept in step with what each pass finds.
import { statOf } from "../../workspace/files";
import { comparablePath, pathInside } from "../../workspace/paths";
import type { WatchPlan } from "./messages";
import type { OnEvent, Watch, Watcher } from "./watcher";

/** Opening or closing this many takes a few milliseconds, after which the socket gets its turn. */
const WATCHES_AT_A_TIME = 100;
const MAX_IGNORED = 10_000;

export class Watches {
  /** How many directories the system's limit left unwatched at the last full pass, or since. */
  refused = 0;
  /** For the scheduler to clear. A build in an ignored folder can set it again and again, so it is not urgent. */
  hasMissedEvents = false;
  private readonly open = new Map<string, Watch>();
  /** Logs and the like, which would otherwise cause a pass with every write. */
  private readonly ignored = new Set<string>();
  private isClosed = false;

  /** `onChange` gets no path when everything must be looked at now. */
  constructor(
    private readonly watcher: Watcher,
    private readonly onChange: (path?: string) => void,
  ) {}

  get count(): number {
    return this.open.size;
  }

  /** Resolves to the newly watched directories, in which something may have happened unseen. */
  async apply({ covered, directories, ignored }: WatchPlan): Promise<string[]> {
    // The rules have changed if the pass looked at a whole directory.
    if (!covered || directories.length > 0 || this.ignored.size > MAX_IGNORED) this.ignored.clear();
    for (const path of ignored) this.ignored.add(comparablePath(path));
    if (!covered) this.refused = 0;

    const wanted = new Set(directories.map(comparablePath));
    const looked = covered?.flatMap((path) => this.watchedUnder(comparablePath(path))) ?? [...this.open.keys()];
    const unwanted = looked.filter((directory) => !wanted.has(directory));
    await this.inBatches(unwanted, (directory) => this.remove(directory));
    const missing = [...wanted].filter((directory) => !this.open.has(directory));
    await this.inBatches(missing, (directory) => this.add(directory));
    return missing.filter((directory) => this.open.has(directory));
  }

  close(): void {
    this.isClosed = true;
    for (const directory of this.open.keys()) this.remove(directory);
  }

  private async inBatches(directories: string[], handle: (directory: string) => void): Promise<void> {
    for (const [done, directory] of directories.entries()) {
      if (done % WATCHES_AT_A_TIME === WATCHES_AT_A_TIME - 1) await Bun.sleep(1);
      if (!this.isClosed) handle(directory);
    }
  }

  private add(directory: string): void {
    const watch = this.watcher.watch(directory, this.onEvent);
    if (watch === "refused") this.refused++;
    // If the directory has gone or cannot be read, its parent will tell when that changes.
    else if (watch) this.open.set(directory, watch);
  }

  private remove(directory: string): void {
    this.open.get(directory)?.close();
    this.open.delete(directory);
  }

  private readonly onEvent: OnEvent = (event) => {
    if (event.type === "missed") this.hasMissedEvents = true;
    else if (event.type === "broken") this.startOver();
    else this.onPathEvent(event.type, event.path);
  };

  private startOver(): void {
    for (const watched of this.open.keys()) this.remove(watched);
    this.onChange();
  }

  private onPathEvent(type: "change" | "rename", path: string): void {
    if (type === "change" && this.open.has(path)) return;
    // Whatever the type: macOS goes on reporting the writes to a young file as its creation.
    if (this.ignored.has(path) && statOf(path, "keep")?.isFile()) return;
    this.ignored.delete(path);
    // A watch stays with a directory that is moved or deleted, and not with its name.
    for (const watched of this.watchedUnder(path)) this.remove(watched);
    this.onChange(path);
  }

  private watchedUnder(path: string): string[] {
    if (!this.open.has(path)) return [];
    return [...this.open.keys()].filter(
      (directory) => directory.startsWith(path) && pathInside(path, directory) !== undefined,
    );
  }
}
