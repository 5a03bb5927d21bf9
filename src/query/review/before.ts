// The code as it was before a change, which tells what the change did to a memory from what had happened earlier.
import { type Location, locate } from "../../memory/anchors";
import type { Definitions } from "../../memory/definitions";
import { sourcesIn } from "../../memory/focus";
import type { Anchor, StoredMemory } from "../../memory/memory";
import { parseDefinitions } from "../../memory/parse-definitions";
import { overlay, type SavedFile } from "../../memory/saved-code";
import { refOf } from "../../read-model/ref";
import type { Store } from "../../store/store";
import { isWithin, typedPath } from "../../workspace/paths";
import type { Change, ChangedFile } from "./change";

/** `outdated`: it made the anchor stale or gone. `moved`: it only took it elsewhere. */
export type AnchorOutcome = "outdated" | "moved" | "none";

/** The changed files' definitions before the change, by the paths that they had. */
export async function formerFiles({ files }: Change): Promise<Map<string, SavedFile>> {
  const former = new Map<string, SavedFile>();
  for (const { path, formerPath, status, before, hunks } of files) {
    if (status === "modified" && hunks.length === 0) continue;
    if (!former.has(path)) former.set(path, { path, definitions: [] });
    former.set(formerPath, { path: formerPath, definitions: await parseDefinitions(formerPath, before) });
  }
  return former;
}

/** Lasts for one snapshot of the index. */
export class CodeBefore {
  private readonly definitions: Definitions;
  private readonly byFormerPath: Map<string, ChangedFile>;

  constructor(
    private readonly root: string,
    code: Store | undefined,
    private readonly change: Change,
    former: Map<string, SavedFile>,
  ) {
    this.definitions = overlay(code, former);
    this.byFormerPath = new Map(change.files.map((file) => [file.formerPath, file]));
  }

  effectOn(memory: StoredMemory, anchor: Anchor): AnchorOutcome {
    if (anchor.state === "current" || anchor.state === "unchecked") return "none";
    if (anchor.type === "path") return anchor.state === "gone" && this.isRemoved(anchor) ? "outdated" : "none";
    const [was] = this.locate(memory, anchor);
    if (anchor.state === "gone") return was ? "outdated" : "none";
    if (anchor.state === "stale" && was?.state !== "stale") return "outdated";
    return was && refOf(was.symbol) === anchor.target ? "none" : "moved";
  }

  private locate(memory: StoredMemory, { recorded }: Anchor): Location[] {
    const sourceOf = (path: string): string => this.byFormerPath.get(path)?.before ?? sourcesIn(this.root)(path);
    return locate(this.definitions, sourceOf, recorded, memory);
  }

  private isRemoved({ recorded }: Anchor): boolean {
    const path = typedPath(recorded) ?? "";
    const places = [path, this.change.absent.movedTo(path) ?? path];
    const removed = this.change.files.filter(({ status }) => status === "deleted" || status === "moved");
    return removed.some(({ formerPath }) => places.some((place) => isWithin(formerPath, place)));
  }
}
