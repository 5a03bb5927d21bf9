// The rows through which searches find a memory, and what each of them was derived from.

import { CODE, databasePath } from "../store/schema";
import type { Store } from "../store/store";
import { refOf } from "../store/symbols";
import { phraseKey } from "../store/words";
import { statInside } from "../workspace/boundary";
import { statOf } from "../workspace/files";
import { typedPath } from "../workspace/paths";
import type { Workspace } from "../workspace/workspace";
import { locate } from "./anchors";
import { IndexedDefinitions } from "./definitions";
import { imprintsOf } from "./imprint";
import type { AnchorState, Bindings, Memory } from "./memory";

export interface Binding {
  type: "symbol" | "path" | "trigger" | "repository";
  key: string;
  state: AnchorState;
  /** What the memory file says. */
  recorded: string;
  line: number | null;
  /** `path:P` on disk, `file:P` in the index, the whole `index`, or null for nothing. */
  dependsOn: string | null;
  /** The version of that. While it stays the same, so does the binding. */
  version: string | null;
}

/** Differs after every write to the code index. Take it before reading the index. */
export function indexVersion(workspace: Workspace): string {
  const stats = ["", "-wal"].map((suffix) => statOf(databasePath(workspace, CODE) + suffix));
  return stats.map((stat) => (stat?.size ? `${stat.ino}:${stat.size}:${stat.mtimeMs}` : "")).join(" ");
}

/** Works for one snapshot of the code index. */
export class Binder {
  private readonly definitions: IndexedDefinitions | undefined;

  constructor(
    private readonly root: string,
    private readonly code: Store | undefined,
    private readonly indexVersion: string,
  ) {
    this.definitions = code && new IndexedDefinitions(code);
  }

  versionOf(dependency: string): string {
    const path = dependency.slice("path:".length);
    if (dependency.startsWith("path:")) return statInside(this.root, path) ? "exists" : "";
    if (!this.code) return "";
    if (dependency === "index") return this.indexVersion;
    return `${CODE.version} ${this.code.value("SELECT hash FROM files WHERE path = ?", path)}`;
  }

  bind({ symbols, paths, triggers, fingerprints }: Bindings & Pick<Memory, "fingerprints">): Binding[] {
    const bindings = [
      ...symbols.flatMap((symbol) => this.bindSymbol(symbol, fingerprints)),
      ...paths.map((path) => this.bindPath(path)),
      ...triggers.map((trigger) => this.binding("trigger", trigger, phraseKey(trigger), null)),
    ];
    return bindings.length > 0 ? bindings : [this.binding("repository", "", "", null)];
  }

  private bindSymbol(recorded: string, fingerprints: string[]): Binding[] {
    // Without an index, nothing speaks against what the file says.
    if (!this.definitions) return [this.binding("symbol", recorded, recorded, "index")];
    const locations = locate(this.definitions, recorded, imprintsOf(recorded, fingerprints));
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
    return binding.version ? binding : { ...binding, state: "gone" };
  }

  private binding(type: Binding["type"], recorded: string, key: string, dependsOn: string | null): Binding {
    const version = dependsOn && this.versionOf(dependsOn);
    return { type, key, state: "current", recorded, line: null, dependsOn, version };
  }
}
