import { C_LIKE, type Dialect, headsOf, NAME, unmarkedHead } from "../../core/dialect";

/** These open a statement or a clause. */
const STATEMENT = String.raw`(?:foreach|using|lock|fixed|when|base|this|typeof|nameof)\b`;

export const dialect: Dialect = {
  tokens: { ...C_LIKE.tokens, textBlock: /("{3,}).*?\1|@\$?"(?:[^"]|"")*"/sy },
  functions: {
    ...C_LIKE.functions,
    heads: headsOf(unmarkedHead(String.raw`operator ?(?:[^\w\s(]{1,3}|\w+)|~?${NAME}`, STATEMENT)),
    unbraced: { opener: /\s*(?==>)/y, stops: ";" },
  },
};
