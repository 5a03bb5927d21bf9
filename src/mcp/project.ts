// Which workspace a tool call is about.
import { isAbsolute, join, relative } from "node:path";
import { type Checkout, checkoutAround } from "../workspace/checkout";
import { UserError } from "../workspace/errors";
import { statOf } from "../workspace/files";
import { realPath } from "../workspace/paths";
import { CONFIG_NAME, findSiteFor, type Site } from "../workspace/site";
import { loadWorkspace, requireWorkspace, type Workspace } from "../workspace/workspace";

/** A server that declares this capability is told Codex's working directory with each call. */
export const CODEX_STATE = "codex/sandbox-state-meta";

export class ProjectFinder {
  /** Under Windows, Codex starts the server in the plugin's folder, and names the project only later. */
  private reportedDirectory: string | undefined;

  constructor(
    private readonly startDirectory: string,
    private readonly configFile: string | undefined,
  ) {}

  /** Looked up each time, because a config may appear while the server runs. */
  site(): Site | undefined {
    return findSiteFor(this.directory(), this.configFile);
  }

  /** `meta` is the call's `_meta`. */
  workspaceOf(meta: Record<string, unknown> | undefined, worktree: string | undefined): Workspace {
    const reported = (meta?.[CODEX_STATE] as { sandboxCwd?: unknown } | undefined)?.sandboxCwd;
    if (typeof reported === "string") {
      this.reportedDirectory = reported.startsWith("file:") ? Bun.fileURLToPath(reported) : reported;
    }
    if (worktree === undefined) return requireWorkspace(this.directory(), this.configFile);
    return loadWorkspace(this.siteIn(worktree));
  }

  private directory(): string {
    const { startDirectory, configFile, reportedDirectory } = this;
    return reportedDirectory && !findSiteFor(startDirectory, configFile) ? reportedDirectory : startDirectory;
  }

  private siteIn(worktree: string): Site {
    if (!isAbsolute(worktree) || !statOf(worktree)?.isDirectory()) {
      throw new UserError(`worktree is ${worktree}. Give the absolute path of a folder that exists, or leave it out.`);
    }
    const home = this.site();
    const nearest = findSiteFor(worktree);
    const [ours, theirs] = [
      home?.checkout ?? checkoutAround(realPath(this.directory())),
      nearest?.checkout ?? checkoutAround(realPath(worktree)),
    ];
    if (!ours && nearest && nearest.configPath === home?.configPath) return nearest;
    if (!ours || !theirs || !isSameRepository(ours, theirs)) {
      throw new UserError(
        `${worktree} is no worktree of the repository at ${ours?.top ?? this.directory()}. \`git worktree list\` shows those.`,
      );
    }
    // The top of a worktree stands for this project's own config there, wherever in the tree that lies.
    const twin = home && join(theirs.top, relative(ours.top, home.configPath));
    const isTwinMeant = twin !== undefined && statOf(twin) && (!nearest || realPath(worktree) === theirs.top);
    const site = isTwinMeant ? findSiteFor(theirs.top, twin) : nearest;
    if (site) return site;
    throw new UserError(`${worktree} has no ${CONFIG_NAME}. Commit it to that branch, or run \`rag-rat init\` there.`);
  }
}

function isSameRepository(one: Checkout, other: Checkout): boolean {
  return realPath(one.commonDirectory) === realPath(other.commonDirectory);
}
