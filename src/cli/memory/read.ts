// The commands that report on memories.
import { readMemories } from "../../memory/cache";
import { affectedSince } from "../../memory/diff";
import { diagnoseMemories, renderDiagnosis } from "../../memory/doctor";
import { Drifts, renderDrifts } from "../../memory/drift";
import { KINDS, STATUSES } from "../../memory/memory";
import { outOfSight } from "../../memory/out-of-sight";
import { memoryJson, renderMemory, renderSummary } from "../../memory/render";
import { problemsIn, requireMemory, selectMemories } from "../../memory/stored";
import { renderFoundMemories, searchMemories } from "../../query/memory-search";
import { UsageError } from "../../workspace/errors";
import type { Command } from "../command";
import { freshWorkspace } from "../fresh";
import { warn } from "../output";
import { readBindings, readChoice } from "./flags";

const MAX_DIFF_LINES = 400;

export const list: Command = {
  flags: {
    kind: { value: "KIND", help: "Only those of this kind" },
    status: { value: "STATUS", help: `Only those with this status: ${STATUSES.join(", ")}` },
  },
  async run(call) {
    const wanted = [readChoice(call, "kind", KINDS) ?? null, readChoice(call, "status", STATUSES) ?? null];
    const workspace = await freshWorkspace(call, "read");
    const memories = await readMemories(workspace, (store) => {
      for (const { message } of problemsIn(workspace, store)) warn(message);
      return selectMemories(workspace, store, "kind = ifnull(?, kind) AND status = ifnull(?, status)", ...wanted);
    });
    for (const warning of [...memories.flatMap(({ warnings }) => warnings), ...outOfSight(workspace)]) warn(warning);
    return { text: memories.map(renderSummary).join("\n") || "No memories.", json: memories.map(memoryJson) };
  },
};

export const show: Command = {
  operands: "ID",
  async run(call) {
    const workspace = await freshWorkspace(call, "read");
    const memory = await readMemories(workspace, (store) => requireMemory(workspace, store, call.operands[0] ?? ""));
    for (const warning of memory.warnings) warn(warning);
    const changes = await new Drifts(workspace).of(memory);
    return {
      text: renderMemory(workspace, memory, renderDrifts(changes, MAX_DIFF_LINES)),
      json: { ...memoryJson(memory), changes },
    };
  },
};

export const search: Command = {
  operands: "[WORDS...]",
  flags: {
    symbol: { value: "SYMBOL", help: "Those about this symbol, its members or what holds it" },
    path: { value: "PATH", help: "Those about this file or folder, or what is under or above it" },
    limit: { value: "N", help: "At most this many (10)" },
    all: { help: "Also retired ones" },
  },
  async run(call) {
    const query = call.operands.join(" ").trim() || undefined;
    if (!query && !call.has("symbol") && !call.has("path")) throw new UsageError("Give words, --symbol or --path.");
    const limit = call.number("limit", 1);
    const workspace = await freshWorkspace(call, "read");
    const { symbols, paths } = readBindings(call, workspace);
    const wanted = { query, symbol: symbols?.at(-1), path: paths?.at(-1), limit, includeHidden: call.has("all") };
    const found = await searchMemories(workspace, wanted);
    return { text: renderFoundMemories(found), json: found.memories.map(memoryJson) };
  },
};

export const doctor: Command = {
  flags: { since: { value: "REF", help: "Only the memories that the changes since this commit affect" } },
  async run(call) {
    const [workspace, since] = [await freshWorkspace(call, "review"), call.text("since")];
    const diagnosis = await diagnoseMemories(
      workspace,
      since === undefined ? undefined : affectedSince(workspace, since),
    );
    return { text: renderDiagnosis(diagnosis), json: diagnosis, failed: diagnosis.failed };
  },
};
