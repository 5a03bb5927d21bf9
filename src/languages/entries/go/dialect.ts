import { C_LIKE, CHARACTER, type Dialect, headsOf, NAME, proseOf, SLASHED, STRING } from "../../core/dialect";

export const dialect: Dialect = {
  tokens: C_LIKE.tokens,
  functions: {
    prose: proseOf(SLASHED, `${STRING}|${CHARACTER}|\`[^\`]*\``),
    heads: headsOf(String.raw`^[ \t]*func\b\s*(?:\([^()]*\)\s*)?(?!func\b)(${NAME})\s*`),
    tail: /[ \t]*(?:(?:interface|struct) ?\{|[\w.*]+|<-|[([])/y,
  },
};
