import { beforeOperand, C_LIKE, type Dialect } from "../../core/dialect";

export const dialect: Dialect = {
  tokens: {
    beforeOperand: beforeOperand("case switch throw guard try"),
    textBlock: /"""(?:\\.|[^\\])*?"""|(#+)".*?"\1/sy,
  },
  functions: { ...C_LIKE.functions, keyword: /\bfunc\s+$/ },
};
