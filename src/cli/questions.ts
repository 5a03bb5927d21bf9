// `rag-rat symbol`, `callers`, `callees`, `impact`, `query`, `clones` and `brief`: the MCP read tools, for people and scripts.
import type { Answer } from "../query/answers/answer";
import { briefOf } from "../query/answers/brief";
import { traceCallees } from "../query/answers/callees";
import { findCallers } from "../query/answers/callers";
import { findClones } from "../query/answers/clones";
import { impactOf } from "../query/answers/impact";
import { searchCode } from "../query/answers/search";
import type { SymbolQuestion } from "../query/answers/subject";
import { lookUpSymbol } from "../query/answers/symbol";
import type { Workspace } from "../workspace/workspace";
import type { Call, Command, Flag } from "./command";
import { freshWorkspace } from "./fresh";
import { locatePath, locateSymbol } from "./locate";

type Ask<Question> = (workspace: Workspace, question: Question) => Answer | Promise<Answer>;

const LIMIT: Record<string, Flag> = { limit: { value: "N", help: "At most this many items in each list" } };

export const symbol = aboutSymbol(lookUpSymbol, {
  lang: { value: "LANGUAGE", help: "Only definitions in this language" },
});
export const callers = aboutSymbol(findCallers);
export const callees = aboutSymbol(traceCallees);

export const impact: Command = {
  operands: "SYMBOL|FILE",
  flags: LIMIT,
  run: (call) =>
    ask(call, (workspace, { limit }) => {
      const [text = ""] = call.operands;
      const [symbol, asPath] = [locateSymbol(call, workspace, text), locatePath(call, workspace, text)];
      return impactOf(workspace, { symbol, asPath, limit });
    }),
};

export const query: Command = {
  operands: "WORDS...",
  flags: { path: { value: "PATH", help: "Only this file or folder" }, ...LIMIT },
  run: (call) =>
    ask(call, (workspace, { limit }) => {
      const path = locatePath(call, workspace, call.text("path") ?? "");
      return searchCode(workspace, { query: call.operands.join(" "), path, limit });
    }),
};

export const clones: Command = {
  flags: {
    "min-similarity": { value: "SHARE", help: "From 0.5 to 1; the default is 0.7" },
    "min-copies": { value: "N", help: "Only groups of at least this many functions" },
    ...LIMIT,
  },
  run(call) {
    const bounds = { min_similarity: call.number("min-similarity", 0.5, 1), min_copies: call.number("min-copies", 2) };
    return ask(call, (workspace, { limit }) => findClones(workspace, { ...bounds, limit }));
  },
};

export const brief: Command = { flags: LIMIT, run: (call) => ask(call, briefOf) };

function aboutSymbol(answer: Ask<SymbolQuestion & { lang?: string }>, flags: Record<string, Flag> = {}): Command {
  return {
    operands: "SYMBOL",
    flags: { ...flags, ...LIMIT },
    run: (call) =>
      ask(call, (workspace, { limit }) => {
        const symbol = locateSymbol(call, workspace, call.operands[0] ?? "");
        return answer(workspace, { symbol, lang: call.text("lang"), limit });
      }),
  };
}

async function ask(call: Call, answer: Ask<{ limit?: number }>): Promise<Answer> {
  const limit = call.number("limit", 1);
  return answer(await freshWorkspace(call, "read"), { limit: limit && Math.floor(Math.min(limit, 1e9)) });
}
