import { beforeOperand, type Dialect, proseOf, QUOTED, TRIPLE } from "../../core/dialect";

export const dialect: Dialect = {
  tokens: {
    beforeOperand: beforeOperand("elif not and or is raise assert del with import except lambda"),
    indentsBlocks: true,
  },
  functions: {
    prose: proseOf("#.*", `${TRIPLE}|'''[^]*?(?:'''|$)|${QUOTED}`),
    keyword: /\bdef\s+$/,
    indented: { afterColon: true },
  },
};
