// The rows through which searches find a memory, and what each of them was derived from.

import { parseRef, refOf } from "../read-model/ref";
import { CODE, databasePath } from "../store/schema";
import type { Store } from "../store/store";
import { isUnder } from "../store/symbols";
import { phraseKey } from "../store/words";
import { statInside } from "../workspace/boundary";
import { statOf } from "../workspace/files";
import { isGlob } from "../workspace/globs";
import { typedPath } from "../workspace/paths";
import type { Workspace } from "../workspace/workspace";
import type { AbsentPaths } from "./absent-paths";
import { locate } from "./anchors";
import { IndexedDefinitions } from "./definitions";
import { type Confirmed, sourcesIn } from "./focus";
import type { AnchorState, BoundTo } from "./memory";

export interface Binding {
  type: "symbol" | "path" | "glob" | "trigger" | "repository";
  key: string;
  state: AnchorState;
  /** What the memory file says. */
  recorded: string;
  line: number | null;
  /** `path:P` on disk (a line for each path), `file:P` in the index, the whole `index`, or null for nothing. */
  dependsOn: string | null;
  /** The version of that. While it stays the same, so does the binding. */
  version: string | null;
}

/** Differs after every write to the code index. Take it before reading the index. */
export function indexVersion(workspace: Workspace): string {
  const stats = ["", "-wal"].map((suffix) => statOf(databasePath(workspace, CODE) + suffix));
  return stats.map((stat) => (stat?.size ? `${stat.ino}:${stat.size}:${stat.mtimeMs}` : "")).join(" ");
}

const PRESENT = "exists";

/** Works for one snapshot of the code index. */
export class Binder {
  private readonly definitions: IndexedDefinitions | undefined;

  constructor(
    private readonly root: string,
    private readonly code: Store | undefined,
    private readonly indexVersion: string,
    private readonly absent: AbsentPaths | undefined,
  ) {
    this.definitions = code && new IndexedDefinitions(code);
  }

  versionOf(dependency: string): string {
    const path = dependency.slice("path:".length);
    if (dependency.startsWith("path:")) return Array.from(path.split("\n"), this.versionOfPath, this).join();
    if (!this.code) return "";
    if (dependency === "index") return this.indexVersion;
    return `${CODE.version} ${this.code.value("SELECT hash FROM files WHERE path = ?", path)}`;
  }

  private versionOfPath(path: string): string {
    const stat = statInside(this.root, path);
    // A folder that was moved stays behind while it holds ignored files.
    const mayHaveMoved =
      !stat ||
      (stat.isDirectory() &&
        this.code &&
        !this.code.value(`SELECT 1 FROM files f WHERE ${isUnder("?1")} LIMIT 1`, path));
    return mayHaveMoved ? `${stat ? "empty" : "missing"} ${this.absent?.version}` : PRESENT;
  }

  bind(memory: BoundTo & Confirmed): Binding[] {
    const bindings = [
      ...memory.symbols.flatMap((symbol) => this.bindSymbol(symbol, memory)),
      ...memory.paths.map((path) => this.bindPath(path)),
      ...memory.triggers.map((trigger) => this.binding("trigger", trigger, phraseKey(trigger), null)),
    ];
    return bindings.length > 0 ? bindings : [this.binding("repository", "", "", null)];
  }

  private bindSymbol(recorded: string, memory: Confirmed): Binding[] {
    const { definitions } = this;
    // Without an index, nothing speaks against what the file says.
    if (!definitions) return [this.binding("symbol", recorded, recorded, "index")];
    const { path } = parseRef(recorded);
    if (path && definitions.inFile(path).length === 0 && !statInside(this.root, path) && this.absent?.isLeftOut(path)) {
      return [{ ...this.binding("symbol", recorded, recorded, `path:${path}`), state: "unchecked" }];
    }
    const locations = locate(definitions, sourcesIn(this.root), recorded, memory);
    if (locations.length === 0) return [{ ...this.binding("symbol", recorded, recorded, "index"), state: "gone" }];
    return locations.map(({ symbol, state }) => {
      const hasStayed = refOf(symbol) === recorded;
      const dependsOn = hasStayed ? `file:${symbol.path}` : "index";
      return { ...this.binding("symbol", recorded, refOf(symbol), dependsOn), state, line: symbol.line };
    });
  }

  private bindPath(recorded: string): Binding {
    const path = typedPath(recorded);
    if (!path) return this.binding("repository", recorded, "", null);
    const binding = this.binding("path", recorded, path, `path:${path}`);
    if (binding.version === PRESENT) return binding;
    const isOnDisk = statInside(this.root, path) !== undefined;
    // A literal path wins. A glob also stands for files that are yet to be written, so it is never gone.
    if (!isOnDisk && isGlob(path)) return { ...binding, type: "glob" };
    if (!isOnDisk && this.absent?.isLeftOut(path)) return { ...binding, state: "unchecked" };
    const moved = this.absent?.movedTo(path);
    if (moved === undefined) return isOnDisk ? binding : { ...binding, state: "gone" };
    const followed = this.binding("path", recorded, moved, `path:${path}\n${moved}`);
    return statInside(this.root, moved)
      ? { ...followed, state: "relocated" }
      : { ...followed, key: path, state: isOnDisk ? "current" : "gone" };
  }

  private binding(type: Binding["type"], recorded: string, key: string, dependsOn: string | null): Binding {
    const version = dependsOn && this.versionOf(dependsOn);
    return { type, key, state: "current", recorded, line: null, dependsOn, version };
  }
}
