import { beforeOperand, type Dialect, proseOf, QUOTED, REGEX, SLASHED } from "../../core/dialect";

export const dialect: Dialect = {
  tokens: {
    beforeOperand: beforeOperand("case switch throw async typeof keyof void instanceof extends"),
    isScript: true,
  },
  functions: {
    prose: proseOf(SLASHED, `${QUOTED}|(?<!\\\\)\`(?:[^\`\\\\]|\\\\[^])*\`|${REGEX}`),
    openers: /\(|=>/g,
    hasArrows: true,
  },
};
