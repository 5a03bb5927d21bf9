import { beforeOperand, type Dialect, headsOf, NAME, proseOf, QUOTED, TRIPLE } from "../../core/dialect";

export const dialect: Dialect = {
  tokens: {
    beforeOperand: beforeOperand("elif not and or is raise assert del with import except lambda"),
    indentsBlocks: true,
  },
  functions: {
    prose: proseOf("#.*", `${TRIPLE}|'''[^]*?(?:'''|$)|${QUOTED}`),
    heads: headsOf(String.raw`\bdef\s+(${NAME})\s*`),
    tail: /[^:([]+|[([]/y,
    unbraced: { opener: /:/y },
  },
};
