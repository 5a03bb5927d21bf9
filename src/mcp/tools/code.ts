// The tools that answer questions about code. Each has a command that gives the same answer.
import * as z from "zod";
import { storedPath } from "../../memory/targets";
import type { Answer } from "../../query/answers/answer";
import { briefOf } from "../../query/answers/brief";
import { traceCallees } from "../../query/answers/callees";
import { findCallers } from "../../query/answers/callers";
import { findClones } from "../../query/answers/clones";
import { impactOf } from "../../query/answers/impact";
import { searchCode } from "../../query/answers/search";
import type { SymbolQuestion } from "../../query/answers/subject";
import { lookUpSymbol } from "../../query/answers/symbol";
import { UserError } from "../../workspace/errors";
import type { Workspace } from "../../workspace/workspace";
import { limit, optionalText, type Tool, tool } from "../tool";

export const SELECTOR = {
  symbol: optionalText.describe("name or Type.name"),
  ref: optionalText.describe("path::Type.name"),
};

export const CODE_TOOLS: Record<string, Tool> = {
  symbol_lookup: tool({
    description:
      "Where a symbol is defined: lines, signature, and counts of callers, uses and callees. Give symbol or ref.",
    input: { ...SELECTOR, lang: optionalText, limit },
    isReadOnly: true,
    run: (args, workspace) => lookUpSymbol(workspace, { ...args, symbol: selected(args) }).text,
  }),
  find_callers: symbolTool(
    "Who calls a symbol or uses it as a value, with the lines. Unlike grep it follows imports and types; matches by name only are listed apart.",
    findCallers,
  ),
  trace_callees: symbolTool("What a symbol calls in this repository, and where each callee is defined.", traceCallees),
  impact_surface: tool({
    description:
      "Before changing a symbol or a file: its memories, overrides, callers, uses, callees, the tests that reach it and its latest commits, in one answer.",
    input: { ...SELECTOR, path: optionalText.describe("a whole file"), limit },
    isReadOnly: true,
    async run({ path, ...args }, workspace) {
      const symbol = path && !(args.symbol ?? args.ref) ? `./${storedPath(workspace, path)}` : selected(args);
      return (await impactOf(workspace, { ...args, symbol })).text;
    },
  }),
  code_search: tool({
    description:
      "Ranked search of code and docs, for when the exact name is unknown. Identifiers count as their words: `retry delay` finds retryDelayMs. Not regex.",
    input: { query: z.string(), path: optionalText.describe("only this file or folder"), limit },
    isReadOnly: true,
    run: (args, workspace) => searchCode(workspace, args).text,
  }),
  find_clones: tool({
    description:
      "Groups of functions that repeat one another (exact, renamed or lightly edited), most repeated lines first.",
    input: {
      min_similarity: z.coerce.number().min(0.5).max(1).optional(),
      min_copies: z.coerce.number().min(2).optional(),
      limit,
    },
    isReadOnly: true,
    run: async (args, workspace) => (await findClones(workspace, args)).text,
  }),
  repo_brief: tool({
    description: "A first look at the repository: repository-wide memories, largest areas, most called symbols.",
    input: { limit },
    isReadOnly: true,
    run: async (args, workspace) => (await briefOf(workspace, args)).text,
  }),
};

function symbolTool(
  description: string,
  ask: (workspace: Workspace, question: SymbolQuestion) => Answer | Promise<Answer>,
): Tool {
  return tool({
    description,
    input: { ...SELECTOR, limit },
    isReadOnly: true,
    run: async (args, workspace) => (await ask(workspace, { ...args, symbol: selected(args) })).text,
  });
}

function selected({ symbol, ref = symbol }: { symbol?: string; ref?: string }): string {
  if (ref === undefined) throw new UserError("Give symbol (name or Type.name) or ref (path::Type.name).");
  return ref;
}
