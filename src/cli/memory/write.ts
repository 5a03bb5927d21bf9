// The commands that change memory files.
import { dirname } from "node:path";
import { readSavedFiles } from "../../indexer/saved-files";
import { createMemory } from "../../memory/create";
import { shownPath } from "../../memory/files";
import { STATUSES } from "../../memory/memory";
import { memoryJson, renderSaved, renderSimilar } from "../../memory/render";
import { type MemoryEdit, updateMemory } from "../../memory/update";
import { describeError, UsageError, UserError } from "../../workspace/errors";
import { isIgnoredByGit } from "../../workspace/git";
import type { Workspace } from "../../workspace/workspace";
import type { Call, Command, Report } from "../command";
import { freshWorkspace } from "../fresh";
import { warn } from "../output";
import { BINDING_FLAGS, FIELD_FLAGS, readBindings, readChoice, readFields } from "./flags";

export const add: Command = {
  flags: { ...FIELD_FLAGS, ...BINDING_FLAGS },
  async run(call) {
    const { kind, title, ...fields } = await readFields(call);
    if (!kind) throw new UsageError("--kind is missing. Give one such as Invariant, Decision or Risk.");
    if (!title?.trim()) throw new UsageError("--title is missing. State the point in one line.");
    const workspace = await freshWorkspace(call, "write");
    const draft = { kind, title, ...fields, ...readBindings(call, workspace) };
    const created = await createMemory(workspace, draft, readSavedFiles);
    const { memory, duplicate, similar } = created;
    if (memory.scope === "shared" && isIgnoredByGit(dirname(workspace.configPath), memory.file)) {
      warn(`git ignores ${shownPath(workspace, memory.file)}, so it will not be shared. Take it out of .gitignore.`);
    }
    const text = renderSaved(workspace, duplicate ? "Already recorded as" : "Added", created) + renderSimilar(created);
    return { text, json: { ...memoryJson(memory), duplicate, similar: similar.map(memoryJson) } };
  },
};

export const edit: Command = {
  operands: "ID",
  flags: { ...FIELD_FLAGS, status: { value: "STATUS", help: STATUSES.join(", ") } },
  async run(call) {
    const changes = { ...(await readFields(call)), status: readChoice(call, "status", STATUSES) };
    if (Object.values(changes).every((value) => value === undefined)) {
      throw new UsageError("Say what to change, such as --body TEXT, or edit the file that `memory show` names.");
    }
    return change(call, await freshWorkspace(call, "write"), "Edited", changes);
  },
};

export const rebind: Command = {
  operands: "ID",
  flags: { ...BINDING_FLAGS, from: { value: "OLD", help: "Replace only this binding; given alone, remove it" } },
  async run(call) {
    if (!["from", ...Object.keys(BINDING_FLAGS)].some(call.has)) {
      throw new UsageError("Say what to bind it to, with --symbol, --path or --trigger.");
    }
    const workspace = await freshWorkspace(call, "review");
    return change(call, workspace, "Rebound", { bind: readBindings(call, workspace), from: call.text("from") });
  },
};

export const confirm: Command = {
  operands: "ID...",
  run: async (call) => change(call, await freshWorkspace(call, "review"), "Confirmed", { confirm: true }),
};

export const retire: Command = {
  operands: "ID...",
  flags: { rejected: { help: "It was never right, as opposed to obsolete" } },
  run: (call) => change(call, call.workspace(), "Retired", { status: call.has("rejected") ? "rejected" : "obsolete" }),
};

/** One memory that cannot be changed does not stop the others. */
async function change(call: Call, workspace: Workspace, verb: string, changes: MemoryEdit): Promise<Report> {
  const results = [];
  for (const name of call.operands) {
    try {
      results.push(await updateMemory(workspace, name, changes, readSavedFiles));
    } catch (error) {
      if (call.operands.length === 1 || !(error instanceof UserError)) throw error;
      warn(describeError(error));
    }
  }
  const json = results.map(({ memory }) => memoryJson(memory));
  return {
    text: results.map((saved) => renderSaved(workspace, verb, saved)).join("\n"),
    json: call.operands.length === 1 ? json[0] : json,
    failed: results.length < call.operands.length,
  };
}
