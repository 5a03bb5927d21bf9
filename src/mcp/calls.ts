// Lists and runs the tools. The server loads this after `initialize`, which need not wait for it.
import type { CallToolRequest, CallToolResult, ListToolsResult } from "@modelcontextprotocol/sdk/types.js";
import { databaseExists } from "../store/read";
import { CODE } from "../store/schema";
import { describeError, UserError } from "../workspace/errors";
import type { Site } from "../workspace/site";
import { didYouMean } from "../workspace/spelling";
import { visibleText } from "../workspace/visible";
import { listTool, readArguments } from "./arguments";
import type { ProjectFinder } from "./project";
import { TOOLS } from "./tools";

export class Calls {
  /** Writes take turns, and a call sees those that came before it, even from a client that did not wait for them. */
  private writes: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly project: ProjectFinder,
    /** Resolves when the site is served, and its index is fresh enough to read, or else to why it is behind. */
    private readonly serve: (site: Site) => Promise<string | undefined>,
  ) {}

  list(): ListToolsResult {
    return { tools: Object.entries(TOOLS).map(([name, tool]) => listTool(name, tool)) };
  }

  async call(params: CallToolRequest["params"]): Promise<CallToolResult> {
    try {
      return { content: [{ type: "text", text: visibleText(await this.run(params)) }] };
    } catch (error) {
      return { content: [{ type: "text", text: visibleText(describeError(error)) }], isError: true };
    }
  }

  private async run({ name, arguments: given, _meta }: CallToolRequest["params"]): Promise<string> {
    const tool = Object.hasOwn(TOOLS, name) ? TOOLS[name] : undefined;
    if (!tool)
      throw new UserError(
        `There is no tool ${name}.${didYouMean(name, Object.keys(TOOLS))} The tools are: ${Object.keys(TOOLS).join(", ")}.`,
      );
    const { worktree, ...args } = readArguments(name, tool, given);
    const workspace = this.project.workspaceOf(_meta, worktree);
    // If indexing fails, the last good index still answers.
    const served = this.serve(workspace).catch(describeError);
    if (!tool.isReadOnly) {
      const result = this.writes.then(() => tool.run(args, workspace));
      this.writes = result.catch(() => {});
      return result;
    }
    const [lag] = await Promise.all([served, this.writes]);
    if (lag === undefined) return tool.run(args, workspace);
    if (!databaseExists(workspace, CODE)) throw new UserError(lag);
    return `${await tool.run(args, workspace)}\n${lag}`;
  }
}
