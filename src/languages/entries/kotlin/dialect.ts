import { beforeOperand, C_LIKE, type Dialect } from "../../core/dialect";

export const dialect: Dialect = {
  tokens: { beforeOperand: beforeOperand("when throw"), textBlock: /""".*?"{3,}/sy },
  functions: { ...C_LIKE.functions, keyword: /\bfun\s[^(){}=]*$/, hasExpressionBodies: true },
};
