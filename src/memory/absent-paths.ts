// What git knows about a path that is not on disk: that a sparse checkout leaves it out, or where it was moved.
import { join } from "node:path";
import type { Checkout } from "../workspace/checkout";
import { stampOf, statOf } from "../workspace/files";
import { type GitQuestion, runGit } from "../workspace/git";
import { isWithin, lineage } from "../workspace/paths";
import { shortHash } from "../workspace/text";

/** A path that was never tracked is looked for in all of these. */
const MAX_COMMITS = 5000;
const MAX_MOVES = 50;

/** One file's change between two trees. A rename has both paths. */
export interface PathChange {
  from: string | undefined;
  to: string | undefined;
}

/** Reads the output of `git diff --name-status -z`. */
export function parsePathChanges(listing: string): PathChange[] {
  const fields = listing.split("\0").slice(0, -1).values();
  return Array.from(fields, (status) => {
    const path = fields.next().value;
    if (/^[RC]/.test(status)) return { from: status.startsWith("R") ? path : undefined, to: fields.next().value };
    return { from: status === "A" ? undefined : path, to: status === "D" ? undefined : path };
  });
}

/** Paths are relative to `directory`. It remembers git's answers, so it lasts for one pass. */
export class AbsentPaths {
  private readonly answers = new Map<string, string>();
  private leftOut: Set<string> | undefined;

  constructor(
    private readonly checkout: Checkout,
    private readonly directory: string,
  ) {}

  /** Differs whenever an answer may. */
  get version(): string {
    const cone = this.sparseStamp();
    return shortHash(`${this.git("rev-parse", "HEAD")} ${cone} ${this.changesListed("--cached")}`);
  }

  /** Whether a sparse checkout keeps it, or something under it, off the disk: there, or where it has been moved. */
  isLeftOut(path: string): boolean {
    if (this.sparseStamp() === undefined) return false;
    if (!this.leftOut) {
      const entries = this.git("ls-files", "-z", "-t").split("\0");
      this.leftOut = new Set(entries.flatMap((entry) => (entry.startsWith("S ") ? lineage(entry.slice(2)) : [])));
    }
    return this.leftOut.has(path) || (this.leftOut.size > 0 && this.leftOut.has(this.movedTo(path) ?? path));
  }

  /** Where commits and the staged changes have taken a file or a whole folder. Undefined if nowhere. */
  movedTo(path: string): string | undefined {
    let place = path;
    let commit = this.isIn("HEAD", path) ? undefined : this.removals(path, ["-1", ...this.recentCommits()])[0];
    for (let moves = 0; commit && moves < MAX_MOVES; moves++) {
      const next = this.destination(place, `${commit}^`, commit);
      // What was deleted for a while and then restored is still in its place.
      place = next ?? place;
      commit = this.removals(place, ["--reverse", `${commit}..HEAD`])[0];
    }
    place = this.destination(place, "HEAD") ?? place;
    return place === path ? undefined : place;
  }

  /** The commits, among those chosen, that left nothing at the path. */
  private removals(path: string, chosen: string[]): string[] {
    const log = this.git("log", "--format=%H", "--no-patch", "--no-renames", "--diff-filter=D", ...chosen, "--", path);
    const commits = log.split("\n").slice(0, -1);
    const present = this.areIn(commits, path);
    return commits.filter((_, at) => !present[at]);
  }

  private recentCommits(): string[] {
    const oldest = this.git("rev-list", "--max-count=1", `--skip=${MAX_COMMITS}`, "HEAD").trim();
    return [oldest ? `${oldest}..HEAD` : "HEAD"];
  }

  /** Between two commits, or from one to what is staged. */
  private destination(path: string, before: string, after?: string): string | undefined {
    const changes = parsePathChanges(this.changesListed(...(after ? [before, after] : ["--cached"])));
    const left = changes.flatMap(({ from, to }) => (from && from !== to && isWithin(from, path) ? { from, to } : []));
    const file = left.find(({ from }) => from === path);
    if (file || left.length === 0) return file?.to;
    if (!after && this.git("ls-files", "-z", "--", path) !== "") return undefined;

    // Git knows only files. A folder has moved if most of its own arrived, under the same names, in a new one.
    const arrived = new Set(changes.map(({ to }) => to));
    const folders = left.flatMap(({ from, to }) => {
      const rest = from.slice(path.length);
      return to?.endsWith(rest) ? to.slice(0, -rest.length) : [];
    });
    const holdsMost = (folder: string): boolean =>
      left.filter(({ from }) => arrived.has(folder + from.slice(path.length))).length > left.length / 2;
    return [...new Set(folders)].find((folder) => holdsMost(folder) && !this.isIn(before, folder));
  }

  private changesListed(...compared: string[]): string {
    const listed = (renames: string): string =>
      this.git("diff", renames, "--relative", "--name-status", "-z", ...compared, "--");
    // A partial clone may lack the contents, without which only an unchanged file can be recognised.
    return listed("-M") || (compared.length > 1 ? listed("-M100%") : "");
  }

  private isIn(commit: string, path: string): boolean {
    return this.git("ls-tree", commit, "--", path) !== "";
  }

  private areIn(commits: string[], path: string): boolean[] {
    if (commits.length < 2) return commits.map((commit) => this.isIn(commit, path));
    const names = commits.map((commit) => `${commit}:./${path}\n`).join("");
    const lines = runGit(this.directory, ["cat-file", "--batch-check"], names)?.split("\n") ?? [];
    return lines.map((line) => !line.endsWith(" missing"));
  }

  private sparseStamp(): string | undefined {
    const stat = statOf(join(this.checkout.gitDirectory, "info", "sparse-checkout"));
    return stat && stampOf(stat);
  }

  private git(...question: GitQuestion): string {
    return this.answers.getOrInsertComputed(question.join("\0"), () => runGit(this.directory, question) ?? "");
  }
}
