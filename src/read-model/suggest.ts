// What to say when a ref fits no definition.
import type { Store } from "../store/store";
import { didYouMean } from "../workspace/spelling";
import { oneLine } from "../workspace/text";
import { nameOf, type Ref, refOf } from "./ref";
import { select } from "./select";

const MAX_SUGGESTIONS = 3;
const MAX_NAMES_COMPARED = 20_000;

export function noSuchSymbol(code: Store, text: string, ref: Ref): string {
  const hint = suggestionFor(code, ref) || " code_search (`rag-rat query`) finds parts of names.";
  return oneLine(`No indexed symbol is named ${text}.${hint}`);
}

/** A sentence to append, or nothing. */
export function suggestionFor(code: Store, ref: Ref): string {
  const name = nameOf(ref);
  const namesakes = [...new Set(select(code, { path: undefined, qualified: name }, { ignoreCase: true }).map(refOf))];
  if (namesakes.length > 0) return ` Did you mean ${namesakes.slice(0, MAX_SUGGESTIONS).join(" or ")}?`;
  const sql = `SELECT DISTINCT name FROM symbols WHERE name COLLATE NOCASE BETWEEN ?1 AND ?1 || char(1114111)
    AND abs(length(name) - ?2) <= 2 LIMIT ${MAX_NAMES_COMPARED}`;
  return didYouMean(name, code.column<string>(sql, name.slice(0, 1), name.length));
}
