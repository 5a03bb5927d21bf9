// `symbol_lookup` and `rag-rat symbol`.
import { languageNamed, languages } from "../../languages";
import { selectorOf } from "../../memory/targets";
import { UserError } from "../../workspace/errors";
import type { Workspace } from "../../workspace/workspace";
import { readIndex } from "../index";
import { type Answer, Inquiry, section } from "./answer";
import { citeDefinition, describeDefinition } from "./definition";
import { DEFAULT_LIMIT, noSuchSymbol, type SymbolQuestion, symbolsMeant } from "./select";

export function lookUpSymbol(workspace: Workspace, question: SymbolQuestion & { lang?: string }): Answer {
  const { symbol, lang, limit = DEFAULT_LIMIT } = question;
  const selector = selectorOf(workspace, symbol);
  const language = lang === undefined ? undefined : requireLanguage(lang);
  return readIndex(workspace, (index) => {
    const inquiry = new Inquiry(index, limit);
    const rows = symbolsMeant(index.code, selector).filter((row) => !language || row.language === language);
    const definitions = inquiry.list(rows, (row) => citeDefinition(inquiry, row));
    const asked = language ? `${symbol} in ${language}` : symbol;
    return inquiry.answer({ definitions }, [
      rows.length === 0
        ? noSuchSymbol(index.code, asked, selector)
        : section("Definitions", definitions, describeDefinition),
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
