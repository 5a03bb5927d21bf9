import { createMemory } from "../../memory/create";
import { KINDS } from "../../memory/memory";
import { renderSummary } from "../../memory/render";
import { UsageError } from "../../workspace/errors";
import { matchChoice } from "../../workspace/toml";
import type { Command } from "../command";

export const add: Command = {
  flags: {
    kind: { value: "KIND", help: KINDS.join(", ") },
    title: { value: "TEXT", help: "The point, in one line" },
    body: { value: "TEXT", help: "The reasons and details" },
    symbol: { value: "SYMBOL", help: "Bind it to name, Type.name or path::Type.name" },
    path: { value: "PATH", help: "Bind it to a file or directory" },
    trigger: { value: "WORDS", help: "Recall it when these words are searched for" },
    private: { help: "Keep it in the git directory, out of commits" },
  },
  async run(call) {
    const kind = matchChoice(call.text("kind") ?? "", KINDS);
    if (!kind) throw new UsageError(`--kind takes one of: ${KINDS.join(", ")}.`);
    const { memory, duplicate } = await createMemory(call.workspace(), {
      kind,
      title: call.text("title") ?? "",
      body: call.text("body"),
      symbols: call.texts("symbol"),
      paths: call.texts("path"),
      triggers: call.texts("trigger"),
      scope: call.has("private") ? "private" : undefined,
    });
    return { text: `Added ${renderSummary(memory)}`, json: { ...memory, duplicate } };
  },
};
