import { C_LIKE, CHARACTER, type Dialect, proseOf, SLASHED, STRING } from "../../core/dialect";

export const dialect: Dialect = {
  tokens: C_LIKE.tokens,
  functions: {
    prose: proseOf(SLASHED, `${STRING}|${CHARACTER}|\`[^\`]*\``),
    keyword: /\bfunc\s*(?:\([^()]*\)\s*)?$/,
    typeBeforeBrace: /(?:interface|struct)$/,
  },
};
