import { C_LIKE, type Dialect } from "../../core/dialect";

export const dialect: Dialect = {
  tokens: {
    ...C_LIKE.tokens,
    // A character is no string, and a raw string may hold anything.
    textBlock: /'(?:\\.|[^'\\\n]){1,8}'|(?<=R)"([^\s(]{0,16})\(.*?\)\1"/sy,
  },
  functions: C_LIKE.functions,
};
