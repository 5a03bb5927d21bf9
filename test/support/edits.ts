// Edits as hosts report them: before they are made, or after.
import type { Repo } from "./repo";

export const patchOf = (...parts: string[]) => ["*** Begin Patch", ...parts, "*** End Patch"].join("\n");

export const write = (repo: Repo, path: string, content: string) =>
  repo.hook({ tool_name: "Write", tool_input: { file_path: repo.path(path), content } });

export const edit = (repo: Repo, path: string, old_string: string, new_string: string, replace_all = false) =>
  repo.hook({ tool_name: "Edit", tool_input: { file_path: repo.path(path), old_string, new_string, replace_all } });

export const patch = (repo: Repo, ...parts: string[]) =>
  repo.hook({ tool_name: "apply_patch", turn_id: "t", tool_input: { command: patchOf(...parts) } });

/** This host reports an edit once it is made. */
export async function opencode(repo: Repo, tool: string, args: object) {
  const payload = { hook: "tool.execute.after", directory: repo.root, input: { tool, sessionID: "s", args } };
  return (await repo.run(["agent-hook", "opencode"], { stdin: JSON.stringify(payload) })).stdout.trim();
}

/** The items of a digest under a heading. */
export const lane = (digest: string, heading: string) =>
  digest
    .split(`${heading}\n`)[1]
    ?.match(/^(?:[- ] .*\n?)+/)?.[0]
    .trimEnd() ?? "";
