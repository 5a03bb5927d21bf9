// `symbol_lookup` and `rag-rat symbol`.
import { languageNamed, languages } from "../../languages";
import { selectorOf } from "../../memory/targets";
import { describeSymbol } from "../../read-model/describe";
import { readIndex } from "../../read-model/index";
import { select } from "../../read-model/select";
import { noSuchSymbol } from "../../read-model/suggest";
import { UserError } from "../../workspace/errors";
import type { Workspace } from "../../workspace/workspace";
import { type Answer, citeDefinition, Inquiry, section } from "./answer";
import { DEFAULT_LIMIT, type SymbolQuestion } from "./subject";

export function lookUpSymbol(workspace: Workspace, question: SymbolQuestion & { lang?: string }): Answer {
  const { symbol, lang, limit = DEFAULT_LIMIT } = question;
  const selector = selectorOf(workspace, symbol);
  const language = lang === undefined ? undefined : requireLanguage(lang);
  return readIndex(workspace, (index) => {
    const inquiry = new Inquiry(index, limit);
    const rows = select(index.code, selector).filter((row) => !language || row.language === language);
    const definitions = inquiry.list(rows, (row) => citeDefinition(inquiry, row));
    const asked = language ? `${symbol} in ${language}` : symbol;
    return inquiry.answer({ definitions }, [
      rows.length === 0
        ? noSuchSymbol(index.code, asked, selector)
        : section("Definitions", definitions, describeSymbol),
    ]);
  });
}

function requireLanguage(text: string): string {
  const language = languageNamed(text.trim());
  if (language) return language.name;
  throw new UserError(
    `"${text}" is not a language with symbols. Name one of: ${languages.map(({ name }) => name).join(", ")}.`,
  );
}
