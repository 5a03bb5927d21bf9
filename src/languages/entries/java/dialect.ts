import { C_LIKE, type Dialect } from "../../core/dialect";

export const dialect: Dialect = {
  tokens: { ...C_LIKE.tokens, textBlock: /"""(?:\\.|[^\\])*?"""/sy },
  functions: C_LIKE.functions,
};
