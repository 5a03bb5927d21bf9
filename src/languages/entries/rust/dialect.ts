import { beforeOperand, CHARACTER, type Dialect, headsOf, NAME, proseOf, SLASHED } from "../../core/dialect";
import { hashesOf } from "../../tokens/token";

export const dialect: Dialect = {
  tokens: {
    beforeOperand: beforeOperand("match"),
    hasMultilineStrings: true,
    hasWhereClauses: true,
    beforeOptionalBrace: hashesOf("=> | ||"),
    character: /'(?:\\.[^'\n]{0,8}|[^'\\])'/uy,
    rawString: /[bc]?r(#*)"[\s\S]*?"\1/y,
  },
  functions: {
    prose: proseOf(SLASHED, String.raw`\br(#*)"[^]*?(?:"\2|$)|"(?:[^"\\]|\\[^])*"?|${CHARACTER}`),
    heads: headsOf(String.raw`\bfn\s+((?:r#)?${NAME})\s*`),
    tail: /[^{};()[\]]+|[([]/y,
  },
};
