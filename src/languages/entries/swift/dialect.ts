import { beforeOperand, C_LIKE, type Dialect, headsOf, NAME, tailOf } from "../../core/dialect";

export const dialect: Dialect = {
  tokens: {
    beforeOperand: beforeOperand("case switch throw guard try"),
    textBlock: /"""(?:\\.|[^\\])*?"""|(#+)".*?"\1/sy,
  },
  functions: {
    ...C_LIKE.functions,
    heads: headsOf(
      String.raw`\bfunc\s+\x60?(${NAME}|[^\w\s(]{1,3})\x60?\s*`,
      String.raw`(?<![\w.])(init|subscript)[?!]?\s*`,
    ),
    tail: tailOf("==", String.raw`\s+(?=(?:async|rethrows)\b)`),
  },
};
