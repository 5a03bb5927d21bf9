// The one symbol that a question is about.
import { selectorOf } from "../../memory/targets";
import { describeCounts } from "../../read-model/counts";
import { describeSymbol, type Summary } from "../../read-model/describe";
import { readIndex } from "../../read-model/index";
import { refOf } from "../../read-model/ref";
import { select } from "../../read-model/select";
import { noSuchSymbol } from "../../read-model/suggest";
import type { SymbolRow } from "../../store/symbols";
import { UserError } from "../../workspace/errors";
import type { Workspace } from "../../workspace/workspace";
import { type Answer, citeDefinition, Inquiry, section } from "./answer";

export interface SymbolQuestion {
  /** `name`, `Type.name` or `path::Type.name`. */
  symbol: string;
  limit?: number;
}

/** One symbol, which has several rows if it is overloaded. */
export type Subject = [SymbolRow, ...SymbolRow[]];

export const DEFAULT_LIMIT = 20;

/** Lets `answer` speak about the one symbol that is meant. If several are, they are the answer. */
export function aboutSymbol<Result>(
  workspace: Workspace,
  { symbol, limit = DEFAULT_LIMIT }: SymbolQuestion,
  answer: (inquiry: Inquiry, subject: Subject) => Result,
): Result | Answer {
  const selector = selectorOf(workspace, symbol);
  return readIndex(workspace, (index) => {
    const inquiry = new Inquiry(index, limit);
    const subjects = [...Map.groupBy(select(index.code, selector), refOf).values()] as Subject[];
    const [subject] = subjects;
    if (!subject) throw new UserError(noSuchSymbol(index.code, symbol, selector));
    if (subjects.length === 1) return answer(inquiry, subject);
    const candidates = inquiry.list(subjects, ([first]) => citeDefinition(inquiry, first));
    const lines = section("Candidates", candidates, (candidate) => {
      const facts = [candidate.kind, `line ${candidate.line}`, ...describeCounts(candidate).slice(0, 1)];
      return `${candidate.ref} (${facts.join(", ")})`;
    });
    return {
      ...inquiry.answer({ candidates }, [`${symbol} is ambiguous. Ask again with one of these refs.`, lines]),
      failed: true,
    };
  });
}

/** What every answer about one symbol starts with. */
export function introduce(
  inquiry: Inquiry,
  subject: Subject,
): { data: { ref: string; definitions: Summary[] }; lines: string[] } {
  const ref = refOf(subject[0]);
  const definitions = inquiry.list(subject, (symbol) => citeDefinition(inquiry, symbol)).items;
  const lines =
    definitions.length > 0
      ? definitions.map((definition) => describeSymbol(definition, { withCounts: false }))
      : [`${ref} (changed since indexing)`];
  return { data: { ref, definitions }, lines };
}
