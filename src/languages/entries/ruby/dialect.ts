import { beforeOperand, type Dialect, proseOf, QUOTED, REGEX } from "../../core/dialect";

export const dialect: Dialect = {
  tokens: {
    beforeOperand: beforeOperand("elsif unless until when and or not"),
    textBlock: /<<[~-]?(["']?)([A-Z_]+)\1.*?^[ \t]*\2$|'[^'\\\n]*(?:#\{|\\\w)[^'\n]*'/msy,
  },
  functions: {
    prose: proseOf("#.*", `${QUOTED}|${REGEX}`),
    keyword: /\bdef\s+(?:self\.)?$/,
    openers: /\bdef +[\w.]+[?!=]?/g,
    indented: { continues: /\s*(?:rescue|ensure|else|end)\b/y },
  },
};
