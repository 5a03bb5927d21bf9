// The tools that read and write memories.
import * as z from "zod";
import { readSavedFiles } from "../../indexer/saved-files";
import { readMemories } from "../../memory/cache";
import { createMemory } from "../../memory/create";
import { affectedSince } from "../../memory/diff";
import { diagnoseMemories, renderDiagnosis } from "../../memory/doctor";
import { Drifts, renderDrifts } from "../../memory/drift";
import { type BoundTo, CONFIDENCES, KINDS, STATUSES } from "../../memory/memory";
import { renderMemory, renderSaved, renderSimilar } from "../../memory/render";
import { requireMemory } from "../../memory/stored";
import { updateMemory } from "../../memory/update";
import { checkedOnDisk } from "../../query/answers/memories";
import { renderFoundMemories, searchMemories } from "../../query/memory-search";
import { reviewChange } from "../../query/review";
import { reviewText } from "../../query/review/formats";
import { MEMORY_SCOPES } from "../../workspace/config";
import { UserError } from "../../workspace/errors";
import { matchChoice } from "../../workspace/toml";
import { limit, optionalText, type Tool, tool } from "../tool";
import { SELECTOR } from "./code";

const MAX_FINDINGS = 30;
const MAX_DIFFS = 5;
const MAX_REMARKS = 10;
const MAX_BODY_CHARS = 800;
const MAX_DIFF_LINES = 120;

/** In any letter case, as in a memory's file. */
function choice<Choice extends string>(choices: readonly [Choice, ...Choice[]]): z.ZodType<Choice> {
  return z.preprocess((text) => matchChoice(String(text), choices) ?? text, z.enum(choices));
}

const list = z.preprocess((value) => (typeof value === "string" ? [value] : value), z.array(z.string())).optional();

const bind = z
  .strictObject({
    ...SELECTOR,
    path: optionalText,
    dir: optionalText,
    symbols: list,
    paths: list.describe("or globs"),
    triggers: list.describe("searched or written words"),
  })
  .transform(({ symbol, ref = symbol, path, dir, symbols, paths, triggers }): Partial<BoundTo> => {
    return { symbols: joined(ref, symbols), paths: joined(path, dir, paths), triggers };
  })
  .optional();

/** Undefined if none is given, which leaves a memory's own list as it is. */
function joined(...lists: (string | string[] | undefined)[]): string[] | undefined {
  const given = lists.filter((list) => list !== undefined);
  return given.length > 0 ? given.flat() : undefined;
}

const DETAILS = {
  body: z.string().optional(),
  confidence: choice(CONFIDENCES).optional(),
  tags: list,
  scope: choice(MEMORY_SCOPES).optional(),
  bind,
};

export const MEMORY_TOOLS: Record<string, Tool> = {
  memory_create: tool({
    description:
      "Record what the code cannot show. title states the point, body says why. It comes up with what it is bound to; unbound, in every session. Writes a file to commit, unless scope is private.",
    input: { kind: choice(KINDS), title: z.string(), ...DETAILS },
    isReadOnly: false,
    async run({ bind, ...draft }, workspace) {
      const created = await createMemory(workspace, { ...draft, ...bind, source: "agent" }, readSavedFiles);
      const verb = created.duplicate ? "Already recorded (duplicate: true) as" : "Added";
      return renderSaved(workspace, verb, created) + renderSimilar(created);
    },
  }),
  memory_update: tool({
    description:
      "Change a memory. confirm says that it still holds; status obsolete retires it. bind replaces its symbols, paths or triggers, or only the one named by from.",
    input: {
      memory_id: z.string(),
      kind: choice(KINDS).optional(),
      title: z.string().optional(),
      status: choice(STATUSES).optional(),
      ...DETAILS,
      from: optionalText,
      confirm: z.boolean().optional(),
    },
    isReadOnly: false,
    async run({ memory_id, ...edit }, workspace) {
      if (Object.values(edit).every((value) => value === undefined || value === false)) {
        throw new UserError("Say what to change, such as body, status, bind or confirm.");
      }
      return renderSaved(workspace, "Updated", await updateMemory(workspace, memory_id, edit, readSavedFiles));
    },
  }),
  memory_show: tool({
    description: "One memory in full; if stale, with the diff of its code.",
    input: { memory_id: z.string() },
    isReadOnly: true,
    async run({ memory_id }, workspace) {
      const memory = await readMemories(workspace, (store) => requireMemory(workspace, store, memory_id));
      const [checked = memory] = checkedOnDisk(workspace, [memory]);
      return renderMemory(workspace, checked, renderDrifts(await new Drifts(workspace).of(checked), MAX_DIFF_LINES));
    },
  }),
  memory_search: tool({
    description: "Find memories by words, symbol or path, or else list them.",
    input: { query: optionalText, ...SELECTOR, path: optionalText, limit },
    isReadOnly: true,
    async run({ symbol, ref = symbol, ...search }, workspace) {
      const { memories, total } = await searchMemories(workspace, { ...search, symbol: ref });
      return renderFoundMemories({ memories: checkedOnDisk(workspace, memories), total });
    },
  }),
  memory_doctor: tool({
    description: "Memories whose code changed or is gone, or whose file is broken.",
    input: { since: optionalText.describe("only those affected since this git ref"), limit },
    isReadOnly: true,
    async run({ since, limit = MAX_FINDINGS }, workspace) {
      const selection = since ? affectedSince(workspace, since) : undefined;
      return renderDiagnosis(await diagnoseMemories(workspace, selection, MAX_DIFFS), limit);
    },
  }),
  review_change: tool({
    description:
      "Before finishing a change: the memories that it touches or made stale, and the callers and other places that it left behind.",
    input: { since: optionalText.describe("base ref, to include commits"), limit },
    isReadOnly: true,
    run: async ({ since, limit = MAX_REMARKS }, workspace) =>
      reviewText(await reviewChange(workspace, { since }), { limit, bodyChars: MAX_BODY_CHARS }),
  }),
};
