import { readMemories } from "../../memory/cache";
import { renderMemory, renderSummary } from "../../memory/render";
import { problemsIn, requireMemory, selectMemories } from "../../memory/stored";
import type { Command } from "../command";
import { warn } from "../output";

export const list: Command = {
  async run(call) {
    const workspace = call.workspace();
    const memories = await readMemories(workspace, (store) => {
      for (const problem of problemsIn(store)) warn(problem);
      return selectMemories(workspace, store);
    });
    return { text: memories.map(renderSummary).join("\n") || "No memories.", json: memories };
  },
};

export const show: Command = {
  operands: "ID",
  async run(call) {
    const workspace = call.workspace();
    const memory = await readMemories(workspace, (store) => requireMemory(workspace, store, call.operands[0] ?? ""));
    return { text: renderMemory(workspace, memory), json: memory };
  },
};
