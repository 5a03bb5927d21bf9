// A search inside the repository, tried on single lines. A digest reveals no more of a file than this says it prints.
import { join } from "node:path";
import type { Ignore } from "ignore";
import { type ChunkRow, chunksNear } from "../../query/chunks";
import { type LineMatcher, lineMatcher } from "../../search/matcher";
import type { Branch, Search } from "../../search/search";
import type { Store } from "../../store/store";
import { readUncommitted } from "../../store/uncommitted";
import { isTerm, wordsIn } from "../../store/words";
import { readInside } from "../../workspace/boundary";
import { statOf } from "../../workspace/files";
import { lineage, parentOf, pathInside } from "../../workspace/paths";
import { decodeText } from "../../workspace/text";
import type { Workspace } from "../../workspace/workspace";
import type { Scope } from "../scope";

export type ScopedBranch = Branch & { search: ScopedSearch };

const MAX_WORDS = 12;
const MAX_CHUNKS = 200;
const IGNORE_FILES = [".gitignore", ".ignore", ".rgignore", ".agignore"];
const MAX_IGNORE_BYTES = 32 << 10;

export class ScopedSearch {
  private compiled: { matcher: LineMatcher | undefined } | undefined;
  private readonly chunks = new Map<string, ChunkRow[]>();
  private readonly skipped = new Map<string, boolean>();

  constructor(
    private readonly workspace: Workspace,
    readonly search: Search,
    readonly scope: Scope,
    readonly branches: Branch[],
  ) {}

  /** Undefined if the patterns cannot be judged, or if the search selects the lines that they do not match. */
  get matcher(): LineMatcher | undefined {
    this.compiled ??= { matcher: this.search.isInverted ? undefined : lineMatcher(this.search) };
    return this.compiled.matcher;
  }

  /** The chunks at these paths that hold a branch's words. Undefined if it has none, or they are too common to tell. */
  chunksOf(code: Store, branch: Branch, paths: string[]): ChunkRow[] | undefined {
    const words = [...new Set(wordsIn(branch.literals.join(" ")).filter(isTerm))].slice(0, MAX_WORDS);
    if (words.length === 0) return undefined;
    const chunks = this.chunks.getOrInsertComputed(`${words} ${paths}`, () =>
      chunksNear(code, words, paths, MAX_CHUNKS),
    );
    return chunks.length < MAX_CHUNKS ? chunks : undefined;
  }

  /** What the search is sure to print of a line of a file. */
  printed(path: string, line: string): string | undefined {
    const { prints, hasUnknownFilter, maxCount } = this.search;
    if (prints === "nothing" || hasUnknownFilter || maxCount !== undefined || !this.scope.holds(path)) return undefined;
    const span = this.matcher?.(line);
    if (!span || this.maySkip(path)) return undefined;
    return prints === "matches" ? line.slice(...span) : line;
  }

  maySkip(path: string): boolean {
    return this.skipped.getOrInsertComputed(path, () => this.isIgnoredOrUntracked(path));
  }

  /** Git's ignore rules do not keep a tracked file out of the index, and the others keep none out. */
  private isIgnoredOrUntracked(path: string): boolean {
    if (this.search.isTrackedOnly && readUncommitted(this.workspace).includes(path)) return true;
    if (this.scope.files.includes(path)) return false;
    // The rules above the index's root count too.
    const { boundary, root } = this.workspace;
    const fromTop = pathInside(boundary, join(root, path)) ?? path;
    return [...lineage(parentOf(fromTop)).map((folder) => `${folder}/`), ""].some((prefix) => {
      const names = IGNORE_FILES.map((name) => prefix + name).filter((name) => statOf(`${boundary}/${name}`, "keep"));
      const files = names.flatMap((name) => readInside(boundary, name, MAX_IGNORE_BYTES) ?? []);
      // One that is too long to read may hold anything.
      if (files.length < names.length) return true;
      return (
        files.length > 0 && rulesIn(files.map(({ bytes }) => decodeText(bytes))).ignores(fromTop.slice(prefix.length))
      );
    });
  }
}

function rulesIn(texts: string[]): Ignore {
  // Loaded here, since most searches quote nothing.
  const ignore: typeof import("ignore") = require("ignore");
  return ignore({ ignoreCase: false, allowRelativePaths: true }).add(texts.join("\n"));
}
