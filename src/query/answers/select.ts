// Which symbols a question is about.
import { selectorOf } from "../../memory/targets";
import type { Store } from "../../store/store";
import { endsInName, nameOf, refOf, type Selector, type SymbolRow, selectSymbols } from "../../store/symbols";
import { UserError } from "../../workspace/errors";
import { didYouMean } from "../../workspace/spelling";
import { oneLine } from "../../workspace/text";
import type { Workspace } from "../../workspace/workspace";
import { definitionsNamed } from "../definitions";
import { readIndex } from "../index";
import { type Answer, Inquiry, section } from "./answer";
import { citeDefinition, type Definition, describeDefinition } from "./definition";

export interface SymbolQuestion {
  /** `name`, `Type.name` or `path::Type.name`. */
  symbol: string;
  limit?: number;
}

/** One symbol, which has several rows if it is overloaded. */
export type Subject = [SymbolRow, ...SymbolRow[]];

export const DEFAULT_LIMIT = 20;
const MAX_SUGGESTIONS = 3;
const MAX_NAMES_COMPARED = 20_000;

/** Failing an exact match, a path may be only some of its folders or its end, and a qualifier may name a module. */
export function symbolsMeant(code: Store, selector: Selector): SymbolRow[] {
  const exact = selectSymbols(code, selector);
  if (exact.length > 0) return exact;
  const parts = selector.qualified.split(".");
  return selectSymbols(code, { path: undefined, qualified: nameOf(selector) }).filter(({ path, qualified }) => {
    if (selector.path !== undefined && !`/${path}/`.includes(`/${selector.path}/`)) return false;
    if (endsInName(qualified, selector.qualified)) return true;
    const modules = parts.slice(0, -qualified.split(".").length);
    return selector.qualified.endsWith(`.${qualified}`) && modules.every((name) => path.split(/[/.]/).includes(name));
  });
}

export function noSuchSymbol(code: Store, text: string, selector: Selector): string {
  const name = nameOf(selector);
  const namesakes = [...new Set(definitionsNamed(code, { name, ignoreCase: true }).map(refOf))];
  const sql = `SELECT DISTINCT name FROM symbols WHERE name COLLATE NOCASE BETWEEN ?1 AND ?1 || char(1114111)
    AND abs(length(name) - ?2) <= 2 LIMIT ${MAX_NAMES_COMPARED}`;
  const hint =
    namesakes.length > 0
      ? ` Did you mean ${namesakes.slice(0, MAX_SUGGESTIONS).join(" or ")}?`
      : didYouMean(name, code.column<string>(sql, name.slice(0, 1), name.length));
  return oneLine(
    `No indexed symbol is named ${text}.${hint || " code_search (`rag-rat query`) finds parts of names."}`,
  );
}

/** Lets `answer` speak about the one symbol that is meant. If several are, they are the answer. */
export function aboutSymbol<Result>(
  workspace: Workspace,
  { symbol, limit = DEFAULT_LIMIT }: SymbolQuestion,
  answer: (inquiry: Inquiry, subject: Subject) => Result,
): Result | Answer {
  const selector = selectorOf(workspace, symbol);
  return readIndex(workspace, (index) => {
    const inquiry = new Inquiry(index, limit);
    const meant = symbolsMeant(index.code, selector);
    const names = new Set(meant.map(({ qualified }) => qualified));
    // A constructor that bears the name of its class does not make that name ambiguous, in whichever file it is.
    const outermost = meant.filter(({ owner }) => !names.has(owner));
    const subjects = [...Map.groupBy(outermost, refOf).values()] as Subject[];
    const [subject] = subjects;
    if (!subject) throw new UserError(noSuchSymbol(index.code, symbol, selector));
    if (subjects.length === 1) return answer(inquiry, subject);
    const candidates = inquiry.list(subjects, ([first]) => citeDefinition(inquiry, first));
    const lines = section("Candidates", candidates, ({ ref, kind, line, callers, callers_lower_bound }) => {
      return `${ref} (${kind}, line ${line}, callers: ${callers}${callers_lower_bound ? "+" : ""})`;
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
): { data: { ref: string; definitions: Definition[] }; lines: string[] } {
  const ref = refOf(subject[0]);
  const definitions = inquiry.list(subject, (symbol) => citeDefinition(inquiry, symbol)).items;
  const lines =
    definitions.length > 0
      ? definitions.map((definition) => describeDefinition(definition, { withCounts: false }))
      : [`${ref} (changed since indexing)`];
  return { data: { ref, definitions }, lines };
}
