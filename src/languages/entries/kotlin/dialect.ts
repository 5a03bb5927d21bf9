import { beforeOperand, C_LIKE, type Dialect, headsOf, NAME } from "../../core/dialect";

export const dialect: Dialect = {
  tokens: { beforeOperand: beforeOperand("when throw"), textBlock: /""".*?"{3,}/sy },
  functions: {
    ...C_LIKE.functions,
    heads: headsOf(
      String.raw`\bfun\b(?:[^(){}=\n]{0,200}[\s.>])(?:(${NAME})|\x60([^\x60\n]+)\x60)\s*(?=\()`,
      String.raw`^[ \t]*(?:\w+ )?(constructor)\s*`,
    ),
    unbraced: { opener: /\s*(?==)/y },
  },
};
