// Every tool of the server.
import { z } from "zod";
import { createMemory } from "../memory/create";
import { CONFIDENCES, KINDS } from "../memory/memory";
import { renderSummary } from "../memory/render";
import { readIndex } from "../query/index";
import { describeStatus, indexStatus } from "../query/status";
import { parseSelector, selectSymbols } from "../store/symbols";
import { UserError } from "../workspace/errors";
import { type Tool, tool } from "./tool";

export const TOOLS: Record<string, Tool> = {
  symbol_lookup: tool({
    description: "Where a symbol is defined, with its signature.",
    input: { symbol: z.string().optional(), ref: z.string().optional(), limit: z.number().int().min(1).optional() },
    isReadOnly: true,
    run: ({ symbol, ref, limit = 20 }, workspace) =>
      readIndex(workspace, ({ code, disk }) => {
        const selector = ref ?? symbol;
        if (!selector) throw new UserError("Give `symbol` (a name) or `ref` (path::name).");
        const lines = selectSymbols(code, parseSelector(selector))
          .slice(0, limit)
          .flatMap((found) => disk.locate(found) ?? [])
          .map(({ qualified, kind, path, line, signature }) => `${qualified} (${kind}) ${path}:${line}: ${signature}`);
        return lines.join("\n") || `No symbol is named ${selector}.`;
      }),
  }),
  memory_create: tool({
    description: "Record something about this repository that its code does not show.",
    input: {
      kind: z.enum(KINDS),
      title: z.string(),
      body: z.string(),
      confidence: z.enum(CONFIDENCES).optional(),
      bind: z.object({ symbol: z.string().optional(), path: z.string().optional() }).optional(),
    },
    isReadOnly: false,
    async run({ bind, ...draft }, workspace) {
      const bindings = { symbols: [bind?.symbol ?? []].flat(), paths: [bind?.path ?? []].flat() };
      return renderSummary((await createMemory(workspace, { ...draft, ...bindings, source: "agent" })).memory);
    },
  }),
  index_status: tool({
    description: "What is indexed.",
    input: {},
    isReadOnly: true,
    run: (_, workspace) => describeStatus(readIndex(workspace, ({ code }) => indexStatus(code))),
  }),
};
