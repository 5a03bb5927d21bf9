// `trace_callees` and `rag-rat callees`.

import { describePlace, type Summary } from "../../read-model/describe";
import { symbolsById } from "../../read-model/graph";
import { isFunction } from "../../store/symbols";
import type { Workspace } from "../../workspace/workspace";
import {
  type Answer,
  citeDefinition,
  firstOf,
  type Inquiry,
  type Listing,
  orMore,
  type Section,
  section,
  unlessEmpty,
} from "./answer";
import { describeLines } from "./sites";
import { aboutSymbol, introduce, type Subject, type SymbolQuestion } from "./subject";

/** `called_at` are lines of the calling symbol's file. */
export interface Callees {
  callees: Listing<Summary & { called_at: number[] }>;
  /** Calls whose target is unknown, of names that the repository defines. */
  possible_callees: Listing<{ name: string; called_at: number[] }>;
}

interface CallRow {
  line: number;
  /** The id of what is called, or else the name. */
  target: number | string;
}

const CALLS = `SELECT DISTINCT c.line + ?2 AS line, coalesce(c.target_id, c.possible_name) AS target FROM symbols s CROSS JOIN calls c
  WHERE s.id = ?1 AND c.file_id = s.file_id AND c.line BETWEEN s.start_line AND s.end_line 
  AND (c.caller_id = ?1 OR (?3 AND c.caller_id IN (SELECT id FROM symbols
    WHERE file_id = s.file_id AND instr(owner || '.', ?4 || '.') = 1)))
  AND (+c.target_id NOT NULL OR EXISTS (SELECT 1 FROM symbols WHERE name = c.possible_name COLLATE NOCASE AND name = c.possible_name))
  ORDER BY c.line, c.position`;

export function traceCallees(workspace: Workspace, question: SymbolQuestion): Answer {
  return aboutSymbol(workspace, question, (inquiry, subject) => {
    const { data, lines } = introduce(inquiry, subject);
    const callees = calleesOf(inquiry, subject);
    return inquiry.answer({ ...data, ...callees }, [...lines, ...calleeSections(callees)]);
  });
}

/** In the order of their first calls. A function's include those of the functions nested in it. */
export function calleesOf(inquiry: Inquiry, subject: Subject): Callees {
  const { code } = inquiry;
  const calls = subject.map((symbol) => {
    const located = inquiry.locate(symbol);
    return (
      located &&
      code.all<CallRow>(CALLS, symbol.id, located.line - symbol.line, Number(isFunction(symbol)), symbol.qualified)
    );
  });
  const targets = [
    ...Map.groupBy(
      calls.flatMap((rows) => rows ?? []),
      ({ target }) => target,
    ),
  ].map(([target, rows]) => ({ target, called_at: rows.map(({ line }) => line) }));
  const possible = targets.flatMap(({ target, called_at }) =>
    typeof target === "string" ? { name: target, called_at } : [],
  );
  const callees = inquiry.list(
    targets.filter(({ target }) => typeof target === "number"),
    ({ target, called_at }) => {
      const [symbol] = symbolsById(code, [target as number]);
      const definition = symbol && citeDefinition(inquiry, symbol);
      return definition && { ...definition, called_at };
    },
  );
  return {
    callees: orMore(callees, possible.length > 0 || calls.includes(undefined)),
    possible_callees: firstOf(possible, inquiry.limit),
  };
}

export function calleeSections({ callees, possible_callees }: Callees): Section[] {
  const at = (lines: number[]): string => `called at :${describeLines(lines)}`;
  return [
    section("Callees", callees, (callee) => `${describePlace(callee)}, ${at(callee.called_at)}: ${callee.signature}`),
    ...unlessEmpty(
      section("Possible callees, by name only", possible_callees, ({ name, called_at }) => `${name}, ${at(called_at)}`),
    ),
  ];
}
