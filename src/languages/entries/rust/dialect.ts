import { beforeOperand, CHARACTER, type Dialect, proseOf, SLASHED } from "../../core/dialect";

export const dialect: Dialect = {
  tokens: { beforeOperand: beforeOperand("match"), isRust: true },
  functions: {
    prose: proseOf(SLASHED, String.raw`\br(#*)"[^]*?(?:"\2|$)|"(?:[^"\\]|\\[^])*"?|${CHARACTER}`),
    keyword: /\bfn\s+$/,
  },
};
